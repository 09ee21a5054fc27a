const MAX_BATCH = 50;

/** How long a smaller size is kept. A batch may have failed by chance, and a throttle is mostly about the rate. */
const KEPT_FOR_MS = {
  refusal: { first: 5 * 60_000, longest: 60 * 60_000 },
  throttle: { first: 10_000, longest: 10_000 },
};

type Reason = keyof typeof KEPT_FOR_MS;

/** How many calls one endpoint takes in a batch, learned from the batches that failed. */
export class BatchSize {
  private readonly limits = new Map<Reason, { size: number; keptMs: number; until: number }>();

  get current(): number {
    const inForce = [...this.limits.values()].filter(({ until }) => Date.now() < until);
    return Math.min(MAX_BATCH, ...inForce.map(({ size }) => size));
  }

  /** A limit that is met again soon after it was lifted is kept twice as long, since finding it may take timeouts. */
  limit(size: number, reason: Reason): void {
    const now = Date.now();
    const { first, longest } = KEPT_FOR_MS[reason];
    const last = this.limits.get(reason);
    let keptMs = first;
    if (last && now < last.until + longest)
      keptMs = now < last.until ? last.keptMs : Math.min(2 * last.keptMs, longest);
    this.limits.set(reason, { size, keptMs, until: now + keptMs });
  }
}
