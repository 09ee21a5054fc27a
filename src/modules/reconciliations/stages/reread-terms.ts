import { differenceOf, type Item, type Trigger } from '../reconciliation';

/** The first round reads at least this many blocks again. Only a requested reconciliation goes on to the whole history. */
const RECENT_BLOCKS = 10_000;

export interface Past {
  /** The block of the chain's last result or, before any, the one at which its schedule began. */
  checkedHeight: number | null;
  /** This balance's difference in that result. */
  before: Item | undefined;
  adjustedHeight: number | null;
}

/** Where to look first for the cause of a difference, and how far back at most. */
export function rereadTermsOf(
  item: Item,
  { checkedHeight, before, adjustedHeight }: Past,
  trigger: Trigger,
): Pick<Item, 'differsSince' | 'earliest' | 'rereadFrom'> {
  // A deposit that was accepted as a difference may have been credited by hand.
  const earliest = Math.max(item.fromBlock, (adjustedHeight ?? -1) + 1);
  const recent = item.blockHeight - RECENT_BLOCKS;
  const isUnchanged = before && !before.isAccepted && differenceOf(before) === differenceOf(item);
  const differsSince = (isUnchanged ? before.differsSince : null) ?? item.blockHeight;

  const isPointless =
    item.onChain === null ||
    earliest > item.blockHeight ||
    (trigger === 'SCHEDULED' && differsSince < recent);
  const rereadFrom = Math.max(earliest, Math.min(recent, (checkedHeight ?? Infinity) + 1));
  return { differsSince, earliest, rereadFrom: isPointless ? null : rereadFrom };
}
