import { hash } from 'node:crypto';

/** A seeded stream of choices. Each part of the simulation has its own, so that timing in one does not shift another. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to 1. */
  next(): number {
    return hash('sha256', `${this.seed} ${this.draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  /** Both ends are included. */
  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }
}

export const DEEP_REORG = 'reorg deeper than finality';
export const REORG_BACK = 'reorg back to an earlier fork';

/** Decides which faults fire, and counts them. */
export class Faults {
  enabled = true;
  readonly fired: Record<string, number> = {};
  private readonly excepted = new Set<string>();

  constructor(private readonly only = /./) {}

  except(...names: string[]): void {
    for (const name of names) this.excepted.add(name);
  }

  allow(...names: string[]): void {
    for (const name of names) this.excepted.delete(name);
  }

  /** The depth that a reorg may have, which is less than it wants while deep ones are excepted. */
  depthOfReorg(wanted: number, finality: number): number {
    return this.excepted.has(DEEP_REORG) ? Math.min(wanted, finality - 1) : wanted;
  }

  fires(name: string, random: Random, probability: number): boolean {
    const isAllowed = this.enabled && this.only.test(name) && !this.excepted.has(name);
    const fires = isAllowed && random.chance(probability);
    if (fires) this.fired[name] = (this.fired[name] ?? 0) + 1;
    return fires;
  }
}

/** What a seed gives each part of the simulation. */
export interface World {
  faults: Faults;
  stream: (name: string) => Random;
}

/** A world that meets no faults but a script's. */
export function calmWorld(): World {
  return worldOf(1, new Faults(/^$/));
}

export function worldOf(seed: number, faults: Faults): World {
  return { faults, stream: (name) => new Random(`${seed} ${name}`) };
}
