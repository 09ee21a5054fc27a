import { ConflictError, derivedId, type Direction, type TransferStatus } from '../../../domain';
import type { Observation } from './observation';
import { watches } from './owners';
import { decide, type Source, type StatusInBlock } from './transfer-state';

/** The part of a transfer that ingestion reads and may change. */
export interface TransferRow extends StatusInBlock {
  id: string;
  addressId: string;
  txHash: string;
  address: string;
  assetId: number;
  eventIndex: number;
  direction: Direction;
  amount: string;
  historical: boolean;
  wasConfirmed: boolean;
}

export interface NewTransfer {
  row: TransferRow;
  observation: Observation;
  replaces: string | null;
}

/** A transfer reached a status, or stopped being historical. Unless it is historical, that is an event. */
export type Change = Pick<TransferRow, 'id' | 'status' | 'historical' | 'blockHeight' | 'blockHash'>;

export interface Outcome {
  result: 'CREATED' | 'UPDATED' | 'NO_CHANGE';
  transferId: string;
  status: TransferStatus;
}

/** Works out in memory what a batch of observations does to the stored rows. */
export class IngestPlan {
  readonly inserts: NewTransfer[] = [];
  readonly changes: Change[] = [];
  private readonly touched = new Set<TransferRow>();
  private readonly rowsByKey = new Map<string, TransferRow[]>();

  /** `stored` holds every row of the batch's transactions, oldest first. */
  constructor(
    private readonly chainId: string,
    private readonly source: Source,
    private readonly stored: TransferRow[],
  ) {
    for (const row of stored) this.rowsOf(row.txHash, row.address, row.assetId, row.eventIndex).push(row);
  }

  get updates(): TransferRow[] {
    return this.stored.filter((row) => this.touched.has(row));
  }

  /** Null if the transfer is new, and its address is disabled, does not watch the asset, or has it as `SELF`. */
  apply(observation: Observation): Outcome | null {
    const { owner, asset, txHash, eventIndex } = observation;
    const rows = this.rowsOf(txHash, owner.address, asset.id, eventIndex);
    const decision = decide(rows, observation, this.source);
    if (decision.kind !== 'create')
      return this.update(decision.row, observation, decision.kind === 'advance');
    if (!watches(owner, asset) || this.isStoredAsSelf(observation)) return null;

    if (decision.displaces) this.change(decision.displaces, { status: 'REVERTED' });
    const row = this.newRow(observation, decision.recurrence);
    rows.push(row);
    this.inserts.push({ row, observation, replaces: decision.replaces?.id ?? null });
    this.change(row, {});
    return { result: 'CREATED', transferId: row.id, status: row.status };
  }

  private update(row: TransferRow, observation: Observation, advances: boolean): Outcome {
    const { owner, status, blockHeight, blockHash } = observation;
    if (this.source === 'reported') {
      if (row.amount !== String(observation.amount)) throw conflictWithStored('amount');
      if (row.direction !== observation.direction) throw conflictWithStored('direction');
    }
    // A reorg or a resume may have lowered `fromBlock` since the row was stored. Use the `fromBlock` of the address
    // that owns the row: a memo that was registered later must not announce it.
    const isNoLongerHistorical =
      row.historical &&
      this.source === 'canonical' &&
      row.addressId === owner.id &&
      blockHeight >= observation.fromBlock;
    if (advances && status === 'CONFIRMED') {
      const place = row.blockHash === null ? { blockHeight, blockHash } : {};
      this.change(row, {
        status,
        ...place,
        historical: row.historical && blockHeight < observation.fromBlock,
      });
    } else if (advances) {
      this.change(row, { status, blockHash: row.blockHash ?? blockHash });
    } else if (isNoLongerHistorical) {
      this.change(row, { historical: false });
    }
    return {
      result: advances || isNoLongerHistorical ? 'UPDATED' : 'NO_CHANGE',
      transferId: row.id,
      status: row.status,
    };
  }

  private change(row: TransferRow, fields: Partial<TransferRow>): void {
    const { id, status, historical, blockHeight, blockHash } = Object.assign(row, fields);
    row.wasConfirmed ||= status === 'CONFIRMED';
    if (this.stored.length > 0) this.touched.add(row);
    this.changes.push({ id, status, historical, blockHeight, blockHash });
  }

  private newRow(observation: Observation, recurrence: number): TransferRow {
    const { owner, asset, txHash, eventIndex, direction, status, blockHeight, blockHash } = observation;
    // Nothing that only this database knows goes into the id, so a restored one finds the same ids again.
    const seed = [this.chainId, txHash, owner.address, asset.symbol, eventIndex, blockHash, recurrence].join(
      '\n',
    );
    // With the height in front, new ids fall side by side in the primary key's index.
    const prefix = this.source === 'canonical' ? blockHeight.toString(16).padStart(12, '0') : '';
    return {
      id: derivedId(seed, prefix),
      addressId: owner.id,
      txHash,
      address: owner.address,
      assetId: asset.id,
      eventIndex,
      direction,
      amount: String(observation.amount),
      status,
      blockHeight,
      blockHash,
      historical: blockHeight < observation.fromBlock,
      wasConfirmed: false,
    };
  }

  /** The operator may have settled that payment by hand, so its customer must not be credited for it now. */
  private isStoredAsSelf({ txHash, owner, asset, selfIndex }: Observation): boolean {
    const rows = selfIndex === undefined ? [] : this.rowsOf(txHash, owner.address, asset.id, selfIndex);
    return rows.some((row) => row.direction === 'SELF' && row.status !== 'REVERTED');
  }

  private rowsOf(txHash: string, address: string, assetId: number, eventIndex: number): TransferRow[] {
    const key = `${txHash}\n${address}\n${assetId}\n${eventIndex}`;
    const rows = this.rowsByKey.get(key) ?? [];
    if (rows.length === 0) this.rowsByKey.set(key, rows);
    return rows;
  }
}

function conflictWithStored(field: 'amount' | 'direction'): ConflictError {
  return ConflictError.at(field, 'differs from that of the stored transfer', 'transfer_conflict');
}
