import { groupBy, groupByPlacement, type Movement, movementKey, type Placement } from '../../../domain';
import type { TransferRow } from './transfer-plan';

type Numbered = Movement & Placement & { eventIndex: number };

/**
 * Pairs what was read of one transaction in one block with its live rows, by what moved. Where numbers are counted
 * within a transaction, a read that lacked one payment, or had one too many, numbered the others differently.
 */
export function matchRows<Item extends Numbered, Row extends TransferRow>(
  items: Item[],
  rows: Row[],
): Map<Item, Row> {
  const matches = new Map<Item, Row>();
  if (rows.length === 0) return matches;
  const keyOf = (movement: Movement): string => movement.direction + movementKey(movement);
  const unmatched = groupBy(rows, (row) => keyOf(movementOf(row)));
  const match = (item: Item, fits: (row: Row) => boolean): void => {
    const equal = unmatched.get(keyOf(item)) ?? [];
    const index = equal.findIndex(fits);
    if (index >= 0) matches.set(item, equal.splice(index, 1)[0] as Row);
  };

  for (const item of items) match(item, ({ eventIndex }) => eventIndex === item.eventIndex);
  // A chain without block hashes numbers by position, which no read can shift.
  for (const item of items) if (!matches.has(item) && item.blockHash !== null) match(item, () => true);
  return matches;
}

export function liveByPlacement(rows: TransferRow[]): Map<string, TransferRow[]> {
  return groupByPlacement(rows.filter(({ status }) => status !== 'REVERTED'));
}

export function movementOf(row: TransferRow): Movement {
  const { assetId, address, direction, amount, counterparty, memo, minConfirmations, needsTrace } = row;
  return {
    asset: { id: assetId },
    address,
    direction,
    amount,
    counterparty,
    memo,
    minConfirmations,
    needsTrace,
  };
}
