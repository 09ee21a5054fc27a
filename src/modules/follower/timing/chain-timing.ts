import type { Tip } from '../../../providers';
import { IdleConfirming } from './idle-confirming';
import { PollPace } from './poll-pace';

/** What this replica remembers of a chain from one poll to the next. If it is lost, the next polls only make more calls. */
export class ChainTiming {
  readonly pace: PollPace;
  readonly idleConfirming: IdleConfirming;
  /** Whether the last poll reached its tip before the next was due. */
  keptUp = false;
  /** The head at which finality was last looked at for waiting transfers. */
  checkedHead = -1;
  /** How far the head lane has read, and under which revision of the chain. */
  headLane: { height: number; hash: string; revision: number } | undefined;

  constructor(pollIntervalMs: number) {
    this.pace = new PollPace(pollIntervalMs);
    this.idleConfirming = new IdleConfirming(pollIntervalMs);
  }

  async tip(read: () => Promise<Tip>): Promise<Tip> {
    const startedAt = performance.now();
    let tip: Tip | undefined;
    try {
      return (tip = await read());
    } finally {
      this.pace.polled(startedAt, tip?.head);
    }
  }
}
