import type { Asset } from './chains/chain';
import { groupBy } from './group-by';
import type { Direction } from './transfer';

/**
 * What endpoints must agree on about one side of a payment. A movement has no `eventIndex`, since one invented payment
 * shifts the indexes of those after it.
 */
export interface Movement {
  asset: Pick<Asset, 'id'>;
  address: string;
  direction: Direction;
  amount: bigint | string;
  counterparty: string | null;
  memo: { type: string; value: string } | null;
  minConfirmations?: number | null;
  /** Whether only a trace shows the movement, as for coins that a contract sent. */
  needsTrace?: boolean;
  /** The number of an endpoint whose earlier trace of the block lacked the movement. */
  missedBy?: number;
}

/** Whether a coin moved as a transaction's own value, and not by an inner call, a beacon withdrawal or a mint. */
export function isOwnValue({
  needsTrace,
  counterparty,
}: Pick<Movement, 'needsTrace' | 'counterparty'>): boolean {
  return !needsTrace && counterparty !== null;
}

/** A key that is equal for equal movements. The two halves that a payment to oneself may be stored as have that payment's key. */
export function movementKey(movement: Movement): string {
  const { asset, address, direction, amount, counterparty, memo, minConfirmations } = movement;
  const side = counterparty === address ? 'SELF' : direction;
  const note = memo ? `${memo.type} ${memo.value}` : '';
  // The parts are joined, since a map would first have to flatten a concatenation.
  return [asset.id, address, side, amount, counterparty, minConfirmations, note].join(' ');
}

/** A transaction in one block. A node may list the same one in several. */
export interface Placement {
  txHash: string;
  blockHeight: number;
  blockHash: string | null;
}

export function placementKey({ txHash, blockHeight, blockHash }: Placement): string {
  return `${txHash} ${blockHeight} ${String(blockHash)}`;
}

export function isSamePlacement(a: Placement, b: Placement): boolean {
  return a.txHash === b.txHash && a.blockHeight === b.blockHeight && a.blockHash === b.blockHash;
}

/** Groups items by `placementKey`. The key is made once for items in a row that have the same placement. */
export function groupByPlacement<Item extends Placement>(items: Item[]): Map<string, Item[]> {
  let previous: Placement | undefined;
  let key = '';
  return groupBy(items, (item) => {
    if (!previous || !isSamePlacement(item, previous)) key = placementKey(item);
    previous = item;
    return key;
  });
}

/** A movement with its key. `nth` numbers the equal movements of a transaction, from 0. */
export interface Counted<Item extends Movement = Movement> {
  movement: Item;
  key: string;
  nth: number;
}

/** Numbers equal movements. The inbound half of a payment to oneself is counted apart from the outbound half, which has the same key. */
export function counted<Item extends Movement>(movements: Item[]): Counted<Item>[] {
  const [usual, inboundHalves] = [new Map<string, number>(), new Map<string, number>()];
  return movements.map((movement) => {
    const counts =
      movement.direction === 'INBOUND' && movement.counterparty === movement.address ? inboundHalves : usual;
    const key = movementKey(movement);
    const nth = counts.get(key) ?? 0;
    counts.set(key, nth + 1);
    return { movement, key, nth };
  });
}

/** The movements that are left after each of `others` has cancelled one that equals it. */
export function without<Item extends Movement>(movements: Item[], others: Movement[]): Item[] {
  if (movements.length === 0) return [];
  const known = new Set(counted(others).map(({ key, nth }) => `${nth} ${key}`));
  return counted(movements).flatMap(({ movement, key, nth }) => (known.has(`${nth} ${key}`) ? [] : movement));
}
