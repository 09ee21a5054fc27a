import type { Observation } from './observation';
import { watches } from './owners';
import { type Outcome, outcomeOf, transferKey, TransferPlan, type TransferRow } from './transfer-plan';
import { isAhead, liveRow } from './transfer-state';

/** Works out what a followed chain's entries do to the stored rows. They were read just now, so they are the truth. */
export class IngestPlan extends TransferPlan {
  /** Null if the transfer is new, and its address is disabled, does not watch the asset, or has it as `SELF`. */
  apply(observation: Observation): Outcome | null {
    const { owner, asset, txHash, eventIndex, blockHeight, blockHash } = observation;
    const rows = this.rowsAt(transferKey(txHash, owner.address, asset.id, eventIndex));
    const live = liveRow(rows);
    // A reverted row never matches. If its block comes back, the money is announced again, as a new transfer.
    if (live?.blockHash === blockHash) return this.update(live, observation);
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

  /** The operator may have settled that payment by hand, so its customer must not be credited for it now. */
  private isStoredAsSelf({ txHash, owner, asset, selfIndex }: Observation): boolean {
    if (selfIndex === undefined) return false;
    return (
      liveRow(this.rowsAt(transferKey(txHash, owner.address, asset.id, selfIndex)))?.direction === 'SELF'
    );
  }
}
