import { type Entry, groupBy, type Payment } from '../../domain';
import { numberedEntries } from '../reading/numbered-entries';

/**
 * Kinds of log that 0.1.0 did not decode are counted apart. Among the others they would shift the numbers of stored
 * transfers, which a rescan would then store again.
 */
export const FIRST_INDEX = {
  ordinary: 0,
  sharedLogIndex: 1_000_000,
  unusualShape: 2_000_000,
  noTransaction: 3_000_000,
};

const KINDS_APART = Object.values(FIRST_INDEX).filter((first) => first !== FIRST_INDEX.ordinary);
const NUMBERS_IN_A_BLOCK = 1_000_000;

/** Numbers each kind of log by itself. */
export function numberedTokenEntries(
  payments: (Payment & { firstIndex: number })[],
  mayBeRegistered?: (address: string) => boolean,
): Entry[] {
  const byKind = groupBy(payments, ({ firstIndex }) => firstIndex);
  const entriesOfKind = (firstIndex: number): Entry[] => {
    const own = byKind.get(firstIndex);
    return own ? numberedEntries(own, firstIndex, mayBeRegistered) : [];
  };
  const apart = KINDS_APART.flatMap(entriesOfKind);
  // Logs with no transaction share one hash across all blocks, so only their height tells them apart.
  for (const entry of apart)
    if (entry.eventIndex >= FIRST_INDEX.noTransaction)
      entry.eventIndex += entry.blockHeight * NUMBERS_IN_A_BLOCK;
  return inBlockOrder(entriesOfKind(FIRST_INDEX.ordinary), apart);
}

/** Joins two lists of entries, of which the first is in order already. */
export function inBlockOrder(entries: Entry[], others: Entry[]): Entry[] {
  return others.length === 0
    ? entries
    : [...entries, ...others].sort((a, b) => a.blockHeight - b.blockHeight);
}
