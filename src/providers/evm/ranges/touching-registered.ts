import type { RangeRequest } from '../../range-request';

/** The items whose sender or recipient is registered. */
export async function touchingRegistered<Item extends { from?: string | null; to?: string | null }>(
  items: Item[],
  registeredAmong: RangeRequest['registeredAmong'],
): Promise<Item[]> {
  if (items.length === 0) return [];
  const parties = new Set(
    items.flatMap(({ from, to }) => [from, to].filter((party) => typeof party === 'string')),
  );
  const registered = await registeredAmong([...parties]);
  return items.filter(({ from, to }) => registered.has(from ?? '') || registered.has(to ?? ''));
}
