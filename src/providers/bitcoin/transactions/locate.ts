import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import { PrunedError, unless } from '../../provider-error';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import { BlockSearch, type Mined } from './block-search';
import { askById, type IndexAnswer, type PendingTransaction } from './mempool';

export interface Sought {
  txid: string;
  /** Where the transaction is likely to be. These blocks are searched first, however old they are. */
  likelyHeights: number[];
  /** How far down the other blocks are searched. */
  lowestAt: (head: number) => number;
}

export type Location =
  | { kind: 'pending'; transaction: PendingTransaction }
  | ({ kind: 'mined' } & Mined)
  /** The transaction is in no block from that height on. `isLikelyPruned` if the node has dropped a likely block. */
  | { kind: 'unseen'; searchedFrom: number; isLikelyPruned: boolean };

/** Finds transactions at a node that may have no `txindex`. The locations are in order, and below the tip that it gives. */
export async function locate(
  node: BitcoinNode,
  sought: Sought[],
  call: Call,
): Promise<{ tip: NodeTip; locations: Location[] }> {
  const answers = await askById(
    node,
    sought.map(({ txid }) => txid),
    call,
  );
  // The tip is read last, so that a transaction which has just left the mempool is in a block below it.
  const tip = await node.head(call);
  const search = new BlockSearch(node, tip, call);
  const locations = new Map<Sought, Location>();

  const likely = new Map<Sought, number[]>();
  for (const [index, each] of sought.entries()) {
    const answer = answers[index] as IndexAnswer;
    if (answer.kind === 'pending') locations.set(each, answer);
    else if (answer.kind === 'indexed')
      likely.set(each, [(await node.header(answer.blockHash, call)).height]);
    else if (answer.isIndexed)
      locations.set(each, { kind: 'unseen', searchedFrom: 0, isLikelyPruned: false });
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

  const rest = sought
    .filter((each) => !locations.has(each))
    .map((each) => ({ each, txid: each.txid, lowest: Math.max(each.lowestAt(tip.height), tip.oldestKept) }));
  const found = await search.byId(rest);
  for (const wanted of rest) {
    const { each, lowest: searchedFrom } = wanted;
    const mined = found.get(wanted);
    const isLikelyPruned = each.likelyHeights.some((height) => height < tip.oldestKept);
    locations.set(
      each,
      mined ? { kind: 'mined', ...mined } : { kind: 'unseen', searchedFrom, isLikelyPruned },
    );
  }
  return { tip, locations: sought.map((each) => locations.get(each) as Location) };
}

function blocksAt(node: BitcoinNode, tip: NodeTip, heights: number[], call: Call): Promise<BlockRef[]> {
  const reached = [...new Set(heights)].filter((height) => height <= tip.height);
  return node.blocksAt(reached, null, call);
}
