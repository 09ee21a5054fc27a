import { type Asset, type Chain, groupBy, isFollowed } from '../../../domain';
import type { TransferRow } from '../../ledger';
import type { DepositRow } from '../deposit';
import { followedDepositId, reportedDepositId } from './deposit-ids';

export function assetOf({ assets }: Chain, { assetId }: { assetId: number }): Asset {
  return assets.find(({ id }) => id === assetId) as Asset;
}

/** The id that a deposit has if it began with this transfer. So a transaction's transfers lead to all of its deposits. */
export function depositIdOf(chain: Chain, row: TransferRow): string {
  if (isFollowed(chain.config)) return followedDepositId(row.id);
  return reportedDepositId({ ...row, chainId: chain.id, asset: assetOf(chain, row).symbol });
}

/** The deposits of some transactions, and which transfer each belongs to. */
export class DepositBook {
  readonly added: DepositRow[] = [];
  private readonly byTransfer: Map<string, DepositRow>;
  /** The deposits whose transfers are reverted, by `placeOf`, each with that transfer. */
  private readonly left = new Map<string, Map<DepositRow, TransferRow>>();
  private liveByPlace: Map<string, TransferRow[]> | undefined;

  /** `transfers` gives all transfers of those transactions. */
  constructor(
    private readonly chain: Chain,
    stored: DepositRow[],
    private readonly transfers: () => TransferRow[],
  ) {
    this.byTransfer = new Map(stored.map((deposit) => [deposit.transferId, deposit]));
  }

  of(row: TransferRow): DepositRow | undefined {
    return this.byTransfer.get(row.id);
  }

  /** Frees the deposit of a reverted transfer for the transfer that the payment becomes when it is mined again. */
  release(row: TransferRow): void {
    const deposit = this.of(row);
    if (!deposit) return;
    const place = placeOf(row);
    this.left.set(place, (this.left.get(place) ?? new Map<DepositRow, TransferRow>()).set(deposit, row));
  }

  /** The transfer's own deposit, or else the one that it takes over, or else a new one. */
  claim(row: TransferRow, recovered: boolean): DepositRow {
    const deposit = this.of(row) ?? this.takeOver(row) ?? this.add(row, recovered);
    deposit.transferId = row.id;
    this.byTransfer.set(row.id, deposit);
    return deposit;
  }

  private takeOver(row: TransferRow): DepositRow | undefined {
    const left = this.left.size > 0 ? this.left.get(placeOf(row)) : undefined;
    const earlier = left && this.formerSelfOf(row, [...left.values()]);
    const deposit = earlier && this.of(earlier);
    if (!deposit) return undefined;
    left.delete(deposit);
    this.byTransfer.delete(earlier.id);
    return deposit;
  }

  /** A transaction that is mined again may pay other amounts, and number its payments differently. */
  private formerSelfOf(row: TransferRow, reverted: TransferRow[]): TransferRow | undefined {
    const hasSameIndex = ({ eventIndex }: TransferRow): boolean => eventIndex === row.eventIndex;
    if (!isFollowed(this.chain.config)) return reverted.find(hasSameIndex);

    this.liveByPlace ??= groupBy(
      this.transfers().filter(({ status }) => status !== 'REVERTED'),
      placeOf,
    );
    const waiting = (this.liveByPlace.get(placeOf(row)) ?? []).filter((other) => !this.of(other));
    const equal = reverted.filter((each) => isSamePayment(each, row));
    const candidates =
      equal.length > 0
        ? equal
        : reverted.filter((each) => !waiting.some((other) => isSamePayment(each, other)));
    return candidates.find(hasSameIndex) ?? candidates[0];
  }

  private add(row: TransferRow, recovered: boolean): DepositRow {
    const deposit: DepositRow = {
      id: depositIdOf(this.chain, row),
      transferId: row.id,
      accountId: null,
      status: 'PENDING',
      reason: null,
      rawAmount: row.amount,
      senders: [],
      blockTimeMs: row.blockTimeMs ?? Date.now(),
      recovered,
      version: 0,
      assetId: row.assetId,
      credits: 0,
      ruling: null,
    };
    this.added.push(deposit);
    return deposit;
  }
}

function placeOf({ txHash, addressId, assetId }: TransferRow): string {
  return `${txHash} ${addressId} ${assetId}`;
}

function isSamePayment(a: TransferRow, b: TransferRow): boolean {
  return a.direction === b.direction && a.amount === b.amount && a.counterparty === b.counterparty;
}
