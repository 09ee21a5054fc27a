import type { RangeRequest } from '../../range-request';

/** Those of the items whose sender or recipient is watched. */
export async function touchingWatched<Item extends { from?: string | null; to?: string | null }>(
  items: Item[],
  watchedAmong: RangeRequest['watchedAmong'],
): Promise<Item[]> {
  if (items.length === 0) return [];
  const parties = new Set(
    items.flatMap(({ from, to }) => [from, to].filter((party) => typeof party === 'string')),
  );
  const watched = await watchedAmong([...parties]);
  return items.filter(({ from, to }) => watched.has(from ?? '') || watched.has(to ?? ''));
}
