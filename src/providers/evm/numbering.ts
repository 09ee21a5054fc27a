import { type Asset, entriesOf, type Entry, type Payment } from '../../domain';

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

const NUMBERS_IN_A_BLOCK = 1_000_000;

/**
 * Turns payments into entries, numbered by counting each address's payments of an asset within a transaction.
 * Unlike a log index, that number is the same when the transaction is mined again.
 * An address's numbers are right only if all of the transaction's payments that touch it are there.
 */
export function numberedEntries(inExecutionOrder: Payment[], firstIndex = 0): Entry[] {
  const counts = new Map<Asset, Map<string | null, number>>();
  const entries: Entry[] = [];
  let previous: Payment | undefined;
  for (const payment of inExecutionOrder) {
    // A node may list one transaction in two blocks. Its numbers must not depend on whether both are on this page.
    if (payment.txHash !== previous?.txHash || payment.blockHeight !== previous.blockHeight) counts.clear();
    previous = payment;
    const { asset, from, to } = payment;
    const ofAsset = counts.get(asset) ?? new Map<string | null, number>();
    const [senderIndex, recipientIndex] = [ofAsset.get(from) ?? firstIndex, ofAsset.get(to) ?? firstIndex];
    counts.set(asset, ofAsset.set(from, senderIndex + 1).set(to, recipientIndex + 1));
    entries.push(...entriesOf(payment, senderIndex, recipientIndex));
  }
  return entries;
}

/** Numbers each kind of log by itself. It leaves out the entries of the addresses that `mayBeWatched` refuses. */
export function numberedTokenEntries(
  payments: (Payment & { firstIndex: number })[],
  mayBeWatched: (address: string) => boolean = () => true,
): Entry[] {
  const isWanted = (address: string | null): boolean => address !== null && mayBeWatched(address);
  const wanted = payments.filter(({ from, to }) => isWanted(to) || isWanted(from));
  const [ordinary = [], ...others] = Object.values(FIRST_INDEX).map((first) =>
    numberedEntries(
      wanted.filter(({ firstIndex }) => firstIndex === first),
      first,
    ).filter(({ address }) => isWanted(address)),
  );
  const apart = others.flat();
  // Logs with no transaction share one hash across all blocks, so only their height tells them apart.
  for (const entry of apart)
    if (entry.eventIndex >= FIRST_INDEX.noTransaction)
      entry.eventIndex += entry.blockHeight * NUMBERS_IN_A_BLOCK;
  return inBlockOrder(ordinary, apart);
}

/** Joins two lists of entries, of which the first is in order already. */
export function inBlockOrder(entries: Entry[], others: Entry[]): Entry[] {
  return others.length === 0
    ? entries
    : [...entries, ...others].sort((a, b) => a.blockHeight - b.blockHeight);
}
