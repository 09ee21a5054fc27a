import type { Expected } from '../oracle';
import type { Truth } from './model';

// The truth of a chain of accounts. Its traffic writes down what each transaction does as it makes the transaction.

export interface Transfer {
  address: string;
  asset: string;
  index: number;
  direction: 'INBOUND' | 'OUTBOUND' | 'SELF';
  amount: bigint;
  /** It is no new money of a customer's: a top-up for fees, a refund, or the proceeds of the address's own swap. */
  isOwnMoney?: boolean;
}

export interface Effect {
  hash: string;
  transfers: Transfer[];
  mayNeedReview?: boolean;
  /** What an address gains of the coin in other ways. A fee is below zero. */
  postings: { address: string; amount: bigint }[];
}

export interface TrueBlock {
  number: number;
  hash: string | null;
  /** How many blocks were mined before it, on any fork. */
  serial: number;
  effects: Effect[];
}

const SIGNS = { INBOUND: 1n, OUTBOUND: -1n, SELF: 0n };

export function gainOf(effects: Effect[], address: string, asset: string, coin: string): bigint {
  let gain = 0n;
  for (const { transfers, postings } of effects) {
    for (const each of transfers)
      if (each.address === address && each.asset === asset) gain += SIGNS[each.direction] * each.amount;
    for (const each of postings) if (each.address === address && asset === coin) gain += each.amount;
  }
  return gain;
}

/** The coin is the first of `assets`. Nothing may be confirmed on a fork that dies. */
export function accountTruth(
  assets: [string, ...string[]],
  blocks: () => TrueBlock[],
  finalHeight: () => number,
): Truth<TrueBlock> {
  const effects = () => blocks().flatMap((block) => block.effects);
  return {
    assets,
    blocks,
    deadForks: () => [],
    finalHeight,
    transfersOn,
    postings: () =>
      blocks().flatMap((block) =>
        block.effects.flatMap(({ hash, postings }) =>
          postings
            .filter(({ amount }) => amount !== 0n)
            .map(({ address, amount }) => ({
              line: lineOf(block.hash, hash, address, amount),
              address,
              serial: block.serial,
            })),
        ),
      ),
    balanceOf: (address, asset) => gainOf(effects(), address, asset, assets[0]),
  };
}

export function transfersOn(blocks: TrueBlock[], isNumbered: boolean): Expected[] {
  return blocks.flatMap((block) =>
    block.effects.flatMap(({ hash, transfers, mayNeedReview = false }) =>
      transfers.map(({ address, asset, index, direction, amount, isOwnMoney }) => ({
        line: lineOf(
          block.number,
          block.hash,
          hash,
          address,
          asset,
          isNumbered ? index : 0,
          direction,
          amount,
        ),
        hash,
        address,
        asset,
        block,
        credit: direction === 'INBOUND' && !isOwnMoney ? amount : 0n,
        mayNeedReview,
      })),
    ),
  );
}

/** As PostgreSQL's `concat_ws` writes it. */
function lineOf(...parts: (string | number | bigint | null)[]): string {
  return parts.filter((part) => part !== null).join(' ');
}
