import { type BlockRef, groupBy } from '../../../domain';
import type { Call } from '../../adapter';
import { BehindError, PrunedError } from '../../provider-error';
import type { Inquiry, Question, Testimonies, Testimony, Witness } from '../../witness/witnesses';
import type { BitcoinNode } from '../node/bitcoin-node';
import { fundersOf } from './block';
import { coinAmong, movementsOf } from './entries';

type Depth = 'glance' | 'proof';

/** Answers from the node's own copy of the block. A glance may use the one that it has sent before. */
export class BitcoinWitness implements Witness {
  constructor(private readonly node: BitcoinNode) {}

  glance(inquiry: Inquiry, call: Call): Promise<Testimonies> {
    return this.answer(inquiry, 'glance', call);
  }

  prove(inquiry: Inquiry, call: Call): Promise<Testimonies> {
    return this.answer(inquiry, 'proof', call);
  }

  async finalHeight(call: Call): Promise<number> {
    return this.node.finalHeightAt(await this.headHeight(call));
  }

  async headHeight(call: Call): Promise<number> {
    return (await this.node.head(call)).height;
  }

  private async answer(inquiry: Inquiry, depth: Depth, call: Call): Promise<Testimonies> {
    const answers = new Map<Question, Testimony>();
    const byBlock = groupBy(
      inquiry.questions,
      ({ blockHeight, blockHash }) => `${blockHeight} ${String(blockHash)}`,
    );
    for (const questions of byBlock.values()) {
      try {
        const testify = await this.onBlock(questions[0] as Question, inquiry, depth, call);
        for (const question of questions) answers.set(question, testify(question));
      } catch (error) {
        // An endpoint that lags by a block keeps its say on those before. A proof asks about one block at a time.
        const hasNoSay = error instanceof PrunedError || (error instanceof BehindError && depth === 'glance');
        if (!hasNoSay) throw error;
      }
    }
    return inquiry.questions.map((question) => answers.get(question) ?? null);
  }

  private async onBlock(
    { blockHeight, blockHash }: Question,
    { assets, anchor, mayBeWatched }: Inquiry,
    depth: Depth,
    call: Call,
  ): Promise<(question: Question) => Testimony> {
    const { node } = this;
    const denial: Testimony = {
      entries: [],
      assetIds: assets.map(({ id }) => id),
      isTraced: true,
      succeeded: false,
      initiator: null,
      weight: depth,
    };

    const own = await node.blockAt(blockHeight, call);
    if (own.hash !== blockHash) {
      const isOnOurChain = await this.isOnOurChain(own, anchor, call);
      return () => (isOnOurChain ? denial : { ...denial, weight: 'other-fork' });
    }

    const block = await (depth === 'glance' ? node.blocks.get(own, call) : node.blocks.fetch(own, call));
    const transactions = new Map(block.transactions.map((each) => [each.txid, each]));
    const scope = { asset: coinAmong(assets), isWanted: mayBeWatched };
    return ({ txHash }) => {
      const transaction = transactions.get(txHash);
      if (!transaction) return denial;
      const { entries } = movementsOf(transaction, block, scope);
      return { ...denial, entries, succeeded: true, funders: fundersOf(transaction) };
    };
  }

  /** Another block at a transfer's height proves something only on the chain that we follow. */
  private async isOnOurChain(own: BlockRef, anchor: BlockRef | null, call: Call): Promise<boolean> {
    const { node } = this;
    if (anchor && (await node.holds(anchor, call)) && (await node.holds(own, call))) return true;
    // One that is stuck on a dead fork merely lags: its own block there never becomes final.
    const finalHeight = await this.finalHeight(call);
    if (finalHeight < own.height) throw new BehindError(finalHeight, own.height);
    return false;
  }
}
