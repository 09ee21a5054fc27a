import {
  ModelChain,
  type ModelBlock,
  type ModelPayment,
  type ModelTransaction,
} from '../support/model-chain';
import type { Pool } from './payouts/pool';
import { type Faults, type Random, REORG_BACK } from './random';

/** Where a node says `finalized`, no fork goes as deep as that. */
export const FINALIZED_DEPTH = 48;

function addressOf(kind: string, index: number): string {
  return `0x${kind}${String(index).padStart(38, '0')}`;
}

export const CUSTOMERS = Array.from({ length: 12 }, (_, index) => addressOf('cc', index));
export const [TREASURY, GAS_WALLET] = [addressOf('aa', 0), addressOf('aa', 1)];
const STRANGERS = Array.from({ length: 6 }, (_, index) => addressOf('ee', index));
/**
 * Withdrawals go to the first customer too. No other payment of ours may, since the service could not tell that from
 * a withdrawal that was paid behind its back.
 */
export const PAYEE_CUSTOMER = CUSTOMERS[0]!;
const OTHER_CUSTOMERS = CUSTOMERS.slice(1);
const PARTIES = [...OTHER_CUSTOMERS, ...STRANGERS];

/** In a tangle any parties pay each other, and what a customer gets is theirs. A script's payments and withdrawals need no intent. */
export interface MeantTransaction extends ModelTransaction {
  intent?: 'deposit' | 'top-up' | 'sweep' | 'payment by the house' | 'tangle';
}

/** What each party has from the start, which is more than it ever pays. */
export const ENDOWMENT = 10n ** 30n;

/** Mines an exchange's routine and payments among customers and strangers, and reorganises them. */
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
    this.highest = Math.max(this.highest, chain.height);
    const floor = this.hasFinalized ? Math.max(1, this.highest - FINALIZED_DEPTH + 1) : 1;
    const reachable = this.deadForks.filter(
      (fork) => fork[floor]?.hash === chain.blocks[floor]?.hash && this.pool?.allows(fork) !== false,
    );
    if (reachable.length > 0 && faults.fires(REORG_BACK, random, 0.03)) {
      this.deadForks.push(chain.blocks);
      chain.blocks = random.pick(reachable);
    } else if (faults.fires('reorg', random, 0.08)) {
      const wanted = Math.min(random.between(1, random.chance(0.7) ? 4 : chain.height), chain.height - floor);
      const depth = faults.depthOfReorg(wanted, this.pool?.finality ?? 1);
      if (depth > 0) this.deadForks.push(chain.rewind(depth));
    }
    // A chain gives up a fork only for a longer one.
    do this.mine();
    while (chain.height <= this.highest);
    this.highest = chain.height;
  }

  private mine(): void {
    const { random, chain } = this;
    const included = new Set(chain.blocks.flatMap((block) => block.transactions.map(({ hash }) => hash)));
    const orphans = (this.deadForks.at(-1) ?? [])
      .flatMap((block) => block.transactions)
      .filter((each) => !included.has(each.hash) && !each.signed);
    const fresh = Array.from({ length: random.chance(0.35) ? 0 : random.between(1, 3) }, () =>
      random.chance(0.5) ? this.routine() : this.tangle(),
    );
    const again = orphans.filter(() => random.chance(0.2)).map((each) => this.minedAgain(each));
    chain.mine(...(this.pool?.forNextBlock() ?? []), ...fresh, ...again);
  }

  /** A contract may pay another amount in another block. */
  private minedAgain(transaction: MeantTransaction): MeantTransaction {
    if (!this.faults.fires('mined again with another amount', this.random, 0.3)) return transaction;
    return {
      ...transaction,
      payments: transaction.payments.map((each) => ({ ...each, amount: each.amount * 2n })),
    };
  }

  private routine(): MeantTransaction {
    const { random, assets } = this;
    const [customer, other] = [random.pick(CUSTOMERS), random.pick(OTHER_CUSTOMERS)];
    const [stranger, any] = [random.pick(STRANGERS), random.pick(assets)];
    const kinds = [
      ['deposit', any, stranger, customer],
      ['top-up', 'ETH', GAS_WALLET, other],
      ['sweep', any, customer, TREASURY],
      // Only as a known withdrawal is the coin from the house told from a top-up.
      ['payment by the house', 'T', TREASURY, other],
    ] as const;
    const [intent, asset, from, to] = random.pick(kinds.filter((kind) => assets.includes(kind[1])));
    const amount = BigInt(random.between(1, 1e12));
    const sent = { by: from, fee: BigInt(random.between(1, 1_000_000)) };
    return { ...this.chain.transaction({ asset, from, to, amount }), sent, intent };
  }

  private tangle(): MeantTransaction {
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
    return { ...this.chain.transaction(...payments), sent, undone: this.undoneCalls(), intent: 'tangle' };
  }

  /** A payment to a customer, who may be a forwarder that passes it on. */
  private undoneCalls(): ModelPayment[] {
    const { undoing: random } = this;
    if (!random || !this.faults.fires('undone call in traces', random, 0.1)) return [];
    const payment = {
      asset: 'ETH',
      from: addressOf('ba', 0),
      to: random.pick(OTHER_CUSTOMERS),
      amount: 667n,
    } as const;
    return random.chance(0.5)
      ? [payment]
      : [payment, { ...payment, from: payment.to, to: addressOf('ba', 1) }];
  }
}
