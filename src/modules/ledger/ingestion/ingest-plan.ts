import type { Observation } from './observation';
import { watches } from './owners';
import { isSameMovement } from './stored-numbers';
import { type Outcome, outcomeOf, transferKey, TransferPlan, type TransferRow } from './transfer-plan';
import { isAhead, liveRow } from './transfer-state';

/** Works out what a followed chain's entries do to the stored rows. They were read just now, so they are the truth. */
export class IngestPlan extends TransferPlan {
  private read: Observation[] = [];
  private blocksRead: Set<string | null> | undefined;
  private confirmedHeight = -1;

  /** Applies the observations of one read, which are all of one fork. */
  applyAll(observations: Observation[], confirmedHeight: number): (Outcome | null)[] {
    this.read = observations;
    this.blocksRead = undefined;
    this.confirmedHeight = confirmedHeight;
    return observations.map((observation) => this.apply(observation));
  }

  /** Null if the transfer is new, and its address is disabled, does not watch the asset, or has it as `SELF`. */
  apply(observation: Observation): Outcome | null {
    const { owner, asset, txHash, eventIndex, blockHeight, blockHash } = observation;
    const rows = this.rowsAt(transferKey(txHash, owner.address, asset.id, eventIndex));
    const live = liveRow(rows);
    // A reverted row never matches. If its block comes back, the money is announced again, as a new transfer.
    if (live?.blockHash === blockHash) return this.update(live, observation);
    if (live && this.isListedAgain(live, observation)) return outcomeOf('NO_CHANGE', live);
    if (!watches(owner, asset) || this.isStoredAsSelf(observation)) return null;

    if (live) this.change(live, { status: 'REVERTED' });
    const recurrence = rows.filter((row) => row.blockHash === blockHash).length;
    // With the height in front, new ids fall side by side in the primary key's index.
    const id = this.idOf(observation, recurrence, blockHeight.toString(16).padStart(12, '0'));
    return outcomeOf('CREATED', this.insert(rows, id, observation, live ?? rows.at(-1)));
  }

  private update(row: TransferRow, { owner, status, blockHeight, fromBlock }: Observation): Outcome {
    // A reorg or a resume may have lowered `fromBlock` since the row was stored.
    const historical = row.historical && blockHeight < fromBlock;
    if (isAhead(status, row.status)) {
      this.change(row, { status, historical });
    } else if (historical !== row.historical && row.addressId === owner.id) {
      // Use the `fromBlock` of the address that owns the row: a memo that was registered later must not announce it.
      this.change(row, { historical });
    } else {
      return outcomeOf('NO_CHANGE', row);
    }
    return outcomeOf('UPDATED', row);
  }

  /** Some nodes list one transaction in two blocks. It ran once, so its row stays while its own block is on the chain. */
  private isListedAgain(row: TransferRow, observation: Observation): boolean {
    const isNowAnnounced = row.historical && observation.blockHeight >= observation.fromBlock;
    if (row.blockHeight === observation.blockHeight || isNowAnnounced || !isSameMovement(row, observation))
      return false;
    this.blocksRead ??= new Set(this.read.map(({ blockHash }) => blockHash));
    // After a resume, a confirmed row above the cursor may be of a dead fork, and is yet to be reverted.
    const isSettled = row.status === 'CONFIRMED' && row.blockHeight <= this.confirmedHeight;
    return isSettled || this.blocksRead.has(row.blockHash);
  }

  /** The operator may have settled that payment by hand, so its customer must not be credited for it now. */
  private isStoredAsSelf({ txHash, owner, asset, selfIndex }: Observation): boolean {
    if (selfIndex === undefined) return false;
    return (
      liveRow(this.rowsAt(transferKey(txHash, owner.address, asset.id, selfIndex)))?.direction === 'SELF'
    );
  }
}
