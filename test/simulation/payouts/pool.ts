import type { Random } from '../random';
import type { Signed } from './wallet';

type Fork<Transaction> = { transactions: Transaction[] }[];

export interface Host<Transaction> {
  chain: { blocks: Fork<Transaction> };
  deadForks: Fork<Transaction>[];
  finality: number;
  mine(transactions: Transaction[]): unknown;
}

export function areRivals(one: Signed, other: Signed): boolean {
  return one !== other && one.spends.some((name) => other.spends.includes(name));
}

/**
 * All that the wallet has sent, and what became of it. A miner may take any of several rivals, whatever their fees. A reorg
 * deeper than `finality` may move a final transaction, and never puts a rival in its place: no refusal could be safe then.
 */
export class Pool<Transaction> {
  private readonly sent = new Map<Transaction, Signed<Transaction>>();
  /** The chain's height when each was sent. A new fork takes it only above that, as under a lock time. */
  private readonly sentAt = new Map<Signed, number>();

  constructor(
    private readonly host: Host<Transaction>,
    private readonly random: Random,
  ) {}

  get finality(): number {
    return this.host.finality;
  }

  add(signed: Signed<Transaction>): void {
    this.sent.set(signed.transaction, signed);
    this.sentAt.set(signed, this.host.chain.blocks.length - 1);
  }

  /** Those in the chain as it is now. */
  mined(): Signed[] {
    return this.within(this.host.chain.blocks);
  }

  /** Those that have been final, on any fork. */
  final(): Signed[] {
    const { chain, deadForks } = this.host;
    return [...new Set([chain.blocks, ...deadForks].flatMap((fork) => this.finalWithin(fork)))];
  }

  /** Whether the transaction or one of its rivals is in the chain, or will be again. */
  isTaken(signed: Signed): boolean {
    return [...this.mined(), ...this.final()].some((each) => each === signed || areRivals(each, signed));
  }

  /** Whether the chain may go back to this fork. */
  allows(fork: Fork<Transaction>): boolean {
    const final = this.final();
    return !this.within(fork).some((signed) => final.some((each) => areRivals(each, signed)));
  }

  /** What the next block takes, where each transaction that it could take has these odds. */
  forNextBlock(odds = 0.4): Transaction[] {
    const [used, final] = [new Set(this.mined().flatMap(({ spends }) => spends)), this.final()];
    const isMinable = (signed: Signed) =>
      this.sentAt.get(signed)! < this.host.chain.blocks.length &&
      !signed.spends.some((name) => used.has(name)) &&
      (signed.follows === undefined || used.has(signed.follows)) &&
      !final.some((each) => areRivals(each, signed));
    const taken: Transaction[] = [];
    for (let left = [...this.sent.values()]; left.some(isMinable);) {
      const next = this.random.pick(left.filter(isMinable));
      left = left.filter((each) => each !== next);
      if (!this.random.chance(odds)) continue;
      taken.push(next.transaction);
      for (const name of next.spends) used.add(name);
    }
    return taken;
  }

  /** Mines all that can be mined, and makes it final. */
  drain(): void {
    const { host } = this;
    for (;;) {
      const taken = this.forNextBlock(1);
      if (taken.length === 0 && this.finalWithin(host.chain.blocks).length === this.mined().length) return;
      host.mine(taken);
    }
  }

  private finalWithin(fork: Fork<Transaction>): Signed[] {
    return this.within(fork.slice(0, Math.max(0, fork.length - this.host.finality + 1)));
  }

  private within(fork: Fork<Transaction>): Signed[] {
    return fork.flatMap(({ transactions }) => transactions.flatMap((each) => this.sent.get(each) ?? []));
  }
}
