import {
  type CoinBlock,
  type CoinChain,
  type CoinTransaction,
  type ModelCoin,
  segwitAddress,
  totalOf,
} from '../../support/bitcoin/coin-chain';
import { signOnModel } from '../../support/bitcoin/coin-wallet';
import type { Random, World } from '../random';
import { Pool } from './pool';
import type { Owed, Signed, Wallet } from './wallet';

export const HOT_WALLET = segwitAddress('hot wallet');
export const PAYEE_CUSTOMER = segwitAddress('customer who is paid withdrawals');
/** Far more than a seed spends. */
const COINS = 200;
const SATOSHIS_IN_A_COIN = 100_000_000n;

/** One address with many coins. A rival of a transaction keeps some of its inputs, and may add another. */
export class CoinWallet implements Wallet<CoinTransaction> {
  readonly hasNonces = false;
  readonly addresses = [HOT_WALLET];
  readonly payees = [segwitAddress('payee 1'), segwitAddress('payee 2'), PAYEE_CUSTOMER];
  readonly decimals = { BTC: 8 };
  readonly pool: Pool<CoinTransaction>;
  private readonly unused: ModelCoin[];
  private readonly random: Random;
  private signedCount = 0n;

  /** Mines its coins. They must be in block 1, which no reorg reaches. */
  constructor({ stream }: World, chain: CoinChain, deadForks: CoinBlock[][], finality: number) {
    const coins = Array.from({ length: COINS }, () => ({ address: HOT_WALLET, amount: SATOSHIS_IN_A_COIN }));
    const funding = chain.payment(...coins);
    chain.mine([funding]);
    this.unused = [...funding.outputs];
    this.random = stream('wallet');
    const mine = (transactions: CoinTransaction[]) => chain.mine(transactions);
    this.pool = new Pool({ chain, deadForks, finality, mine }, stream('miners'));
  }

  sign(owed: Owed[], rival?: Signed<CoinTransaction>): Promise<Signed<CoinTransaction>> {
    const { random } = this;
    const shared = rival?.transaction.inputs ?? [];
    const kept = shared.length > 1 && random.chance(0.5) ? [random.pick(shared)] : shared;
    const inputs = [...kept, ...this.unused.splice(0, Number(!rival) + Number(random.chance(0.4)))];
    const outputs = owed.map(({ to, rawAmount }) => ({ address: to, amount: rawAmount }));
    // Each pays a higher fee than the last, so no two have one id.
    const change = { address: HOT_WALLET, amount: totalOf(inputs) - totalOf(outputs) - ++this.signedCount };
    const { raw, ...transaction } = signOnModel(inputs, [...outputs, change]);
    const spends = inputs.map(({ txid, vout }) => `${txid} ${vout}`);
    return Promise.resolve({ raw, hash: transaction.txid, transaction, owed, pays: owed, spends });
  }

  /** The model's nodes have no mempool, so they first see the transaction in a block. */
  send(signed: Signed<CoinTransaction>): void {
    this.pool.add(signed);
  }
}
