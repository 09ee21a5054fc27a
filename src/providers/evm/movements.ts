import type { Asset } from '../../modules/chains';
import type { Movement } from '../provider';
import type { Log } from './log';

export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

export type UnnumberedMovement = Omit<Movement, 'fromIndex' | 'toIndex' | 'memo'>;

export function addressTopic(address: string): string {
  return `0x${address.slice(2).padStart(64, '0')}`;
}

/** The one decoder of token transfers. The logs must hold all of a transaction's that touch an address of interest. */
export function decodeLogs(logs: Log[], assets: Asset[]): Movement[] {
  const byContract = new Map(assets.map((asset) => [asset.contract, asset]));
  const ordered = logs.toSorted(
    (a, b) =>
      a.blockNumber - b.blockNumber || a.transactionIndex - b.transactionIndex || a.logIndex - b.logIndex,
  );
  const movements: UnnumberedMovement[] = [];
  for (const [position, log] of ordered.entries()) {
    const previous = ordered[position - 1];
    const repeated = previous?.logIndex === log.logIndex && previous.transactionHash === log.transactionHash;
    const asset = byContract.get(log.address);
    const [topic, from, to, tokenId] = log.topics;
    // An NFT's Transfer has the same first topic, and a fourth.
    const fungible =
      topic === TRANSFER_TOPIC && from && to && !tokenId && /^0x[0-9a-fA-F]{64}$/.test(log.data);
    if (repeated || !asset || !fungible) continue;
    movements.push({
      txHash: log.transactionHash,
      asset,
      from: `0x${from.slice(26)}`,
      to: `0x${to.slice(26)}`,
      amount: BigInt(log.data),
      blockHeight: log.blockNumber,
      blockHash: log.blockHash,
      blockTimeMs: log.blockTimestamp ? log.blockTimestamp * 1000 : null,
    });
  }
  return numbered(movements);
}

/**
 * Drops zero amounts, which is how addresses are poisoned, and counts each party's transfers of an asset within
 * a transaction. Unlike a log index, that number is the same when the transaction is mined again.
 */
export function numbered(inExecutionOrder: UnnumberedMovement[]): Movement[] {
  // An asset's counts are keyed by the parties' own strings, whose hashes the matching needs anyway.
  const counts = new Map<Asset, Map<string | null, number>>();
  const movements: Movement[] = [];
  for (const { txHash, asset, from, to, amount, blockHeight, blockHash, blockTimeMs } of inExecutionOrder) {
    if (amount === 0n) continue;
    if (txHash !== movements.at(-1)?.txHash) counts.clear();
    const ofAsset = counts.get(asset) ?? new Map<string | null, number>();
    const [fromIndex, toIndex] = [ofAsset.get(from) ?? 0, ofAsset.get(to) ?? 0];
    counts.set(asset, ofAsset.set(from, fromIndex + 1).set(to, toIndex + 1));
    movements.push({
      txHash,
      asset,
      from,
      to,
      fromIndex,
      toIndex,
      amount,
      memo: null,
      blockHeight,
      blockHash,
      blockTimeMs,
    });
  }
  return movements;
}

/** Of `items`, those with a party that is watched. */
export async function touchingWatched<Item extends { from?: string | null; to?: string | null }>(
  items: Item[],
  watchedAmong: (addresses: string[]) => Promise<ReadonlySet<string>>,
): Promise<Item[]> {
  if (items.length === 0) return [];
  const parties = new Set(
    items.flatMap(({ from, to }) => [from, to].filter((party) => typeof party === 'string')),
  );
  const watched = await watchedAmong([...parties]);
  return items.filter(({ from, to }) => watched.has(from ?? '') || watched.has(to ?? ''));
}
