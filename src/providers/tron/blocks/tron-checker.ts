import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { CheckRequest } from '../../checking/checkers';
import { BlockChecker, type Depth, type ShownInBlock } from '../../whole-blocks/block-checker';
import type { Block } from '../node/receipts';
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
    const { internal, chain } = this.node;
    const block = await this.blockFor(ref, request, depth, call);
    const transactions = new Map(block.transactions.map((each) => [each.id, each]));
    const needsTrace = request.questions.some(
      ({ blockHash, listings }) =>
        blockHash === ref.hash && listings.some(({ movement }) => movement.needsTrace),
    );
    const isTraced =
      chain.traces &&
      (needsTrace ? !(await internal.mayBeMissingIn(block, call)) : internal.areShownIn(block));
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

  /** A kept block may be the very answer that listed a movement. So it is evidence only for what two endpoints have listed. */
  private async blockFor(
    ref: BlockRef,
    { questions }: CheckRequest,
    depth: Depth,
    call: Call,
  ): Promise<Block> {
    const { blocks } = this.node;
    const kept = depth === 'quick' && blocks.kept.peek(ref);
    if (!kept) return blocks.fetch(ref, call);
    const listedOnce = questions.filter(
      ({ blockHash, listings }) =>
        blockHash === ref.hash && listings.some(({ listedBy }) => listedBy.length < 2),
    );
    return blocks.refetched(kept, new Set(listedOnce.map(({ txHash }) => txHash)), call);
  }
}
