import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import { BlockWitness, type Depth, type ShownInBlock } from '../../witness/block-witness';
import type { Inquiry, Question } from '../../witness/witnesses';
import type { TronNode } from '../node/tron-node';
import { addressOf } from '../tron-spelling';
import { Movements } from './movements';

export class TronWitness extends BlockWitness {
  constructor(private readonly node: TronNode) {
    super();
  }

  async finalHeight(call: Call): Promise<number> {
    return (await this.node.solid(call)).height;
  }

  async headHeight(call: Call): Promise<number> {
    return (await this.node.head(call)).height;
  }

  protected async ownBlock(
    { blockHeight, blockHash }: Question,
    depth: Depth,
    call: Call,
  ): Promise<BlockRef> {
    const kept =
      depth === 'glance' && this.node.blocks.peek({ height: blockHeight, hash: String(blockHash) });
    return kept || this.node.headers.at(blockHeight, call);
  }

  protected holds(block: BlockRef, call: Call): Promise<boolean> {
    return this.node.headers.holds(block, call);
  }

  protected async open(ref: BlockRef, inquiry: Inquiry, depth: Depth, call: Call): Promise<ShownInBlock> {
    const { blocks, internal, chain } = this.node;
    const block = (depth === 'glance' && blocks.peek(ref)) || (await blocks.fetch(ref, call));
    const transactions = new Map(block.transactions.map((each) => [each.id, each]));
    const isTraced = chain.traces && internal.areShownIn(block.transactions);
    const movements = new Movements(inquiry.assets, isTraced, inquiry.mayBeWatched);
    return (txHash) => {
      const transaction = transactions.get(txHash);
      if (!transaction) return undefined;
      const { failure, sender } = transaction;
      return {
        entries: movements.entries(transaction, block),
        isTraced: isTraced || failure !== null,
        succeeded: failure === null,
        initiator: sender && addressOf(sender),
      };
    };
  }
}
