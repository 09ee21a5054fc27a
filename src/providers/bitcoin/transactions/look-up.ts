import type { Call } from '../../call';
import { BehindError } from '../../provider-error';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type Sent,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { isReward, REWARD_CONFIRMATIONS } from '../blocks/block';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import { requestOf } from './bitcoin-execution';
import { BlockSearch, type Mined, RECENT_BLOCKS } from './block-search';
import { locate, type Location, type Sought } from './locate';
import { areBeingSpent, type PendingTransaction } from './mempool';
import { parseOutpoint } from './outpoints';

/** However old a watch is, no more blocks are searched for its id than those of two weeks. */
const MAX_BLOCKS = 2016;
/** A replacement is looked for in whole blocks: from shortly before the watch began, and for two days at most. */
const REPLACEMENT_BLOCKS = { beforeWatch: 12, max: 288 };

/** One batch of look-ups on one node. */
export class LookUp {
  constructor(
    private readonly node: BitcoinNode,
    private readonly call: Call,
  ) {}

  async run(queries: TransactionQuery[], scannedHeight: number | null): Promise<LookUpResult[]> {
    const { tip, locations } = await locate(this.node, queries.map(toSought), this.call);
    if (tip.height < (scannedHeight ?? 0)) throw new BehindError(tip.height, scannedHeight ?? 0);

    const results = new Map<TransactionQuery, LookUpResult>();
    for (const [index, query] of queries.entries())
      results.set(query, this.decide(query, locations[index] as Location, tip));

    const gone = queries.filter(({ inputs }, index) => inputs?.length && locations[index]?.kind === 'unseen');
    for (const [query, result] of await this.replacementsOf(gone, tip)) {
      // A replacement in a block settles what the search for the id has left open.
      if (result.kind === 'displaced' || results.get(query) !== INCONCLUSIVE) results.set(query, result);
    }
    return queries.map((query) => results.get(query) ?? INCONCLUSIVE);
  }

  private decide(query: TransactionQuery, location: Location, tip: NodeTip): LookUpResult {
    if (location.kind === 'mined') {
      const { block, transaction } = location;
      const sent = query.isKnown ? null : sentOf(transaction);
      const final = isFinal(location, this.node, tip.height);
      return { kind: 'mined', blockHeight: block.height, blockHash: block.hash, final, sent };
    }
    // A node that has not reached the block where the transaction was seen cannot take it out of that block.
    if ((query.block?.height ?? 0) > tip.height) return INCONCLUSIVE;
    if (location.kind === 'unseen')
      return location.isLikelyPruned ? INCONCLUSIVE : { kind: 'absent', sent: null };
    return { kind: 'absent', sent: query.isKnown ? null : sentOf(location.transaction), isWaiting: true };
  }

  /** For transactions that are neither pending nor mined. */
  private async replacementsOf(
    queries: TransactionQuery[],
    tip: NodeTip,
  ): Promise<[TransactionQuery, LookUpResult][]> {
    const wanted = queries.map((query) => ({
      query,
      inputs: (query.inputs ?? []).map(parseOutpoint),
      lowest: Math.max(
        Math.min(query.sinceHeight ?? tip.height, tip.height) - REPLACEMENT_BLOCKS.beforeWatch,
        tip.height - REPLACEMENT_BLOCKS.max,
      ),
    }));
    const waiting = await areBeingSpent(
      this.node,
      wanted.map(({ inputs }) => inputs),
      this.call,
    );
    const { found, isComplete } = await new BlockSearch(this.node, tip, this.call).byInputs(wanted);
    // A replacement that was mined since the tip was read is in neither answer.
    const isCertain =
      isComplete && (wanted.length === 0 || (await this.node.head(this.call)).hash === tip.hash);

    return wanted.map((each, index) => {
      const { query } = each;
      const spender = found.get(each);
      const isWaiting = waiting[index] ?? null;
      if (!spender)
        return [
          query,
          isCertain && isWaiting !== null ? { kind: 'absent', sent: null, isWaiting } : INCONCLUSIVE,
        ];
      const { block, transaction } = spender;
      if (transaction.txid === query.txHash) return [query, INCONCLUSIVE];
      const final = isFinal(spender, this.node, tip.height);
      return [
        query,
        { kind: 'displaced', by: transaction.txid, block: { height: block.height, hash: block.hash }, final },
      ];
    });
  }
}

export function isFinal({ block, transaction }: Mined, node: BitcoinNode, head: number): boolean {
  const isMature = !isReward(transaction) || head - block.height + 1 >= REWARD_CONFIRMATIONS;
  return isMature && block.height <= node.finalHeightAt(head);
}

/** If the node has pruned the block at which the watch began, it cannot say that the transaction is in none since. */
function toSought({ txHash, block, sinceHeight = null }: TransactionQuery): Sought {
  return {
    txid: txHash,
    likelyHeights: [block?.height ?? [], sinceHeight ?? []].flat(),
    lowestAt: (head) => Math.max(Math.min(sinceHeight ?? head, head) - RECENT_BLOCKS + 1, head - MAX_BLOCKS),
  };
}

function sentOf(transaction: PendingTransaction): Sent {
  return { from: null, nonce: null, request: requestOf(transaction) };
}
