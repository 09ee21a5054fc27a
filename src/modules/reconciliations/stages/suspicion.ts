import { differenceOf, type Item, type Progress, type Trigger } from '../reconciliation';

/** How far back a scheduled reconciliation may read in any case. Reading a whole history costs calls that nobody asked for. */
export const UNASKED_BLOCKS = 10_000;

export interface Past {
  /** Of the chain's last reconciliation that was completed. */
  previous: Pick<Progress, 'assetIds' | 'lastSeq' | 'lowestHeight'> | null;
  /** The confirmed block when the chain's schedule began. */
  firstHeight: number | null;
}

/** Where to look for the cause of a difference. `before` is the same balance's difference at the last reconciliation. */
export function suspicionOf(
  item: Item,
  before: Item | undefined,
  { previous, firstHeight }: Past,
  trigger: Trigger,
): Pick<Item, 'suspectFrom' | 'rereadFrom'> {
  const afterPrevious = (previous?.lowestHeight ?? firstHeight ?? -1) + 1;
  const wasChecked =
    previous !== null && item.seq <= previous.lastSeq && previous.assetIds.includes(item.assetId);
  const open = before?.isAccepted ? undefined : before;
  const sinceChecked = wasChecked && afterPrevious <= item.blockHeight ? afterPrevious : 0;
  const suspectFrom = Math.max(item.fromBlock, open ? (open.suspectFrom ?? 0) : sinceChecked);
  if (item.onChain === null || suspectFrom > item.blockHeight) return { suspectFrom, rereadFrom: null };
  if (trigger === 'REQUESTED') return { suspectFrom, rereadFrom: suspectFrom };

  const recent = item.blockHeight - UNASKED_BLOCKS;
  const isOld = open && differenceOf(open) === differenceOf(item) && suspectFrom < recent;
  return { suspectFrom, rereadFrom: isOld ? null : Math.max(suspectFrom, Math.min(recent, afterPrevious)) };
}
