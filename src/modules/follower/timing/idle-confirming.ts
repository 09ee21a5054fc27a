const POLLS_BETWEEN_ROUNDS = 30;
const MAX_MS_BETWEEN_ROUNDS = 60_000;

export interface Moment {
  atMs: number;
  head: number;
  isAtRest: boolean;
  /** How far the head may rise between two rounds. */
  maxBlocks: number;
}

/** Says when final blocks are read although no transfer waits for them. That is seldom, since a round costs as many calls for one block as for many. */
export class IdleConfirming {
  private readonly everyMs: number;
  private last: Moment | undefined;

  constructor(pollIntervalMs: number) {
    this.everyMs = Math.min(POLLS_BETWEEN_ROUNDS * pollIntervalMs, MAX_MS_BETWEEN_ROUNDS);
  }

  /** The highest block that a round should read now, if it is final. Undefined if none is due. */
  limit({ atMs, head, isAtRest, maxBlocks }: Moment): number | undefined {
    const { last } = this;
    const hasComeToRest = isAtRest && !(last?.isAtRest && last.head === head);
    if (!last || hasComeToRest || head >= last.head + maxBlocks) return head;
    // Newer blocks are left to the next round. By then an empty answer about them needs no proof, which costs calls.
    return atMs >= last.atMs + this.everyMs ? last.head : undefined;
  }

  done(moment: Moment): void {
    this.last = moment;
  }
}
