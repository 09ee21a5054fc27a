import { type BlockRef, groupBy } from '../../domain';
import type { Call } from '../call';
import {
  type Checker,
  type CheckRequest,
  denialOf,
  type EndpointAnswer,
  type EndpointAnswers,
  type Question,
} from '../checking/checkers';
import { BehindError, PrunedError } from '../provider-error';
import type { BlockNode } from './block-reader';

export type Depth = 'quick' | 'full';

/** What one block shows of a transaction, or undefined if it lacks it. */
export type ShownInBlock = (txHash: string) => Partial<EndpointAnswer> | undefined;

/** For a chain that can fork, and whose nodes are asked for whole blocks. A quick check may use a block that was sent before. */
export abstract class BlockChecker<N extends BlockNode> implements Checker {
  constructor(protected readonly node: N) {}

  abstract finalHeight(call: Call): Promise<number>;
  /** The node's own block at the height of this one. */
  protected abstract ownBlock(listed: BlockRef, depth: Depth, call: Call): Promise<BlockRef>;
  protected abstract open(
    block: BlockRef,
    request: CheckRequest,
    depth: Depth,
    call: Call,
  ): Promise<ShownInBlock>;

  async headHeight(call: Call): Promise<number> {
    return (await this.node.head(call)).height;
  }

  quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    return this.answer(request, 'quick', call);
  }

  fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    return this.answer(request, 'full', call);
  }

  private async answer(request: CheckRequest, depth: Depth, call: Call): Promise<EndpointAnswers> {
    const answers = new Map<Question, EndpointAnswer>();
    const byBlock = groupBy(
      request.questions,
      ({ blockHeight, blockHash }) => `${blockHeight} ${String(blockHash)}`,
    );
    for (const questions of byBlock.values()) {
      try {
        const show = await this.onBlock(questions[0] as Question, request, depth, call);
        for (const question of questions)
          answers.set(question, { ...denialOf(request.assets, depth), ...show(question.txHash) });
      } catch (error) {
        // In a quick check, keep the answers about the blocks that a lagging endpoint has. A full check is about one block only.
        const hasNoSay = error instanceof PrunedError || (error instanceof BehindError && depth === 'quick');
        if (!hasNoSay) throw error;
      }
    }
    return request.questions.map((question) => answers.get(question) ?? null);
  }

  private async onBlock(
    { blockHeight, blockHash }: Question,
    request: CheckRequest,
    depth: Depth,
    call: Call,
  ): Promise<ShownInBlock> {
    const own = await this.ownBlock({ height: blockHeight, hash: String(blockHash) }, depth, call);
    if (own.hash === blockHash) return this.open(own, request, depth, call);
    const isOnOurChain = await this.isOnOurChain(own, request.anchor, call);
    return () => (isOnOurChain ? undefined : { weight: 'other-fork' });
  }

  /** Another block at a transfer's height proves something only on the chain that we follow. */
  private async isOnOurChain(own: BlockRef, anchor: BlockRef | null, call: Call): Promise<boolean> {
    if (anchor && (await this.node.hasBlock(anchor, call)) && (await this.node.hasBlock(own, call)))
      return true;
    // Count the other block only once it is final. A node that is stuck on a dead fork never gets that far.
    const finalHeight = await this.finalHeight(call);
    if (finalHeight < own.height) throw new BehindError(finalHeight, own.height);
    return false;
  }
}
