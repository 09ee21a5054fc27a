import {
  type Chain,
  type Counted,
  counted,
  cursorsOf,
  groupByPlacement,
  isSamePlacement,
  movementKey,
} from '../../../domain';
import { isHistorical, needsVerifyingFirst } from '../announcing/announcement-rule';
import { liveByPlacement, matchRows, movementOf } from './match-rows';
import type { Observation } from './observation';
import { type Outcome, outcomeOf, transferKey, TransferPlan, type TransferRow } from './transfer-plan';
import { liveRow } from './transfer-state';

/** Works out what a followed chain's entries do to the stored rows. A subclass decides the status of new rows. */
export abstract class IngestPlan extends TransferPlan {
  protected readonly revertReason = 'REORG';
  private blocksRead = new Set<string | null>();

  constructor(
    protected readonly chain: Chain,
    stored: TransferRow[],
  ) {
    super(chain.id, stored);
  }

  /** Applies the observations of one read, which are all of one fork. An outcome is null if nothing is stored for it. */
  applyAll(observations: Observation[]): (Outcome | null)[] {
    this.blocksRead = new Set(observations.map(({ blockHash }) => blockHash));
    const stored = liveByPlacement(this.stored);
    return [...groupByPlacement(observations)].flatMap(([key, own]) =>
      this.applyToTransaction(own, stored.get(key) ?? []),
    );
  }

  /** What a new row starts with, or null if it is not to be stored. `rows` are the rows of its key. */
  protected abstract initialFieldsOf(
    read: Counted<Observation>,
    rows: TransferRow[],
  ): Partial<TransferRow> | null;

  /** The observation is not stored, since its key is that of a live row in another block and it has not been verified. */
  protected postpone?(observation: Observation): void;

  protected added?(row: TransferRow): void;

  private applyToTransaction(observations: Observation[], live: TransferRow[]): (Outcome | null)[] {
    const matches = matchRows(observations, live);
    const found = new Set(matches.values());
    const unmatched = observations.filter((each) => !matches.has(each));
    // One read for each unmatched observation, in their order. Stored rows come first in the count of equal movements.
    const reads = counted([...live.map(movementOf), ...unmatched]).slice(
      live.length,
    ) as Counted<Observation>[];
    let next = 0;

    return observations.map((observation) => {
      const match = matches.get(observation);
      if (match) return this.update(match, observation);
      const read = reads[next++] as Counted<Observation>;
      if (this.isStoredAsSelf(observation)) return null;

      const rows = this.rowsOf(observation);
      const holder = liveRow(rows);
      const isInSameBlock = holder && isSamePlacement(holder, observation);
      // The observation's `eventIndex` belongs to a row that this read lacks, or that is disputed or awaits a quorum.
      // The two may be versions of one payment.
      if (isInSameBlock && (!found.has(holder) || isInDoubt(holder))) return outcomeOf('NO_CHANGE', holder);
      if (holder && !isInSameBlock && this.isListedAgain(holder, observation))
        return outcomeOf('NO_CHANGE', holder);

      const initialFields = this.initialFieldsOf(read, rows);
      if (!initialFields) return null;
      if (holder && !isInSameBlock) {
        if (!initialFields.verifiedBy) {
          this.postpone?.(observation);
          return null;
        }
        this.change(holder, { status: 'REVERTED' });
      }
      const renumbered = isInSameBlock && {
        ...observation,
        eventIndex: this.freeNumber(observation, unmatched, [...matches.keys()]),
      };
      const row = renumbered
        ? this.add(this.rowsOf(renumbered), renumbered, initialFields, undefined)
        : this.add(rows, observation, initialFields, holder);
      found.add(row);
      return outcomeOf('CREATED', row);
    });
  }

  /** `rows` are the rows of the observation's key. */
  private add(
    rows: TransferRow[],
    observation: Observation,
    initialFields: Partial<TransferRow>,
    replaced: TransferRow | undefined,
  ): TransferRow {
    const { blockHeight, blockHash } = observation;
    // A reverted row never matches. If its block comes back, the money is announced again, as a new transfer.
    const recurrence = rows.filter((row) => row.blockHash === blockHash).length;
    // With the height in front, new ids fall side by side in the primary key's index.
    const id = this.idOf(observation, recurrence, blockHeight.toString(16).padStart(12, '0'));
    const row = this.insert(rows, id, observation, replaced ?? rows.at(-1), initialFields);
    this.added?.(row);
    return row;
  }

  /** A new payment whose number is taken gets one that a stored payment has left free, or else the next. */
  private freeNumber(observation: Observation, unmatched: Observation[], matched: Observation[]): number {
    const numbersOf = (others: Observation[]): number[] =>
      others
        .filter(({ address, asset }) => address === observation.address && asset.id === observation.asset.id)
        .map(({ eventIndex }) => eventIndex);
    const wanted = new Set(numbersOf(unmatched));
    const isFree = (eventIndex: number): boolean =>
      !wanted.has(eventIndex) && !liveRow(this.rowsOf({ ...observation, eventIndex }));
    let number = numbersOf(matched).find(isFree) ?? observation.eventIndex;
    while (!isFree(number)) number++;
    return number;
  }

  private update(row: TransferRow, { owner, blockHeight, fromBlock }: Observation): Outcome {
    // A reorg or a resume may have lowered `fromBlock` since the row was stored.
    // Use that of the address that owns the row: a memo that was registered later must not announce it.
    if (!row.historical || isHistorical(blockHeight, fromBlock) || row.addressId !== owner.id)
      return outcomeOf('NO_CHANGE', row);
    const isUnverified = needsVerifyingFirst(row, this.chain.config.quorum);
    const held = { status: 'SEEN', hold: row.hold ?? 'AWAITING_QUORUM', wasConfirmed: false } as const;
    this.change(row, { historical: false, ...(isUnverified ? held : {}) });
    return outcomeOf('UPDATED', row);
  }

  /**
   * Some nodes list one transaction in two blocks. The transaction ran once, so its row stays while its own block is on
   * the chain.
   */
  private isListedAgain(row: TransferRow, observation: Observation): boolean {
    const isNowAnnounced = row.historical && !isHistorical(observation.blockHeight, observation.fromBlock);
    if (row.blockHeight === observation.blockHeight || isNowAnnounced || isInDoubt(row)) return false;
    if (movementKey(movementOf(row)) !== movementKey(observation)) return false;
    // After a resume, a confirmed row above the cursor may be of a dead fork, and is yet to be reverted.
    const isSettled = row.status === 'CONFIRMED' && row.blockHeight <= cursorsOf(this.chain).confirmed.height;
    return isSettled || this.blocksRead.has(row.blockHash);
  }

  /**
   * The operator may have settled a payment that is stored as `SELF` by hand, so its customer must not be credited for
   * it now.
   */
  private isStoredAsSelf(observation: Observation): boolean {
    const { selfIndex: eventIndex } = observation;
    return (
      eventIndex !== undefined && liveRow(this.rowsOf({ ...observation, eventIndex }))?.direction === 'SELF'
    );
  }

  private rowsOf({ txHash, address, asset, eventIndex }: Observation): TransferRow[] {
    return this.rowsAt(transferKey(txHash, address, asset.id, eventIndex));
  }
}

/** At the head every entry is stored without verification, since `SEEN` is only early notice. */
export class HeadPlan extends IngestPlan {
  protected initialFieldsOf(): Partial<TransferRow> {
    return { status: 'SEEN' };
  }
}

function isInDoubt({ hold }: TransferRow): boolean {
  return hold === 'DISPUTED' || hold === 'AWAITING_QUORUM';
}
