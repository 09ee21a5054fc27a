import type { Call } from '../../call';
import type { Ancestor } from '../../transactions/execution';
import type { Outpoint } from '../blocks/block';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import { replacesAncestor } from './ancestors';
import { BlockSearch, type Mined, spendsAnyOf, type Stretch } from './block-search';
import { areBeingSpent } from './mempool';
import { parseOutpoint, spellOutpoint } from './outpoints';

/** A transaction that is neither pending nor mined, and the blocks in which to look for what replaced it. */
export interface Gone extends Stretch {
  inputs: Outpoint[];
  ancestors: Ancestor[];
}

export type Replacement =
  /** `ancestor` is set if the transaction spends an input of that one, and none of the watched one's. */
  | ({ kind: 'mined'; ancestor?: Ancestor } & Mined)
  /** `isWaiting` if a pending transaction spends one of those inputs. */
  | { kind: 'none'; isWaiting: boolean }
  /** Blocks are left to search, or the node has failed to say what is pending. */
  | { kind: 'unknown' };

/** Looks for transactions that spend the inputs of these, or those of their ancestors. The answers are in order. */
export async function replacementsOf(
  node: BitcoinNode,
  tip: NodeTip,
  gone: Gone[],
  call: Call,
): Promise<Replacement[]> {
  const inputsOf = (ancestors: Ancestor[]): Outpoint[] =>
    ancestors.flatMap(({ inputs }) => inputs.map(parseOutpoint));
  const waiting = await areBeingSpent(
    node,
    gone.map(({ inputs, ancestors }) => [...inputs, ...inputsOf(ancestors)]),
    call,
  );
  const search = new BlockSearch(node, tip, call);
  const direct = await search.bySpending(gone, ({ inputs }, outline) =>
    inputs.some((input) => outline.maySpend(input)) ? spendsAnyOf(inputs.map(spellOutpoint)) : undefined,
  );
  const orphans = gone.filter((each) => each.ancestors.length > 0 && !direct.found.has(each));
  const indirect = await search.bySpending(orphans, ({ ancestors }, outline) => {
    const elsewhere = ancestors.filter(({ txHash }) => !outline.mayContain(txHash));
    return inputsOf(elsewhere).some((input) => outline.maySpend(input))
      ? (transaction) => elsewhere.some((each) => replacesAncestor(transaction, each))
      : undefined;
  });

  return gone.map((each, index): Replacement => {
    const spender = direct.found.get(each);
    if (spender) return { kind: 'mined', ...spender };
    if (direct.unfinished.has(each) || indirect.unfinished.has(each)) return { kind: 'unknown' };
    const rival = indirect.found.get(each);
    const ancestor = rival && each.ancestors.find((one) => replacesAncestor(rival.transaction, one));
    if (rival) return { kind: 'mined', ...rival, ancestor };
    const isWaiting = waiting[index] ?? null;
    return isWaiting === null ? { kind: 'unknown' } : { kind: 'none', isWaiting };
  });
}
