import { type BlockRange, type Chain, cursorsOf, isReadable, isSameMoney } from '../../../domain';
import type { StoredWithdrawal } from '../withdrawal';

/** A follower that keeps up is a few blocks behind at most. */
const MAX_LAG_BLOCKS = 100;

export type Unread = BlockRange & { assetId: number | null };

/** Why the stored transfers may lack a payment of this withdrawal, if they may. `unread` blocks are so for all addresses. */
export function blindSpotOf(
  chain: Chain,
  unread: Unread[],
  { assetId, sinceHeight }: Pick<StoredWithdrawal, 'assetId' | 'sinceHeight'>,
): string | undefined {
  if (!isReadable(chain)) return 'The chain is halted.';
  if (isBehind(chain)) return "The chain's newest blocks are not read yet.";
  if (!isRead(chain, assetId)) return 'The asset is disabled.';
  const part = unreadOf(chain, assetId, unread).find(({ toBlock }) => toBlock >= sinceHeight);
  return part && `Blocks ${part.fromBlock} to ${part.toBlock} are unread.`;
}

/** By the id of each asset that is read, the first block from which none is unread. */
export function searchableFrom(chain: Chain, unread: Unread[]): Record<number, number> {
  const endOf = (id: number): number =>
    unreadOf(chain, id, unread).reduce((end, { toBlock }) => Math.max(end, toBlock), -1);
  return Object.fromEntries(
    chain.assets.filter(({ id }) => isRead(chain, id)).map(({ id }) => [id, endOf(id) + 1]),
  );
}

function isRead(chain: Chain, assetId: number): boolean {
  const symbols = chain.assets.filter(({ id }) => isSameMoney(chain, id, assetId));
  return symbols.length > 0 && symbols.every(({ enabled }) => enabled);
}

function unreadOf(chain: Chain, assetId: number, unread: Unread[]): Unread[] {
  return unread.filter((each) => isSameMoney(chain, each.assetId ?? assetId, assetId));
}

/** Just after a start, the stored head and status are those of before the break, and only their age tells. */
function isBehind(chain: Chain): boolean {
  const { status, headHeight, scannedAt, config } = chain;
  const lagBlocks = (headHeight ?? Infinity) - cursorsOf(chain).scanned.height;
  return (
    status === 'DOWN' || lagBlocks > MAX_LAG_BLOCKS || Date.now() - scannedAt.getTime() > config.stallAfterMs
  );
}
