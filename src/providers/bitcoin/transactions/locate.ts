import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import { PrunedError, unless } from '../../provider-error';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import { BlockSearch, type Mined, type Stretch } from './block-search';
import type { IndexAnswer, PendingTransaction } from './mempool';

export interface Sought extends Stretch {
  txid: string;
  answer: IndexAnswer;
  /** Where the transaction is likely to be. These blocks are searched first, however old they are. */
  likelyHeights: number[];
}

export type Location =
  | { kind: 'pending'; transaction: PendingTransaction }
  | ({ kind: 'mined' } & Mined)
  /** The transaction is in no block between those heights. `isLikelyPruned` if the node has dropped a likely block. */
  | { kind: 'unseen'; searchedFrom: number; searchedTo: number; isLikelyPruned: boolean };

/** Finds transactions at a node that may have no `txindex`. The locations are in order, and below the tip. */
export async function locate(
  node: BitcoinNode,
  tip: NodeTip,
  sought: Sought[],
  call: Call,
): Promise<Location[]> {
  const search = new BlockSearch(node, tip, call);
  const locations = new Map<Sought, Location>();

  const likely = new Map<Sought, number[]>();
  for (const each of sought) {
    const { answer } = each;
    if (answer.kind === 'pending') locations.set(each, answer);
    else if (answer.kind === 'indexed')
      likely.set(each, [(await node.header(answer.blockHash, call)).height]);
    else if (answer.isIndexed)
      locations.set(each, { kind: 'unseen', searchedFrom: 0, searchedTo: tip.height, isLikelyPruned: false });
    else likely.set(each, each.likelyHeights);
  }

  for (const block of await blocksAt(node, tip, [...likely.values()].flat(), call)) {
    for (const [each, heights] of likely) {
      if (!heights.includes(block.height)) continue;
      // The node is asked even below what it says it keeps, since it may have the block all the same.
      const mined = await unless([PrunedError], search.inBlock(each.txid, block));
      if (mined) locations.set(each, { kind: 'mined', ...mined });
    }
  }

  const rest = sought.filter((each) => !locations.has(each));
  const found = await search.byId(rest);
  for (const each of rest) {
    const mined = found.get(each);
    const searched = { searchedFrom: Math.max(each.lowest, tip.oldestKept), searchedTo: each.highest };
    const isLikelyPruned = each.likelyHeights.some((height) => height < tip.oldestKept);
    locations.set(
      each,
      mined ? { kind: 'mined', ...mined } : { kind: 'unseen', ...searched, isLikelyPruned },
    );
  }
  return sought.map((each) => locations.get(each) as Location);
}

function blocksAt(node: BitcoinNode, tip: NodeTip, heights: number[], call: Call): Promise<BlockRef[]> {
  const reached = [...new Set(heights)].filter((height) => height <= tip.height);
  return node.blocksAt(reached, null, call);
}
