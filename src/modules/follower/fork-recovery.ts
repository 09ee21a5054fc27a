import { type BlockRef, type Cursor, toBlockRef } from '../../domain';
import type { ForkReader } from '../../providers';
import type { Ledger } from '../ledger';
import { findFork } from './find-fork';
import type { FollowerCommits } from './commits/follower-commits';
import type { Poll } from './poll';
import type { PollReader } from './poll-reader';

/** Takes a chain back to where it forked, or halts it if that cannot be told. */
export class ForkRecovery {
  constructor(
    private readonly poll: Poll,
    private readonly reader: PollReader,
    private readonly forks: ForkReader,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,
  ) {}

  /** Goes back to the highest kept block that the node still has. False if that is the scanned block: there was no fork. */
  async run(
    head: BlockRef,
    { scanned, confirmed }: { scanned: Cursor; confirmed: Cursor },
  ): Promise<boolean> {
    const { chain } = this.poll;
    const { ancestor, lowestReplaced } = await findFork(
      scanned.height,
      (height, limit) => this.commits.keptBelow(chain.id, height, limit),
      (heights) => this.reader.blocksAt(heights, head),
    );
    if (ancestor?.height === scanned.height) return false;
    // Confirmed transfers may have been credited, so ask the other endpoints before reverting them or halting.
    const confirmedBlock = toBlockRef(confirmed);
    if (confirmedBlock && (ancestor?.height ?? -1) < confirmed.height)
      await this.forks.assertReplaced(confirmedBlock, this.reader.call);
    if (!ancestor) return this.halt('below every block hash that we keep');
    // Going back further than the fork would announce transfers from before their address was registered.
    const isInexact = lowestReplaced > ancestor.height + 1 && ancestor.height < confirmed.height;
    if (isInexact && (await this.commits.wouldLowerFromBlocks(chain, ancestor.height)))
      return this.halt(
        `between blocks ${ancestor.height + 1} and ${lowestReplaced}, where we keep no hashes`,
      );
    const heights = await this.ledger.liveHeights(chain, {
      fromBlock: ancestor.height + 1,
      toBlock: head.height,
    });
    await this.commits.rewind(this.poll, ancestor, await this.reader.blocksAt(heights, head));
    return true;
  }

  private async halt(where: string): Promise<true> {
    await this.commits.halt(this.poll, `The chain forked ${where}. Find the fork, and resume from there.`);
    return true;
  }
}
