import { type BlockRange, type Chain, cursorsOf, isReadable } from '../../../domain';
import type { StoredWithdrawal } from '../withdrawal';

/** A follower that keeps up is a few blocks behind at most. */
const MAX_LAG_BLOCKS = 100;

/** Why the stored transfers may lack a payment of this withdrawal, if they may. `unread` blocks are so for all addresses. */
export function blindSpotOf(
  chain: Chain,
  unread: (BlockRange & { assetId: number | null })[],
  { assetId, sinceHeight }: Pick<StoredWithdrawal, 'assetId' | 'sinceHeight'>,
): string | undefined {
  if (!isReadable(chain)) return 'The chain is halted.';
  if (isBehind(chain)) return "The chain's newest blocks are not read yet.";
  if (!chain.assets.some(({ id, enabled }) => id === assetId && enabled)) return 'The asset is disabled.';
  const part = unread.find((each) => (each.assetId ?? assetId) === assetId && each.toBlock >= sinceHeight);
  return part && `Blocks ${part.fromBlock} to ${part.toBlock} are unread.`;
}

/** Just after a start, the stored head and status are those of before the break, and only their age tells. */
function isBehind(chain: Chain): boolean {
  const { status, headHeight, scannedAt, config } = chain;
  const lagBlocks = (headHeight ?? Infinity) - cursorsOf(chain).scanned.height;
  return (
    status === 'DOWN' || lagBlocks > MAX_LAG_BLOCKS || Date.now() - scannedAt.getTime() > config.stallAfterMs
  );
}
