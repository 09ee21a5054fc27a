import {
  ModelChain,
  type ModelBlock,
  type ModelPayment,
  type ModelTransaction,
} from '../support/model-chain';
import type { Pool } from './payouts/pool';
import type { Faults, Random } from './random';

/** Where a node says `finalized`, no fork goes as deep as that. */
export const FINALIZED_DEPTH = 48;

function addressOf(kind: string, index: number): string {
  return `0x${kind}${String(index).padStart(38, '0')}`;
}

export const CUSTOMERS = Array.from({ length: 12 }, (_, index) => addressOf('cc', index));
const PARTIES = [...CUSTOMERS, ...Array.from({ length: 6 }, (_, index) => addressOf('ee', index))];

/** What each party has from the start, which is more than it ever pays. */
export const ENDOWMENT = 10n ** 30n;

/** Mines payments among customers and strangers, and reorganises them. */
export class Traffic {
  readonly chain = new ModelChain();
  readonly deadForks: ModelBlock[][] = [];
  readonly customers = CUSTOMERS;
  /** The exchange's own transactions, which blocks take too. */
  pool: Pool<ModelTransaction> | undefined;
  private highest = 0;

  constructor(
    private readonly random: Random,
    private readonly faults: Faults,
    readonly assets: ('T' | 'ETH')[],
    private readonly hasFinalized: boolean,
    firstBlocks: number,
    private readonly senders: Random,
    /** Only on a network whose traces show undone calls. */
    private readonly undoing?: Random,
  ) {
    while (this.chain.height < firstBlocks) this.mine();
  }

  step(): void {
    const { chain, random, faults } = this;
    const floor = this.hasFinalized ? Math.max(1, this.highest - FINALIZED_DEPTH + 1) : 1;
    const reachable = this.deadForks.filter(
      (fork) => fork[floor]?.hash === chain.blocks[floor]?.hash && this.pool?.allows(fork) !== false,
    );
    if (reachable.length > 0 && faults.fires('reorg back to an earlier fork', random, 0.03)) {
      this.deadForks.push(chain.blocks);
      chain.blocks = random.pick(reachable);
    } else if (faults.fires('reorg', random, 0.08)) {
      const depth = Math.min(random.between(1, random.chance(0.7) ? 4 : chain.height), chain.height - floor);
      if (depth > 0) this.deadForks.push(chain.rewind(depth));
    }
    // A chain gives up a fork only for a longer one.
    do this.mine();
    while (chain.height <= this.highest);
    this.highest = chain.height;
  }

  private mine(): void {
    const { random, chain } = this;
    const included = new Set(chain.blocks.flatMap((block) => block.transactions));
    const orphans = (this.deadForks.at(-1) ?? [])
      .flatMap((block) => block.transactions)
      .filter((each) => !included.has(each) && !each.signed);
    const fresh = Array.from({ length: random.chance(0.35) ? 0 : random.between(1, 3) }, () =>
      this.transaction(),
    );
    chain.mine(...(this.pool?.forNextBlock() ?? []), ...fresh, ...orphans.filter(() => random.chance(0.2)));
  }

  private transaction(): ModelTransaction {
    const { random } = this;
    const payments = Array.from({ length: random.between(1, 3) }, () => ({
      asset: random.pick(this.assets),
      from: random.pick(PARTIES),
      to: random.pick(PARTIES),
      amount: random.chance(0.1)
        ? 0n
        : BigInt(random.between(1, 1_000_000)) * 10n ** BigInt(random.between(0, 20)),
    }));
    const { senders } = this;
    const sent = { by: senders.pick(PARTIES), fee: BigInt(senders.between(1, 1_000_000)) };
    return { ...this.chain.transaction(...payments), sent, undone: this.undoneCalls() };
  }

  /** A payment to a customer, who may be a forwarder that passes it on. */
  private undoneCalls(): ModelPayment[] {
    const { undoing: random } = this;
    if (!random || !this.faults.fires('undone call in traces', random, 0.1)) return [];
    const payment = {
      asset: 'ETH',
      from: addressOf('ba', 0),
      to: random.pick(CUSTOMERS),
      amount: 667n,
    } as const;
    return random.chance(0.5)
      ? [payment]
      : [payment, { ...payment, from: payment.to, to: addressOf('ba', 1) }];
  }
}
