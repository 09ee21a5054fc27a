import { type Asset, entriesOf, type Entry, type Payment } from '../../domain';

/**
 * Turns payments into entries, numbered by counting each address's payments of an asset within a transaction.
 * Unlike a log index, that number is the same when the transaction is mined again.
 * An address's numbers are right only if all of the transaction's payments that touch it are there.
 */
export function numberedEntries(inExecutionOrder: Payment[]): Entry[] {
  const counts = new Map<Asset, Map<string | null, number>>();
  const entries: Entry[] = [];
  let previous: Payment | undefined;
  for (const payment of inExecutionOrder) {
    // A node may list one transaction in two blocks. Its numbers must not depend on whether both are on this page.
    if (payment.txHash !== previous?.txHash || payment.blockHeight !== previous.blockHeight) counts.clear();
    previous = payment;
    const { asset, from, to } = payment;
    const ofAsset = counts.get(asset) ?? new Map<string | null, number>();
    const [senderIndex, recipientIndex] = [ofAsset.get(from) ?? 0, ofAsset.get(to) ?? 0];
    counts.set(asset, ofAsset.set(from, senderIndex + 1).set(to, recipientIndex + 1));
    entries.push(...entriesOf(payment, senderIndex, recipientIndex));
  }
  return entries;
}
