import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { CheckRequest } from '../../checking/checkers';
import { BlockChecker, type Depth, type ShownInBlock } from '../../whole-blocks/block-checker';
import type { TronNode } from '../node/tron-node';
import { addressOf } from '../tron-spelling';
import { Movements } from './movements';

export class TronChecker extends BlockChecker<TronNode> {
  async finalHeight(call: Call): Promise<number> {
    return (await this.node.solid(call)).height;
  }

  protected async ownBlock(listed: BlockRef, depth: Depth, call: Call): Promise<BlockRef> {
    return (
      (depth === 'quick' && this.node.blocks.kept.peek(listed)) || this.node.headers.at(listed.height, call)
    );
  }

  protected async open(
    ref: BlockRef,
    request: CheckRequest,
    depth: Depth,
    call: Call,
  ): Promise<ShownInBlock> {
    const { blocks, internal, chain } = this.node;
    const block = (depth === 'quick' && blocks.kept.peek(ref)) || (await blocks.fetch(ref, call));
    const transactions = new Map(block.transactions.map((each) => [each.id, each]));
    const isTraced = chain.traces && internal.areShownIn(block.transactions);
    const movements = new Movements(request.assets, isTraced, request.mayBeRegistered);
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
