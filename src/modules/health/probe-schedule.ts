/** While nothing changes, probes come ever more seldom, down to one in this many intervals. */
const MAX_INTERVALS_APART = 32;

/** Says when a chain that no readiness depends on is probed. Each probe is paid for, on every replica. */
export class ProbeSchedule {
  private situation: string | undefined;
  private intervalsApart = 1;
  private intervalsLeft = 0;

  /** Call once an interval. A change of `situation` makes probes frequent again. `isOutdated` asks for one probe now. */
  isDue(situation: string, isOutdated: boolean): boolean {
    if (situation !== this.situation)
      [this.situation, this.intervalsApart, this.intervalsLeft] = [situation, 1, 0];
    if (--this.intervalsLeft > 0) return isOutdated;
    this.intervalsLeft = this.intervalsApart;
    this.intervalsApart = Math.min(2 * this.intervalsApart, MAX_INTERVALS_APART);
    return true;
  }
}
