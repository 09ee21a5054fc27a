import {
  type CoinBlock,
  CoinChain,
  type CoinTransaction,
  type ModelCoin,
  segwitAddress,
  totalOf,
  unspentIn,
} from '../../support/bitcoin/coin-chain';
import { CoinWallet, HOT_WALLET, PAYEE_CUSTOMER } from '../payouts/coin-wallet';
import { type Faults, type Random, REORG_BACK, type World } from '../random';

const OTHER_CUSTOMERS = Array.from({ length: 11 }, (_, index) => segwitAddress(`customer ${index}`));
export const CUSTOMERS = [PAYEE_CUSTOMER, ...OTHER_CUSTOMERS];
export const STRANGERS = Array.from({ length: 4 }, (_, index) => segwitAddress(`stranger ${index}`));
/** A payment of ours to a payee could not be told from a withdrawal that was paid behind the service's back. */
const PARTIES = [...OTHER_CUSTOMERS, ...STRANGERS];
const FIRST_BLOCKS = 20;

/** Mines deposits, sweeps, change and rewards, and reorganises them. What a reorg drops is mined again or double-spent. */
export class CoinTraffic {
  readonly chain = new CoinChain();
  readonly deadForks: CoinBlock[][] = [];
  readonly customers = CUSTOMERS;
  readonly ownWallets = { HOUSE: [HOT_WALLET] };
  readonly wallet: CoinWallet;
  private readonly random: Random;
  private readonly faults: Faults;
  /** Strangers' coins from before the chain. Each has just one transaction that spends it. */
  private readonly oldCoins = new Set<ModelCoin>();
  private highest = 0;

  constructor(
    world: World,
    readonly finality: number,
  ) {
    [this.random, this.faults] = [world.stream('traffic'), world.faults];
    this.wallet = new CoinWallet(world, this.chain, this.deadForks, finality);
    while (this.chain.height < FIRST_BLOCKS) this.mine();
  }

  step(): void {
    const { chain, random, faults } = this;
    this.highest = Math.max(this.highest, chain.height);
    const reachable = this.deadForks.filter((fork) => this.wallet.pool.allows(fork));
    if (reachable.length > 0 && faults.fires(REORG_BACK, random, 0.04)) {
      this.deadForks.push(chain.blocks);
      chain.blocks = random.pick(reachable);
    } else if (faults.fires('reorg', random, 0.12)) {
      const wanted = random.between(1, random.chance(0.7) ? 4 : chain.height - 1);
      const depth = faults.depthOfReorg(wanted, this.finality);
      if (depth > 0) this.deadForks.push(chain.rewind(depth));
    }
    // A chain gives up a fork only for a longer one.
    do this.mine();
    while (chain.height <= this.highest);
    this.highest = chain.height;
  }

  mineEmpty(count = this.finality): void {
    this.chain.mineEmpty(count);
  }

  private mine(): void {
    const { chain, random } = this;
    const mined = new Set(chain.blocks.flatMap((block) => block.transactions));
    const rewards = new Set(chain.blocks.map(({ transactions }) => transactions[0]!.txid));
    const spendable = new Set(
      unspentIn(chain.blocks).filter(({ txid, address }) => !rewards.has(txid) && PARTIES.includes(address)),
    );
    const transactions = this.wallet.pool.forNextBlock();
    const include = (transaction: CoinTransaction) => {
      transactions.push(transaction);
      for (const coin of transaction.inputs) spendable.delete(coin);
      for (const coin of transaction.outputs) if (coin.address !== HOT_WALLET) spendable.add(coin);
    };

    for (const orphan of (this.deadForks.at(-1) ?? []).flatMap((block) => block.transactions.slice(1))) {
      const isValid = orphan.inputs.every((coin) => spendable.has(coin) || this.oldCoins.has(coin));
      if (!mined.has(orphan) && isValid && random.chance(0.3)) include(orphan);
    }
    for (let left = random.between(0, 3); left > 0; left--) include(this.transaction([...spendable]));
    chain.mine(transactions, random.chance(0.1) ? random.pick(CUSTOMERS) : undefined);
  }

  private transaction(spendable: ModelCoin[]): CoinTransaction {
    const { chain, random } = this;
    const picks = spendable.length > 0 && random.chance(0.6) ? random.between(1, 3) : 0;
    const inputs = [...new Set(Array.from({ length: picks }, () => random.pick(spendable)))];
    if (inputs.length === 0) {
      inputs.push(chain.oldCoin(random.pick(STRANGERS), BigInt(random.between(1, 1e13))));
      this.oldCoins.add(inputs[0]!);
    }

    let left = (totalOf(inputs) * BigInt(random.between(90, 100))) / 100n;
    const isSweep = inputs.every(({ address }) => CUSTOMERS.includes(address)) && random.chance(0.3);
    if (isSweep) return chain.transaction(inputs, [{ address: HOT_WALLET, amount: left }]);
    const outputs = Array.from({ length: random.between(1, 3) }, () => {
      const amount = (left * BigInt(random.pick([0, 10, 50, 100]))) / 100n;
      left -= amount;
      return { address: random.chance(0.3) ? random.pick(inputs).address : random.pick(PARTIES), amount };
    });
    return chain.transaction(inputs, outputs);
  }
}
