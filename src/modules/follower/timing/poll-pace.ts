/** A chain is steady once this many gaps between its blocks in a row were alike. */
const STEADY_GAPS = 6;
/** How much sooner or later than usual a steady chain's block may come. Ethereum's vary by about this much. */
const JITTER = 0.25;
/** A poll starts early by the time that the last read took, up to this share of the interval. */
const MAX_LEAD_SHARE = 0.1;
const MAX_WAIT_MS = 30_000;
/** A chain is at rest after this many polls in a row with no new block. */
const POLLS_UNTIL_REST = 8;

/**
 * Says when to ask a chain for its head. No block waits longer than the interval to be noticed, but a steady chain is
 * not asked while its next block cannot be there yet. All times are milliseconds on our own clock.
 */
export class PollPace {
  private head = -1;
  private polledAt = -Infinity;
  /** The head appeared between these two times. */
  private arrival = { after: -Infinity, by: -Infinity };
  private gapsMs: number[] = [];
  private leadMs = 0;
  private emptyPolls = 0;

  constructor(private readonly intervalMs: number) {}

  get nextPollAt(): number {
    const nextBlockAfter = Math.min(this.nextBlockAfter, this.polledAt + MAX_WAIT_MS);
    return nextBlockAfter + this.intervalMs - this.leadMs;
  }

  get isAtRest(): boolean {
    return this.emptyPolls >= POLLS_UNTIL_REST;
  }

  /** Notes a poll that began at `startedAt`. A poll that failed has no head. */
  polled(startedAt: number, head?: number): void {
    const [after, wasOnTime] = [this.nextBlockAfter, startedAt <= this.nextPollAt + this.intervalMs];
    this.polledAt = startedAt;
    if (head === undefined) return;
    this.emptyPolls = head === this.head ? this.emptyPolls + 1 : 0;
    if (head === this.head) return;
    // After a break, as while another replica had the chain, it is not known when the block came.
    const by = wasOnTime ? startedAt : -Infinity;
    if (wasOnTime && head !== this.head + 1) this.gapsMs = [];
    else if (wasOnTime && this.arrival.by > -Infinity)
      this.gapsMs = [...this.gapsMs, by - this.arrival.by].slice(-STEADY_GAPS);
    this.head = head;
    this.arrival = { after: wasOnTime ? after : -Infinity, by };
  }

  read(tookMs: number): void {
    this.leadMs = Math.min(tookMs, this.intervalMs * MAX_LEAD_SHARE);
  }

  private get nextBlockAfter(): number {
    return Math.max(this.polledAt, this.arrival.after + this.shortestGapMs);
  }

  /** Zero unless the chain is steady. A gap is measured only to within an interval. */
  private get shortestGapMs(): number {
    const { gapsMs, intervalMs } = this;
    if (gapsMs.length < STEADY_GAPS) return 0;
    const meanMs = gapsMs.reduce((sum, gapMs) => sum + gapMs) / STEADY_GAPS;
    const isSteady = gapsMs.every((gapMs) => Math.abs(gapMs - meanMs) <= meanMs * JITTER + intervalMs);
    return isSteady ? meanMs * (1 - JITTER) : 0;
  }
}
