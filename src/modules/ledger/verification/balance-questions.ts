import { groupBy, isOwnValue, type Movement, type Placement } from '../../../domain';
import type { BalanceQuestion } from '../../../providers';

/** A movement of the coin, with the transaction and block that it is said to be in. */
export type PlacedMovement = Placement & Omit<Movement, 'asset'>;

type Kind = Pick<Movement, 'direction' | 'counterparty' | 'needsTrace'>;

/** Whether a coin arrived otherwise than as a transaction's own value. */
export function needsBalance(movement: Kind): boolean {
  return movement.direction === 'INBOUND' && !isOwnValue(movement);
}

/** What an address passed on by an inner call is as doubtful as what it got in that block. */
export function dependsOnBalance(movement: Kind): boolean {
  return needsBalance(movement) || (movement.direction === 'OUTBOUND' && movement.needsTrace === true);
}

/** Whether one address's `movements` in a block have this one. */
export function isAmong(movements: PlacedMovement[], { txHash, direction, amount }: PlacedMovement): boolean {
  return movements.some(
    (each) =>
      each.txHash === txHash && each.direction === direction && BigInt(each.amount) === BigInt(amount),
  );
}

export function balanceKey({ address, blockHash }: { address: string; blockHash: string | null }): string {
  return `${address} ${String(blockHash)}`;
}

/**
 * One question for each address and block on whose balance some of `deciding` depend. `believed` has every movement
 * that is said to be in those blocks.
 */
export function balanceQuestions(deciding: PlacedMovement[], believed: PlacedMovement[]): BalanceQuestion[] {
  const wanted = new Set(deciding.filter(dependsOnBalance).map(balanceKey));
  const inbound = believed.filter((each) => each.direction === 'INBOUND' && wanted.has(balanceKey(each)));
  return [...groupBy(inbound, balanceKey).values()].flatMap((movements) => {
    const sample = movements.find(needsBalance);
    if (!sample?.blockHash) return [];
    const inflows = movements.map(({ txHash, amount }) => ({ txHash, amount: BigInt(amount) }));
    return { address: sample.address, blockHeight: sample.blockHeight, blockHash: sample.blockHash, inflows };
  });
}
