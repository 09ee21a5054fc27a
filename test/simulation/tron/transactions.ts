import {
  frame,
  transferLog,
  tronAddress,
  type TronChain,
  type TronTransaction,
  USDT,
} from '../../support/tron/tron-chain';
import type { Effect, Transfer } from '../common/account-truth';
import type { Random } from '../random';

export const CUSTOMERS = Array.from({ length: 12 }, (_, index) => tronAddress(`customer ${index}`));
export const STRANGERS = Array.from({ length: 4 }, (_, index) => tronAddress(`stranger ${index}`));
export const ROUTER = tronAddress('router');
const PARTIES = [...CUSTOMERS, ...STRANGERS];
export const [HOT_WALLET, GAS_WALLET] = [tronAddress('hot wallet'), tronAddress('gas wallet')];
/** Those that cannot pay more than they have. */
export const REGISTERED = [...CUSTOMERS, HOT_WALLET, GAS_WALLET];
const IMITATION = tronAddress('imitation of USDT');
const TRC_10 = '1002000';

type Asset = 'TRX' | 'USDT';
type Payment = [asset: Asset, from: string, to: string, amount: bigint];

/** A transaction, and what it does by docs/chains/tron.md. */
export interface Deed {
  transaction: TronTransaction;
  effect: Effect;
}

/** Makes one transaction of a sender, of a kind that an exchange meets. The sender may be unable to afford it. */
export class Sender {
  private readonly address: string;
  private readonly fee: bigint;

  constructor(
    private readonly chain: TronChain,
    private readonly random: Random,
    private readonly balanceOf: (address: string, asset: Asset) => bigint,
  ) {
    this.address = random.pick(
      random.chance(0.2) ? [HOT_WALLET, GAS_WALLET] : random.chance(0.5) ? STRANGERS : CUSTOMERS,
    );
    // Bandwidth and energy may cover all of it.
    this.fee = random.chance(0.3) ? 0n : BigInt(random.between(1, 30_000_000));
  }

  any(): Deed {
    if (this.address === HOT_WALLET) return this.token(this.random.pick(CUSTOMERS), this.amountOf('USDT'));
    if (this.address === GAS_WALLET) return this.coin(this.random.pick(CUSTOMERS), this.amountOf('TRX'));
    const other = this.random.pick(PARTIES.filter((party) => party !== this.address));
    return this.random.pick([
      () => this.coin(other, this.amountOf('TRX')),
      () => this.coin(HOT_WALLET, this.balanceOf(this.address, 'TRX') - this.fee),
      () => this.token(this.random.pick(PARTIES), this.random.chance(0.1) ? 0n : this.amountOf('USDT')),
      () => this.token(HOT_WALLET, this.balanceOf(this.address, 'USDT') || this.amountOf('USDT')),
      () => this.batch(),
      () => this.coin(GAS_WALLET, this.amountOf('TRX')),
      () => this.batch(),
      () => this.failure(other),
      () => this.trc10(other),
      () => this.staking(),
    ])();
  }

  private coin(to: string, amount: bigint): Deed {
    const { chain, address, fee } = this;
    if (amount <= 0n) return this.coin(to, 1n);
    // Only code can fail, so a plain transfer has paid whatever its result says.
    const result = this.random.chance(0.2) ? 'UNKNOWN' : 'SUCCESS';
    return this.deed(chain.trx(address, to, amount, { fee, result }), [['TRX', address, to, amount]]);
  }

  private token(to: string, amount: bigint): Deed {
    const { chain, address, fee } = this;
    if (amount < 0n) return this.token(to, 0n);
    return this.deed(chain.usdt(address, to, amount, { fee }), [['USDT', address, to, amount]]);
  }

  /** A contract pays several parties, and does things that only look like paying. */
  private batch(): Deed {
    const { chain, random, address, fee } = this;
    const value = random.chance(0.5) ? this.amountOf('TRX') : 0n;
    const payments: Payment[] = [['TRX', address, ROUTER, value]];
    const [frames, logs] = [[frame(ROUTER, USDT, 0n)], [] as object[]];
    const payees = [address, random.pick(CUSTOMERS), random.pick(CUSTOMERS)];
    for (let left = random.between(1, 5); left > 0; left--) {
      const [to, amount] = [random.pick(payees), BigInt(random.between(1, 1e12))];
      const decoy = random.pick([
        { rejected: true },
        { tokenId: TRC_10 },
        { note: 'delegateResourceOfEnergy' },
      ]);
      const [asset, isReal] = [random.pick(['TRX', 'USDT'] as const), random.chance(0.7)];
      if (asset === 'TRX') frames.push(frame(ROUTER, to, amount, isReal ? {} : decoy));
      else logs.push(transferLog(ROUTER, to, amount, isReal ? USDT : IMITATION));
      if (isReal) payments.push([asset, ROUTER, to, amount]);
    }
    return this.deed(chain.call(address, ROUTER, { fee, frames, logs }, { call_value: value }), payments);
  }

  private failure(to: string): Deed {
    const { chain, random, address, fee } = this;
    const [result, amount] = [random.pick(['REVERT', 'OUT_OF_ENERGY']), this.amountOf('TRX')];
    const frames = [frame(ROUTER, to, amount, { rejected: true })];
    const transaction = random.chance(0.5)
      ? chain.usdt(address, to, amount, { fee, result })
      : chain.call(address, ROUTER, { fee, result, frames }, { call_value: amount });
    return this.deed(transaction, []);
  }

  private trc10(to: string): Deed {
    const { value, ...rest } = this.coin(to, this.amountOf('TRX')).transaction;
    const assetName = Buffer.from(TRC_10).toString('hex');
    return this.deed(
      { ...rest, type: 'TransferAssetContract', value: { ...value, asset_name: assetName } },
      [],
    );
  }

  /** Changes the sender's spendable TRX, or seems to, with no transfer. */
  private staking(): Deed {
    const { chain, random, address, fee } = this;
    const [stake, payout] = [this.amountOf('TRX'), BigInt(random.between(1, 1e9))];
    const [type, value, receipt, gain] = random.pick([
      ['FreezeBalanceV2', { frozen_balance: stake }, {}, -stake],
      ['UnfreezeBalanceV2', { unfreeze_balance: stake }, {}, 0n],
      ['WithdrawExpireUnfreeze', {}, { withdraw_expire_amount: payout }, payout],
      ['WithdrawBalance', {}, { withdraw_amount: payout }, payout],
    ] as const);
    const deed = this.deed(chain.transaction(`${type}Contract`, address, value, { fee, receipt }), []);
    deed.effect.postings.push({ address, amount: gain });
    return deed;
  }

  /** A part of what a registered sender has. A stranger has any amount, also beyond what a float holds. */
  private amountOf(asset: Asset): bigint {
    const { random, address } = this;
    const whole = REGISTERED.includes(address)
      ? this.balanceOf(address, asset)
      : 10n ** BigInt(random.between(8, asset === 'TRX' ? 16 : 24));
    return 1n + (whole * BigInt(random.between(1, 1_000_000))) / 1_000_003n;
  }

  private deed(transaction: TronTransaction, payments: Payment[]): Deed {
    const postings = [{ address: this.address, amount: -this.fee }];
    // The gas wallet only tops up, and what a call gives back to its sender is a swap.
    const transfers = transfersOf(payments).map((each) => ({
      ...each,
      isOwnMoney: this.address === GAS_WALLET || each.address === this.address,
    }));
    const mayNeedReview =
      CUSTOMERS.includes(this.address) && payments.some(([, , to]) => CUSTOMERS.includes(to));
    return { transaction, effect: { hash: transaction.id, transfers, postings, mayNeedReview } };
  }
}

function transfersOf(payments: Payment[]): Transfer[] {
  const transfers: Transfer[] = [];
  for (const [asset, from, to, amount] of payments) {
    for (const address of amount > 0n ? new Set([from, to]) : []) {
      const index = transfers.filter((each) => each.address === address && each.asset === asset).length;
      const direction = from === to ? 'SELF' : address === to ? 'INBOUND' : 'OUTBOUND';
      transfers.push({ address, asset, index, direction, amount });
    }
  }
  return transfers;
}
