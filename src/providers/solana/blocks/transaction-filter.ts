import { NEWEST_VERSION } from '../node/wire';
import type { Movements } from './movements';

/** What is looked at of a transaction in a block. Nothing of it has been checked yet. */
interface Unchecked {
  version?: unknown;
  transaction: { accountKeys: { pubkey: string }[] };
  meta: {
    preBalances: unknown[];
    postBalances: unknown[];
    preTokenBalances: UncheckedBalance[];
    postTokenBalances: UncheckedBalance[];
  };
}

interface UncheckedBalance {
  mint: string;
  owner?: string;
}

/**
 * Whether a transaction may concern a wanted address. Checking every one's shape would take longer than parsing the
 * block, so this looks at it as it came. Whatever is odd is let through, to be checked in full.
 */
export function mayConcernUs(answer: unknown, movements: Movements): boolean {
  try {
    const { version, transaction, meta } = answer as Unchecked;
    const { accountKeys: keys } = transaction;
    const { preBalances: before, postBalances: after } = meta;
    if (Number(version) > NEWEST_VERSION || before.length !== keys.length || after.length !== keys.length)
      return true;

    const hasOurs = ({ mint, owner }: UncheckedBalance): boolean =>
      movements.has(mint) && (!owner || movements.isWanted(owner));
    // The payer may have gained just what the fee took.
    const movesOurCoins = ({ pubkey }: { pubkey: string }, index: number): boolean =>
      (index === 0 || before[index] !== after[index]) &&
      (typeof pubkey !== 'string' || movements.isWanted(pubkey));
    return (
      meta.postTokenBalances.some(hasOurs) ||
      meta.preTokenBalances.some(hasOurs) ||
      (movements.has(null) && keys.some(movesOurCoins))
    );
  } catch {
    return true;
  }
}
