import { type Cursor, cursorsOf, toBlockRef } from '../../domain';
import { sleep } from '../../platform/jobs';
import { ForkError, orProviderError, type Tip } from '../../providers';
import type { FollowerCommits } from './commits/follower-commits';
import { FAR_BEHIND_BLOCKS, type Poll } from './poll';
import type { PollReader } from './poll-reader';

/** A poll that ends sooner than this is waited for, since the next one reads the same blocks. */
const MIN_WAIT_MS = 500;
/** From far behind, only this many of the newest blocks are read. */
const BLOCKS_AFTER_JUMP = 8;

/**
 * Announces new blocks' transfers as `SEEN` while a poll is busy with older ones. The lane moves no cursor, so a later
 * poll reads these blocks again, and all that were jumped over. That is why the lane may ignore any failure of the
 * provider.
 */
export class HeadLane {
  constructor(
    private readonly poll: Poll,
    private readonly reader: PollReader,
    private readonly commits: FollowerCommits,
  ) {}

  /** Runs until the poll has ended, and then finishes the read in hand. */
  async run(pollEnded: AbortSignal): Promise<void> {
    const { tip, timing, isFarBehind } = this.poll;
    if (isFarBehind) await orProviderError(this.readUpTo(tip, this.position()));
    else await sleep(MIN_WAIT_MS, pollEnded);
    for (;;) {
      await sleep(timing.pace.nextPollAt - performance.now(), pollEnded);
      if (pollEnded.aborted) return;
      timing.keptUp = false;
      const last = this.position();
      await orProviderError(this.reader.tip(last.height).then((newest) => this.readUpTo(newest, last)));
    }
  }

  private async readUpTo(tip: Tip, last: Cursor): Promise<void> {
    const { poll } = this;
    const { revision } = poll.chain;
    const from =
      tip.head - last.height > FAR_BEHIND_BLOCKS ? tip.head - BLOCKS_AFTER_JUMP + 1 : last.height + 1;
    try {
      for await (const page of this.reader.headPages(from, tip, toBlockRef(last))) {
        await this.commits.storeAhead(poll, tip, page);
        const end = toBlockRef({ height: page.to, hash: page.toHash });
        if (end) poll.timing.headLane = { ...end, revision };
        poll.newestHead = Math.max(poll.newestHead, page.to);
      }
    } catch (error) {
      // Reading from further down reverts what has left the chain. A fork below the scanned block is the poll's to mend.
      const { scanned } = cursorsOf(poll.chain);
      if (!(error instanceof ForkError) || last.height <= scanned.height) throw error;
      await this.readUpTo(tip, scanned);
    }
  }

  /** The highest block that either lane has read, or that the poll is reading now. */
  private position(): Cursor {
    const { chain, tip, timing, isScanning } = this.poll;
    const ofPoll = isScanning ? { height: tip.head, hash: tip.headHash } : cursorsOf(chain).scanned;
    const own = timing.headLane;
    return own?.revision === chain.revision && own.height > ofPoll.height ? own : ofPoll;
  }
}
