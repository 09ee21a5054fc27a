import { type Entry, groupBy, isOwnValue } from '../../../domain';

/** The coin is followed through at most this many addresses after the first. */
export const MAX_HOPS = 3;

/** How much of the coin arrived at an address. */
export interface Bounds {
  atLeast: bigint;
  atMost: bigint;
}

/** What one block's transactions and traces say that the coin did, to be held against balances. */
export class CoinFlows {
  /** How far an address's balance rose in the block, with its fees added back. Only for those that have been read. */
  readonly gains = new Map<string, bigint>();
  private readonly byAddress: Map<string, Entry[]>;
  private readonly receivedBy = new Map<string, bigint>();

  /** An entry with no time has not been checked, and may be of a transaction that failed. */
  constructor(entries: Entry[]) {
    const checked = entries.filter(({ blockTimeMs }) => blockTimeMs !== null);
    this.byAddress = groupBy(checked, ({ address }) => address);
  }

  allTo(address: string): Entry[] {
    return this.sideOf(address, 'INBOUND');
  }

  /** What the address got as a transaction's own value. */
  directTo(address: string): Entry[] {
    return this.allTo(address).filter(isOwnValue);
  }

  /** Whether the balances that were read leave room for doubt about what the address got. */
  isInDoubt(address: string): boolean {
    return (this.arrivedAt(address)?.atLeast ?? 0n) < this.received(address);
  }

  /** By recipient, what the address is said to have paid by inner calls. */
  passedOnBy(address: string): Map<string, bigint> {
    const paid = new Map<string, bigint>();
    for (const { needsTrace, counterparty, amount } of this.sideOf(address, 'OUTBOUND'))
      if (needsTrace && counterparty !== null)
        paid.set(counterparty, (paid.get(counterparty) ?? 0n) + amount);
    return paid;
  }

  /**
   * An undone call to a forwarder shows a false inflow and a false outflow, which cancel. So an outflow by an inner call
   * counts only as far as its recipient's balance bears it out. Undefined if the address's balance has not been read.
   */
  arrivedAt(address: string): Bounds | undefined {
    return this.boundsWithin(MAX_HOPS, address, new Map());
  }

  /** `known` has the results so far. Anyone can make many addresses pay each other, with countless paths among them. */
  private boundsWithin(hops: number, address: string, known: Map<string, Bounds>): Bounds | undefined {
    const gain = this.gains.get(address);
    if (gain === undefined || hops < 0) return undefined;
    const key = `${hops} ${address}`;
    if (known.has(key)) return known.get(key);

    const certain = this.sideOf(address, 'OUTBOUND').filter(
      ({ needsTrace, counterparty }) => !needsTrace || counterparty === null,
    );
    let atLeast = gain + total(certain);
    let atMost = atLeast;
    for (const [recipient, amount] of this.passedOnBy(address)) {
      const there = this.boundsWithin(hops - 1, recipient, known);
      // Whatever the recipient lacks may be this very payment.
      const fromOthers = this.received(recipient) - amount;
      atLeast += there ? within(there.atLeast - fromOthers, amount) : 0n;
      atMost += there ? within(there.atMost - fromOthers, amount) : amount;
    }
    known.set(key, { atLeast, atMost });
    return { atLeast, atMost };
  }

  private received(address: string): bigint {
    const sum = this.receivedBy.get(address) ?? total(this.allTo(address));
    this.receivedBy.set(address, sum);
    return sum;
  }

  private sideOf(address: string, direction: Entry['direction']): Entry[] {
    return this.byAddress.get(address)?.filter((each) => each.direction === direction) ?? [];
  }
}

function total(entries: Entry[]): bigint {
  return entries.reduce((sum, { amount }) => sum + amount, 0n);
}

function within(amount: bigint, limit: bigint): bigint {
  if (amount < 0n) return 0n;
  return amount > limit ? limit : amount;
}
