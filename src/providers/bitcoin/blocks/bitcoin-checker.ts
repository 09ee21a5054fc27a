import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { CheckRequest } from '../../checking/checkers';
import { BlockChecker, type Depth, type ShownInBlock } from '../../whole-blocks/block-checker';
import type { BitcoinNode } from '../node/bitcoin-node';
import { fundersOf } from './block';
import { coinAmong, movementsOf } from './entries';

export class BitcoinChecker extends BlockChecker<BitcoinNode> {
  async finalHeight(call: Call): Promise<number> {
    return this.node.finalHeightAt(await this.headHeight(call));
  }

  protected ownBlock({ height }: BlockRef, _depth: Depth, call: Call): Promise<BlockRef> {
    return this.node.blockAt(height, call);
  }

  protected async open(
    ref: BlockRef,
    request: CheckRequest,
    depth: Depth,
    call: Call,
  ): Promise<ShownInBlock> {
    const block = await this.node.blocks[depth === 'quick' ? 'get' : 'fetch'](ref, call);
    const transactions = new Map(block.transactions.map((each) => [each.txid, each]));
    const scope = { asset: coinAmong(request.assets), isWanted: request.mayBeRegistered };
    return (txHash) => {
      const transaction = transactions.get(txHash);
      if (!transaction) return undefined;
      const { entries } = movementsOf(transaction, block, scope);
      const hasUnnamedFunder = transaction.inputs.some(({ address }) => address === null);
      return { entries, succeeded: true, funders: fundersOf(transaction), hasUnnamedFunder };
    };
  }
}
