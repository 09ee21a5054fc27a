import type { Call } from '../../call';
import { BehindError } from '../../provider-error';
import type { Ancestor } from '../../transactions/execution';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type Sent,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { isReward, type Outpoint, REWARD_CONFIRMATIONS } from '../blocks/block';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import { pendingAncestorsOf } from './ancestors';
import { requestOf } from './bitcoin-execution';
import { type Mined, RECENT_BLOCKS, type Stretch } from './block-search';
import { locate, type Location } from './locate';
import { askById, type IndexAnswer, type PendingTransaction } from './mempool';
import { parseOutpoint } from './outpoints';
import { type Replacement, replacementsOf } from './replacements';
import { unspentAmong } from './unspent';

/** A search starts some blocks `before` the last one's end, and covers `atOnce` more. A replacement takes whole blocks. */
const BLOCKS = { id: { before: RECENT_BLOCKS - 1, atOnce: 2016 }, replacement: { before: 12, atOnce: 288 } };
/** With more inputs than this for each block that is left to search, reading the blocks is cheaper than asking for each. */
const INPUTS_PER_BLOCK = 5;

/** All that is known of one query so far. */
interface Search {
  query: TransactionQuery;
  answer: IndexAnswer;
  inputs: Outpoint[];
  /** The inputs that the chain is not known to have unspent. */
  doubtful: Outpoint[];
  /** Whether the node was asked for each input. */
  isChecked?: boolean;
  /** Set if this look-up has learnt of ancestors, or that there are none. */
  ancestors?: Ancestor[];
  location?: Location;
  replacement?: Replacement;
}

/** Answers one batch of look-ups from one node. */
export async function lookUpOnBitcoin(
  node: BitcoinNode,
  queries: TransactionQuery[],
  call: Call,
  scannedHeight: number | null,
): Promise<LookUpResult[]> {
  const tip = await node.head(call);
  if (tip.height < (scannedHeight ?? 0)) throw new BehindError(tip.height, scannedHeight ?? 0);
  return new LookUp(node, tip, call).run(queries);
}

class LookUp {
  constructor(
    private readonly node: BitcoinNode,
    private readonly tip: NodeTip,
    private readonly call: Call,
  ) {}

  async run(queries: TransactionQuery[]): Promise<LookUpResult[]> {
    const { node, tip, call } = this;
    const answers = await askById(
      node,
      queries.map(({ txHash }) => txHash),
      call,
    );
    const searches = queries.map((query, index): Search => {
      const inputs = (query.inputs ?? []).map(parseOutpoint);
      return { query, answer: answers[index] as IndexAnswer, inputs, doubtful: inputs };
    });
    await this.checkInputs(searches.filter(({ answer }) => answer.kind === 'unknown'));
    await this.locate(searches);
    for (const each of searches) each.ancestors = await this.newAncestorsOf(each);

    const unseen = searches.filter(({ location }) => location?.kind === 'unseen');
    await this.findReplacements(unseen.filter(({ inputs }) => inputs.length > 0));
    // What was mined since the tip was read is neither in the mempool nor in the blocks that were searched.
    const hasMoved = unseen.length > 0 && (await node.head(call)).hash !== tip.hash;
    return searches.map((each) => this.decide(each, hasMoved));
  }

  private async checkInputs(searches: Search[]): Promise<void> {
    const { node, tip, call } = this;
    const worthAsking = searches.filter(
      ({ query, inputs }) => inputs.length <= INPUTS_PER_BLOCK * (tip.height - this.since(query) + 1),
    );
    const asked = worthAsking.flatMap(({ inputs }) => inputs);
    const unspent = await unspentAmong(node, tip, asked, call);
    for (const each of worthAsking) {
      each.doubtful = each.inputs.filter((input) => !unspent.has(input));
      each.isChecked = true;
    }
  }

  private async locate(searches: Search[]): Promise<void> {
    const sought = searches.map(({ query, answer, inputs, doubtful }) => ({
      txid: query.txHash,
      // One unspent input shows what an index would, unless a caller has typed it.
      answer: query.isKnown && doubtful.length < inputs.length ? UNMINED : answer,
      // If the node has pruned the block at which the watch began, it cannot say that the transaction is in none since.
      likelyHeights: [query.block?.height ?? [], query.sinceHeight ?? []].flat(),
      ...this.stretchOf(query, BLOCKS.id),
    }));
    const locations = await locate(this.node, this.tip, sought, this.call);
    for (const [index, each] of searches.entries()) each.location = locations[index];
  }

  /** A node that has the transaction has all of its ancestors, so it is asked once. Until then, more may turn up. */
  private async newAncestorsOf(search: Search): Promise<Ancestor[] | undefined> {
    const { node, call } = this;
    const { query, location, inputs, doubtful, isChecked } = search;
    // Inputs that are mistyped, or that one endpoint has wrong, have the ancestors of some other transaction.
    if (!query.isKnown) return undefined;
    if (location?.kind === 'pending')
      return query.ancestors ? undefined : pendingAncestorsOf(node, inputs, [], call);
    if (location?.kind !== 'unseen' || !isChecked) return undefined;
    const known = query.ancestors ?? [];
    const more = await pendingAncestorsOf(node, doubtful, known, call);
    return more.length > 0 ? [...known, ...more] : undefined;
  }

  private async findReplacements(searches: Search[]): Promise<void> {
    const gone = searches.map(({ query, inputs, doubtful, ancestors = query.ancestors ?? [] }) =>
      doubtful.length > 0
        ? { inputs, ancestors, ...this.stretchOf(query, BLOCKS.replacement) }
        : { inputs, ancestors: [], lowest: Infinity, highest: this.tip.height },
    );
    const replacements = await replacementsOf(this.node, this.tip, gone, this.call);
    for (const [index, each] of searches.entries()) each.replacement = replacements[index];
  }

  private decide(search: Search, hasMoved: boolean): LookUpResult {
    const { query, location, replacement, ancestors } = search;
    const mined = [location, replacement].find((each) => each?.kind === 'mined');
    if (mined) return this.decideMined(query, mined);
    // A node that has not reached the block where the transaction was seen cannot take it out of that block.
    if (!location || (query.block?.height ?? 0) > this.tip.height) return INCONCLUSIVE;

    const finalHeight = Math.max(0, this.node.finalHeightAt(this.tip.height));
    const absent = { kind: 'absent', sent: null, ...(ancestors && { ancestors }) } as const;
    if (location.kind === 'pending')
      return {
        ...absent,
        sent: sentOf(query, location.transaction),
        isWaiting: true,
        searchedTo: finalHeight,
      };
    if (location.kind !== 'unseen' || location.isLikelyPruned || replacement?.kind === 'unknown' || hasMoved)
      return INCONCLUSIVE;
    if (typeof query.sinceHeight !== 'number') return absent;
    // Blocks that are pruned may have a replacement, which another endpoint can still find.
    if (search.doubtful.length > 0 && query.sinceHeight < this.tip.oldestKept) return INCONCLUSIVE;

    const reached = Math.min(location.searchedTo, this.replacementsSearchedTo(search));
    const isWaiting = reached < this.tip.height || (replacement?.kind === 'none' && replacement.isWaiting);
    return { ...absent, isWaiting, searchedTo: Math.min(reached, finalHeight) };
  }

  private decideMined(query: TransactionQuery, mined: Mined & { ancestor?: Ancestor }): LookUpResult {
    const { block, transaction, ancestor } = mined;
    const { height, hash } = block;
    const final = isFinal(mined, this.node, this.tip.height);
    if (transaction.txid === query.txHash)
      return { kind: 'mined', blockHeight: height, blockHash: hash, final, sent: sentOf(query, transaction) };
    const through = ancestor && { through: ancestor.inputs };
    return { kind: 'displaced', by: transaction.txid, block: { height, hash }, final, ...through };
  }

  private replacementsSearchedTo({ query, doubtful }: Search): number {
    return doubtful.length > 0 ? this.stretchOf(query, BLOCKS.replacement).highest : this.tip.height;
  }

  /** A search that starts in pruned blocks can never go on, so it takes the newest ones. */
  private stretchOf(query: TransactionQuery, { before, atOnce }: typeof BLOCKS.id): Stretch {
    const { height: head, oldestKept } = this.tip;
    const since = this.since(query);
    if (since < oldestKept) return { lowest: head - atOnce, highest: head };
    const end = since + atOnce;
    return { lowest: since - before, highest: end < this.node.finalHeightAt(head) ? end : head };
  }

  private since({ sinceHeight }: TransactionQuery): number {
    return Math.min(sinceHeight ?? Infinity, this.tip.height);
  }
}

const UNMINED: IndexAnswer = { kind: 'unknown', isIndexed: true };

export function isFinal({ block, transaction }: Mined, node: BitcoinNode, head: number): boolean {
  const isMature = !isReward(transaction) || head - block.height + 1 >= REWARD_CONFIRMATIONS;
  return isMature && block.height <= node.finalHeightAt(head);
}

function sentOf({ isKnown }: TransactionQuery, transaction: PendingTransaction): Sent | null {
  return isKnown ? null : { from: null, nonce: null, request: requestOf(transaction) };
}
