import { type Asset, type Entry, groupBy, type Payment, sideOf } from '../../domain';

/**
 * Kinds of log that release 0.1.0 did not decode are counted apart. Among the others they would shift the numbers of
 * stored transfers, which a rescan would then store again.
 */
export const FIRST_INDEX = {
  ordinary: 0,
  sharedLogIndex: 1_000_000,
  unusualShape: 2_000_000,
  noTransaction: 3_000_000,
};

const KINDS_APART = Object.values(FIRST_INDEX).filter((first) => first !== FIRST_INDEX.ordinary);
const NUMBERS_IN_A_BLOCK = 1_000_000;

/**
 * Turns payments into entries, numbered by counting each address's payments of an asset within a transaction.
 * Unlike a log index, that number is the same when the transaction is mined again.
 * An address's numbers are right only if all of the transaction's payments that touch it are there.
 * It leaves out the entries of the addresses that `mayBeWatched` refuses.
 */
export function numberedEntries(
  inExecutionOrder: Payment[],
  firstIndex = 0,
  mayBeWatched?: (address: string) => boolean,
): Entry[] {
  const counts = new Map<Asset, Map<string, number>>();
  const entries: Entry[] = [];
  const addSide = (payment: Payment, address: string | null): void => {
    if (address === null || mayBeWatched?.(address) === false) return;
    const ofAsset = counts.get(payment.asset) ?? new Map<string, number>();
    const eventIndex = ofAsset.get(address) ?? firstIndex;
    counts.set(payment.asset, ofAsset.set(address, eventIndex + 1));
    entries.push(sideOf(payment, address, eventIndex));
  };
  let previous: Payment | undefined;
  for (const payment of inExecutionOrder) {
    // A node may list one transaction in two blocks. Its numbers must not depend on whether both are on this page.
    if (payment.txHash !== previous?.txHash || payment.blockHeight !== previous.blockHeight) counts.clear();
    previous = payment;
    addSide(payment, payment.from);
    if (payment.to !== payment.from) addSide(payment, payment.to);
  }
  return entries;
}

/** Numbers each kind of log by itself. */
export function numberedTokenEntries(
  payments: (Payment & { firstIndex: number })[],
  mayBeWatched?: (address: string) => boolean,
): Entry[] {
  const byKind = groupBy(payments, ({ firstIndex }) => firstIndex);
  const entriesOfKind = (firstIndex: number): Entry[] => {
    const own = byKind.get(firstIndex);
    return own ? numberedEntries(own, firstIndex, mayBeWatched) : [];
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
