import { type Asset, type Entry, type Payment, sideOf } from '../../domain';

/**
 * Turns payments into entries, numbered by counting each address's payments of an asset within a transaction. Unlike a
 * log index, that number is the same when the transaction is mined again. An address's numbers are right only if all of
 * the transaction's payments that touch it are there. Leaves out the entries of the addresses that `mayBeRegistered`
 * refuses.
 */
export function numberedEntries(
  inExecutionOrder: Payment[],
  firstIndex = 0,
  mayBeRegistered?: (address: string) => boolean,
): Entry[] {
  const counts = new Map<Asset, Map<string, number>>();
  const entries: Entry[] = [];
  const addSide = (payment: Payment, address: string | null): void => {
    if (address === null || mayBeRegistered?.(address) === false) return;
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
