const MAX_BATCH = 50;

/** How long a smaller size is kept. A batch may have failed by chance, and a throttle is mostly about the rate. */
const KEPT_FOR_MS = { refusal: 5 * 60_000, throttle: 10_000 };

type Reason = keyof typeof KEPT_FOR_MS;

/** How many calls one endpoint takes in a batch, learned from the batches that failed. */
export class BatchSize {
  private readonly limits = new Map<Reason, { size: number; until: number }>();

  get current(): number {
    const inForce = [...this.limits.values()].filter(({ until }) => Date.now() < until);
    return Math.min(MAX_BATCH, ...inForce.map(({ size }) => size));
  }

  limit(size: number, reason: Reason): void {
    this.limits.set(reason, { size, until: Date.now() + KEPT_FOR_MS[reason] });
  }
}
