import type { Reply } from '../../../tools/devkit/http-server';
import type { Faults, Random } from '../random';

/** The faults of one endpoint behind a load balancer. The seed picks how bad each is. */
export class BadHabits {
  private readonly rates = new Map<string, number>();
  private readonly lasting = new Map<string, boolean>();

  constructor(
    private readonly seeded: (name: string) => Random,
    private readonly faults: Faults,
    readonly random = seeded('requests'),
  ) {}

  /** A fault that comes and goes. The endpoint has it never, seldom, or at the highest rate. */
  strikes(name: string, highestRate: number, random = this.random): boolean {
    if (!this.rates.has(name)) this.rates.set(name, this.seeded(name).pick([0, 1 / 3, 1]) * highestRate);
    return this.faults.fires(name, random, this.rates.get(name)!);
  }

  /** Like `strikes`, for a fault that meets the same block every time. */
  strikesBlock(name: string, highestRate: number, height: number): boolean {
    return this.strikes(name, highestRate, this.seeded(`${name} ${height}`));
  }

  /** A fault that this share of endpoints has for as long as faults go on. */
  has(name: string, share: number): boolean {
    if (!this.lasting.has(name)) this.lasting.set(name, this.seeded(name).chance(share));
    return this.faults.enabled && this.lasting.get(name)!;
  }

  /** Counts that a lasting fault has met a call. */
  count(name: string): void {
    this.faults.fires(name, this.random, 1);
  }

  /** The chain as the backend has it that answers the next request. */
  backend<Block>(blocks: Block[], deadForks: Block[][] = []): Block[] {
    if (deadForks.length > 0 && this.strikes('backend on a dead fork', 0.05)) return deadForks.at(-1)!;
    return this.strikes('lagging backend', 0.1) ? blocks.slice(0, -this.random.between(1, 8)) : blocks;
  }

  /** What a request gets in place of its answer, if it fails. */
  failure(): Reply | undefined {
    if (this.strikes('node error', 0.03))
      return this.random.pick([{ status: 503 }, { body: '<html>' }, 'reset'] as const);
    return this.strikes('429', 0.01) ? { status: 429 } : undefined;
  }
}
