import type { AccountRole } from '../../../domain';
import type { Outflow } from '../../ledger';
import { type Paid, paidWithdrawals, sumOf } from './paid-withdrawals';
import type { Facts, KnownWithdrawal, OurMovement } from './verdict';

/** Who stands behind a payment that arrived. */
export interface Parties {
  /** Who paid it. Null stands for a payer whose address is not known. */
  payers: (string | null)[];
  /** What our addresses sent of its asset to the contract that paid it. */
  funding: Outflow[];
  /** Who sent the transaction. */
  signers: string[];
  /** All that left our addresses in the transaction. */
  outflows: Outflow[];
}

/** What one transaction did at our addresses. */
export class OurTransaction {
  /** Whether nothing of ours is known to have paid or sent the transaction. */
  readonly isOutsiders: boolean;
  private readonly outflows: Outflow[];
  private readonly paid: Map<OurMovement, Paid> | undefined;
  private totals: Map<string, bigint> | undefined;

  constructor(
    readonly movements: OurMovement[],
    readonly withdrawals: KnownWithdrawal[],
    readonly facts: Facts,
  ) {
    this.isOutsiders = !movements.some((each) => involvesOurs(each, facts));
    this.outflows = movements.filter(({ direction }) => direction === 'OUTBOUND');
    if (withdrawals.length > 0) this.paid = paidWithdrawals(movements, withdrawals);
  }

  /** Undefined if the address is not ours. */
  readonly accountOf = (address: string | null): string | undefined =>
    address === null
      ? undefined
      : this.facts.accountOf(address, (this.movements[0] as OurMovement).blockHeight);

  /** Undefined if the address is not ours. */
  readonly roleAt = (address: string | null): AccountRole | undefined => {
    const accountId = this.accountOf(address);
    return accountId === undefined ? undefined : this.facts.roleOf(accountId);
  };

  withdrawalsPaidBy(movement: OurMovement): Paid | undefined {
    return this.paid?.get(movement);
  }

  /** Whether the movement may pay a withdrawal that another transaction has paid. */
  mayPayAgain({ address, assetId, memo }: OurMovement): boolean {
    return this.withdrawals.some(
      (each) =>
        each.isRepeat &&
        each.to === address &&
        each.assetId === assetId &&
        (each.memo === null || each.memo === memo?.value),
    );
  }

  /** All of an asset that entered or left our addresses. */
  total(direction: 'INBOUND' | 'OUTBOUND', assetId: number): bigint {
    const key = `${direction} ${assetId}`;
    this.totals ??= new Map();
    const total =
      this.totals.get(key) ??
      sumOf(
        this.movements
          .filter((each) => each.direction === direction && each.assetId === assetId)
          .map(({ amount }) => amount),
      );
    this.totals.set(key, total);
    return total;
  }

  partiesOf(movement: OurMovement): Parties {
    const { assetId, counterparty, initiator, origin } = movement;
    const unstored = origin?.outflows?.filter(
      (each) => !this.outflows.some((other) => isSameOutflow(each, other)),
    );
    const outflows = unstored ? [...this.outflows, ...unstored] : this.outflows;
    const isByContract = counterparty !== null && outflows.length > 0 && !this.accountOf(counterparty);
    return {
      payers: counterparty === null ? this.jointPayersOf(movement, outflows) : [counterparty],
      funding: isByContract
        ? outflows.filter((each) => each.assetId === assetId && each.counterparty === counterparty)
        : [],
      signers: initiator === null ? (origin?.cosigners ?? []) : [initiator, ...(origin?.cosigners ?? [])],
      outflows,
    };
  }

  /** Where an outgoing movement went: to its payee, or else to those of ours that its contract or its transaction paid. */
  payeesOf({ address, assetId, counterparty }: OurMovement): {
    arrivals: OurMovement[];
    reachesOutsider: boolean;
  } {
    const isToOurs = this.accountOf(counterparty) !== undefined;
    const arrivals = this.movements.filter(
      (each) =>
        each.direction === 'INBOUND' &&
        each.assetId === assetId &&
        (isToOurs
          ? each.address === counterparty
          : each.counterparty === counterparty || (counterparty === null && each.counterparty === address)),
    );
    if (isToOurs)
      return { arrivals, reachesOutsider: arrivals.length === 0 && this.roleAt(counterparty) === 'CUSTOMER' };
    return {
      arrivals,
      reachesOutsider:
        arrivals.length === 0 || this.total('INBOUND', assetId) < this.total('OUTBOUND', assetId),
    };
  }

  /** Where the chain names no single payer, all who put the asset in without a single payee have paid. */
  private jointPayersOf(
    { address, assetId, initiator, origin }: OurMovement,
    outflows: Outflow[],
  ): (string | null)[] {
    // An earlier release kept only one of the inputs' addresses, as the initiator.
    const named = origin?.payers ?? (this.facts.hasInputs ? [initiator, null] : []);
    const spenders = outflows.filter(
      (each) => each.assetId === assetId && (each.counterparty ?? address) === address,
    );
    return [...new Set([...named, ...spenders.map((each) => each.address)])];
  }
}

function isSameOutflow(a: Outflow, b: Outflow): boolean {
  return (
    a.address === b.address &&
    a.assetId === b.assetId &&
    a.amount === b.amount &&
    a.counterparty === b.counterparty
  );
}

/** False if a movement shows nothing of ours but its own arrival, as nearly all do. */
export function involvesOurs(
  { direction, counterparty, initiator, origin, blockHeight }: OurMovement,
  facts: Facts,
): boolean {
  return (
    direction !== 'INBOUND' ||
    origin !== null ||
    (counterparty !== null && facts.accountOf(counterparty, blockHeight) !== undefined) ||
    (initiator !== null && facts.accountOf(initiator, blockHeight) !== undefined)
  );
}
