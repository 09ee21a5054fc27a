import {
  derivedId,
  type Direction,
  type Hold,
  type Memo,
  type RevertReason,
  type TransferPurpose,
  type TransferStatus,
} from '../../../domain';
import { accountAt } from '../../accounts';
import { flagsOf, type SilentFlags } from '../announcing/announcement-rule';
import type { Observation } from './observation';
import type { Origin } from './origin';
import type { StatusInBlock } from './transfer-state';

/** The part of a transfer that ingestion reads and may change. */
export interface TransferRow extends StatusInBlock, SilentFlags {
  id: string;
  accountId: string;
  addressId: string;
  txHash: string;
  address: string;
  assetId: number;
  eventIndex: number;
  direction: Direction;
  amount: string;
  counterparty: string | null;
  memo: Memo | null;
  minConfirmations: number | null;
  needsTrace: boolean;
  /** The `endpointId` of the endpoint that gave the transfer. */
  readBy: number | null;
  wasConfirmed: boolean;
  hold: Hold | null;
  verifiedBy: number | null;
  initiator: string | null;
  initiatorAccountId: string | null;
  revertReason: RevertReason | null;
  /** Null where the source gives none. */
  blockTimeMs: number | null;
  origin: Origin | null;
  purpose: TransferPurpose | null;
}

export interface NewTransfer extends TransferRow {
  counterpartyAccountId: string | null;
  replaces: string | null;
}

/** A transfer reached a status, or stopped being historical. If it `isAnnounced`, that is an event. */
export interface Change extends StatusInBlock, SilentFlags {
  id: string;
  /** The row as it is after all changes of its batch. */
  row: TransferRow;
}

export function changeOf(row: TransferRow): Change {
  const { id, status, historical, belowMinimum, blockHeight, blockHash } = row;
  return { id, status, historical, belowMinimum, blockHeight, blockHash, row };
}

export interface Outcome {
  result: 'CREATED' | 'UPDATED' | 'NO_CHANGE';
  transferId: string;
  status: TransferStatus;
}

/** The writes that one batch calls for, collected in memory. A subclass decides them, for its kind of source. */
export abstract class TransferPlan {
  readonly inserts: NewTransfer[] = [];
  readonly changes: Change[] = [];
  /** Why a row is reverted, unless the change says otherwise. */
  protected abstract readonly revertReason: RevertReason;
  private readonly touched = new Set<TransferRow>();
  private readonly rowsByKey = new Map<string, TransferRow[]>();

  /** `stored` has every row of the batch's transactions, oldest first. */
  constructor(
    private readonly chainId: string,
    readonly stored: TransferRow[],
  ) {
    for (const row of stored)
      this.rowsAt(transferKey(row.txHash, row.address, row.assetId, row.eventIndex)).push(row);
  }

  get updates(): TransferRow[] {
    return this.stored.filter((row) => this.touched.has(row));
  }

  /** The rows that share a key, oldest first. */
  protected rowsAt(key: string): TransferRow[] {
    const rows = this.rowsByKey.get(key) ?? [];
    if (rows.length === 0) this.rowsByKey.set(key, rows);
    return rows;
  }

  /** Nothing that only this database knows goes into the id, so a restored one finds the same ids again. */
  protected idOf(observation: Observation, recurrence: number, prefix = ''): string {
    const { owner, asset, txHash, eventIndex, blockHash } = observation;
    const seed = [this.chainId, txHash, owner.address, asset.symbol, eventIndex, blockHash, recurrence];
    return derivedId(seed.join('\n'), prefix);
  }

  /** Adds a row to `rows`, which are the rows of its key. */
  protected insert(
    rows: TransferRow[],
    id: string,
    observation: Observation,
    replaces: TransferRow | undefined,
    fields: Partial<TransferRow> = {},
  ): TransferRow {
    const { owner, asset, blockHeight } = observation;
    const { historical, belowMinimum } = flagsOf(observation, observation.fromBlock);
    const row: NewTransfer = {
      id,
      accountId: accountAt(owner, blockHeight),
      counterpartyAccountId: observation.counterpartyAccountId,
      blockTimeMs: observation.blockTimeMs,
      replaces: replaces?.id ?? null,
      addressId: owner.id,
      txHash: observation.txHash,
      address: owner.address,
      assetId: asset.id,
      eventIndex: observation.eventIndex,
      direction: observation.direction,
      amount: String(observation.amount),
      counterparty: observation.counterparty,
      memo: observation.memo,
      minConfirmations: observation.minConfirmations ?? null,
      needsTrace: observation.needsTrace ?? false,
      readBy: observation.readBy ?? null,
      status: observation.status,
      blockHeight,
      blockHash: observation.blockHash,
      historical,
      belowMinimum,
      wasConfirmed: false,
      hold: null,
      verifiedBy: null,
      initiator: null,
      initiatorAccountId: null,
      revertReason: null,
      origin: null,
      purpose: null,
    };
    rows.push(row);
    this.inserts.push(row);
    this.change(row, fields);
    return row;
  }

  /** Changes a row, with an event. */
  protected change(row: TransferRow, fields: Partial<TransferRow>): void {
    this.amend(row, fields);
    row.wasConfirmed ||= row.status === 'CONFIRMED';
    if (row.status === 'REVERTED') {
      row.revertReason ??= this.revertReason;
      row.hold = null;
    }
    this.changes.push(changeOf(row));
  }

  /** Changes a row, with no event. */
  protected amend(row: TransferRow, fields: Partial<TransferRow>): void {
    Object.assign(row, fields);
    if (this.stored.length > 0) this.touched.add(row);
  }
}

/** What names a transfer on its chain, whichever block it is in. */
export function transferKey(txHash: string, address: string, assetId: number, eventIndex: number): string {
  return `${txHash}\n${address}\n${assetId}\n${eventIndex}`;
}

export function outcomeOf(result: Outcome['result'], row: TransferRow): Outcome {
  return { result, transferId: row.id, status: row.status };
}
