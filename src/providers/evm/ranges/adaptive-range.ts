import { Regrowth } from '../../reading/regrowth';

/** Safely below the 10,000 at which most providers refuse. A wider page would only cost memory. */
const ENOUGH_LOGS = 8000;
/** Filtered pages are read several at once, and their entries for us stay in memory until the commit. */
const ENOUGH_KEPT_LOGS = 3000;
const MAX_DENSE_BLOCKS = 256;

/**
 * How many blocks to ask one endpoint for. Providers word and number their refusals in dozens of ways, and change
 * them, so none is parsed: any refusal halves the range, and success doubles it again, up to what the density of logs allows.
 */
export class AdaptiveRange {
  private readonly regrowth = new Regrowth();
  private fitting = Infinity;

  constructor(
    private blocks: number,
    private readonly maxBlocks: number,
  ) {}

  get size(): number {
    return this.blocks;
  }

  /** Whether the last answer had so many logs to a block that pages are short, and nearly sure to have one at their end. */
  get isDense(): boolean {
    return Math.max(this.fitting, this.blocks) <= MAX_DENSE_BLOCKS;
  }

  refused(blocks: number, tookMs: number): void {
    this.blocks = Math.max(1, Math.floor(blocks / 2));
    this.regrowth.refused(tookMs);
  }

  /** `kept` counts the logs that were left after filtering, if the page was filtered. */
  answered(blocks: number, logs: number, kept = 0): void {
    const fullness = Math.max(Math.max(1, logs) / ENOUGH_LOGS, kept / ENOUGH_KEPT_LOGS);
    const fitting = Math.max(1, Math.floor(blocks / fullness));
    this.fitting = fitting;
    if (fitting < Math.min(blocks, this.blocks)) this.blocks = fitting;
    else if (blocks >= this.blocks && this.regrowth.answered())
      this.blocks = Math.min(this.blocks * 2, fitting, this.maxBlocks);
  }
}
