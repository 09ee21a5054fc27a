/** A provider that refuses everything for this long has suspended us. For longer, the plan is used up, whatever the rate. */
const SUSPENSION_MS = { shortest: 5000, longest: 5 * 60_000 };
/** With no more calls than this in its last second, a process was suspended for what others did with its key. */
const FEW_CALLS = 3;
/** A first suspension may have been the provider's own trouble, so it leaves enough to follow most chains. */
const LOWEST_PER_SECOND = { first: 10, later: 2 };
/** A limit is kept for this many times what it cost. That grows each time that it is found to be still there. */
const KEPT_TIMES_COST = { first: 60, growth: 4 };
const DAY_MS = 24 * 3_600_000;

interface Limit {
  perSecond: number;
  timesCost: number;
  until: number;
}

/** Throttles with no answer between them. */
interface Outage {
  /** The first request that was refused. */
  first: { cost: number; sentAt: number; refusedAt: number };
  until: number;
}

/**
 * The rate at which one endpoint does not suspend us. Feeling for that limit as for any other would cost a suspension
 * each time, so it is kept well below, and for long.
 */
export class CostlyLimit {
  private settled: Limit | undefined;
  private outage: Outage | undefined;
  /** The requests of the last moments that were answered. */
  private readonly passes: { cost: number; sentAt: number }[] = [];

  get perSecond(): number {
    const limit = this.withOutage();
    return limit && performance.now() < limit.until ? limit.perSecond : Infinity;
  }

  passed(cost: number, sentAt: number): void {
    // An answer that was already under way does not end an outage, and counts towards the rate that earned it.
    if (this.outage && sentAt > this.outage.first.refusedAt) {
      this.settled = this.withOutage();
      this.outage = undefined;
    }
    while ((this.passes[0]?.sentAt ?? Infinity) < sentAt - 2000) this.passes.shift();
    this.passes.push({ cost, sentAt });
  }

  /** Where the provider names no wait, its refusals show how long the outage lasts. */
  throttled(cost: number, sentAt: number, waitMs = 0): void {
    const now = performance.now();
    this.outage ??= { first: { cost, sentAt, refusedAt: now }, until: now };
    this.outage.until = Math.max(this.outage.until, now + waitMs);
  }

  /** The limit, with what the present outage has taught so far. */
  private withOutage(): Limit | undefined {
    const { settled: before, outage } = this;
    if (!outage) return before;
    const { first, until } = outage;
    const costMs = until - first.refusedAt;
    if (costMs < SUSPENSION_MS.shortest || costMs > SUSPENSION_MS.longest) return before;
    const passed = this.passes.reduce(
      (calls, { cost, sentAt }) => (sentAt > first.sentAt - 1000 ? calls + cost : calls),
      0,
    );
    if (passed + first.cost <= FEW_CALLS) return before;

    const limit = (perSecond: number, timesCost: number): Limit => ({
      perSecond,
      timesCost,
      until: until + Math.min(costMs * timesCost, DAY_MS),
    });
    if (before && first.sentAt < before.until)
      return limit(Math.max(LOWEST_PER_SECOND.later, before.perSecond / 2), before.timesCost);
    // Under half, since twice the limit can pass in the second that spans two of the provider's own.
    const perSecond = Math.max(LOWEST_PER_SECOND.first, passed * 0.45);
    const isStillThere = before && first.sentAt < before.until + DAY_MS;
    return limit(perSecond, isStillThere ? before.timesCost * KEPT_TIMES_COST.growth : KEPT_TIMES_COST.first);
  }
}
