import type { Observation } from './observation';
import type { TransferRow } from './transfer-plan';

/**
 * Gives each observation the `eventIndex` that it is stored under.
 *
 * Where numbers are counted within a transaction, a read that lacked one payment numbered the others differently.
 * Release 0.1.0 dropped a log that shared its index with another, and which one depended on how it read the block.
 */
export function withStoredNumbers(observations: Observation[], stored: TransferRow[]): Observation[] {
  // A chain without block hashes numbers by position, which no read can shift.
  const live = stored.filter(({ status, blockHash }) => status !== 'REVERTED' && blockHash !== null);
  if (live.length === 0) return observations;
  const rowsByGroup = groupBy(
    live,
    (row) => `${row.txHash} ${row.blockHash} ${row.addressId} ${row.assetId}`,
  );
  const groups = groupBy(
    observations,
    ({ txHash, blockHash, owner, asset }) => `${txHash} ${blockHash} ${owner.id} ${asset.id}`,
  );
  const numbers = new Map([...groups].flatMap(([key, group]) => renumber(group, rowsByGroup.get(key) ?? [])));
  return observations.map((each) => {
    const eventIndex = numbers.get(each);
    return eventIndex === undefined ? each : { ...each, eventIndex };
  });
}

export function isSameMovement(row: TransferRow, { direction, amount }: Observation): boolean {
  return row.direction === direction && row.amount === String(amount);
}

/** The numbers that change. None does unless every row is among the observations, so a wrong answer adds no row. */
function renumber(observations: Observation[], rows: TransferRow[]): [Observation, number][] {
  const unmatched = new Map(observations.map((each) => [each.eventIndex, each]));
  const shifted: TransferRow[] = [];
  for (const row of rows) {
    const atItsNumber = unmatched.get(row.eventIndex);
    if (atItsNumber && isSameMovement(row, atItsNumber)) unmatched.delete(row.eventIndex);
    else shifted.push(row);
  }
  if (shifted.length === 0) return [];

  const numbers: [Observation, number][] = [];
  for (const row of shifted) {
    const match = [...unmatched.values()].find((each) => isSameMovement(row, each));
    if (!match) return [];
    unmatched.delete(match.eventIndex);
    numbers.push([match, row.eventIndex]);
  }
  // A new payment whose number is taken gets one that a stored payment has left free.
  const taken = new Set(rows.map(({ eventIndex }) => eventIndex));
  const free = numbers.map(([{ eventIndex }]) => eventIndex).filter((eventIndex) => !taken.has(eventIndex));
  for (const each of unmatched.values())
    if (taken.has(each.eventIndex)) numbers.push([each, free.shift() as number]);
  return numbers;
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
