import { type Live, useLoad } from '../api/live';
import type { Chain, Page } from '../api/types';

export function useChains(everyMs?: number | null): Live<Chain[]> {
  return useLoad(
    'chains',
    async (api) => (await api.get<Page<Chain>>('chains', { limit: 1000 })).items,
    everyMs,
  );
}

/** Both the API's path and the console's. */
export function chainPath(id: string): string {
  return `chains/${encodeURIComponent(id)}`;
}

/** Whether the service reads its blocks, as opposed to being told of its transfers. */
export function isFollowed({ source }: Chain): boolean {
  return source === 'blocks';
}

export function isReadable(chain: Chain): boolean {
  return chain.enabled && chain.status !== 'HALTED' && isFollowed(chain);
}

export const ADVICE_ON_STALLS =
  'No new block has been read for a while. Whoever runs the service should check that a worker is running.';

/** The API's status is that of the last poll, however long ago that was. */
export function statusOf({ enabled, status, stalled }: Chain): string {
  if (!enabled) return 'DISABLED';
  return stalled && (status === 'UP' || status === 'STARTING') ? 'STALLED' : status;
}

export function blocksBehind({ headHeight, scannedHeight }: Chain): number | null {
  return headHeight === null || scannedHeight === null ? null : Math.max(0, headHeight - scannedHeight);
}

/** Ranges may overlap, as when two assets lack the same blocks. */
export function blocksIn(ranges: { fromBlock: number; toBlock: number }[]): number {
  let count = 0;
  let next = 0;
  for (const { fromBlock, toBlock } of ranges.toSorted((a, b) => a.fromBlock - b.fromBlock)) {
    count += Math.max(0, toBlock + 1 - Math.max(fromBlock, next));
    next = Math.max(next, toBlock + 1);
  }
  return count;
}

/** For an address or an asset that was disabled. */
export function whatEnablingDoes({ source }: Chain): string {
  return source === 'pushed'
    ? 'Deposits that were pushed while it was disabled were refused. Their source must push them again.'
    : 'The deposits that it missed while it was disabled are found and announced.';
}
