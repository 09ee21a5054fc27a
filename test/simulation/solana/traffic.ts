import { SOL, VmChain, type Wallet } from '../../support/solana/vm-chain';
import { type Effect, gainOf, type TrueBlock } from '../common/account-truth';
import type { Faults, Random } from '../random';
import { Draft, FEE, type Mints, TAX_BASIS_POINTS } from './transactions';

export const FIRST_BLOCKS = 20;
/** A customer with this much can pay fees and rent, and stay exempt from rent itself. */
const ENOUGH_LAMPORTS = SOL / 50n;

interface Parties {
  /** The stranger that makes every deposit. */
  outsider: Wallet;
  hotWallet: Wallet;
  gasWallet: Wallet;
  customers: Wallet[];
}

/** Runs an exchange's traffic on a real Solana machine, and skips slots. */
export class SolanaTraffic {
  readonly customers: string[];
  readonly ownWallets: { HOUSE: string[]; GAS: string[] };
  /** By slot. A skipped slot has no effects. */
  readonly slots: TrueBlock[] = [];
  private readonly effects: Effect[] = [];
  private readonly tokenAccounts = new Set<string>();

  private constructor(
    readonly model: VmChain,
    readonly mints: Mints,
    readonly parties: Parties,
    private readonly random: Random,
    private readonly faults: Faults,
  ) {
    this.customers = parties.customers.map(({ address }) => address);
    this.ownWallets = { HOUSE: [parties.hotWallet.address], GAS: [parties.gasWallet.address] };
  }

  static async start(random: Random, faults: Faults): Promise<SolanaTraffic> {
    const model = new VmChain();
    const outsider = await model.wallet(500_000_000n * SOL);
    const [hotWallet, gasWallet] = [await model.wallet(), await model.wallet()];
    const customers = await Promise.all(Array.from({ length: 12 }, () => model.wallet()));
    const mints = {
      USDC: await model.mint(outsider),
      TAXED: await model.mint(outsider, TAX_BASIS_POINTS),
      UNLISTED: await model.mint(outsider),
    };
    const traffic = new SolanaTraffic(
      model,
      mints,
      { outsider, hotWallet, gasWallet, customers },
      random,
      faults,
    );
    const opening = traffic.draft(outsider);
    await opening.payToken(outsider, hotWallet.address, 'TAXED', 100n);
    await opening.payToken(outsider, hotWallet.address, 'USDC', 10n ** 9n);
    for (const { address } of [hotWallet, gasWallet]) opening.payCoin(address, 100n * SOL);
    traffic.effects.push(await opening.send(0, false));
    traffic.mine(0, [...traffic.effects]);
    while (model.blocks.length < FIRST_BLOCKS) await traffic.step();
    return traffic;
  }

  get chain(): { height: number; mined: number } {
    return { height: this.model.slot, mined: this.model.slot + 1 };
  }

  async step(): Promise<void> {
    const { random, faults } = this;
    const before = this.effects.length;
    for (let left = random.between(0, 3); left > 0; left--) {
      const draft = await this.transaction();
      this.effects.push(await draft.send(random.pick(['legacy', 0] as const), random.chance(0.12)));
    }
    // A long run of skipped slots is wider than the service's page.
    const mostSkipped = random.chance(0.15) ? 80 : 4;
    const skipped = faults.fires('skipped slots', random, 0.25) ? random.between(1, mostSkipped) : 0;
    this.mine(skipped, this.effects.slice(before));
  }

  mineEmpty(count = 1): void {
    for (let mined = 0; mined < count; mined++) this.mine(0, []);
  }

  private mine(skipped: number, effects: Effect[]): void {
    const slot = this.model.mine(skipped);
    for (let number = this.slots.length; number <= slot; number++)
      this.slots.push({ number, hash: null, serial: number, effects: number === slot ? effects : [] });
  }

  private transaction(): Promise<Draft> {
    const { random } = this;
    const customer = random.pick(this.parties.customers);
    if (random.chance(0.15)) return this.paymentByExchange(customer);
    const canPay = this.balanceOf(customer, 'SOL') >= ENOUGH_LAMPORTS;
    const token = random.pick(['USDC', 'USDC', 'TAXED'] as const);
    if (this.balanceOf(customer, token) > 0n && random.chance(0.5))
      return this.tokenSweep(customer, token, canPay && random.chance(0.5));
    return canPay && random.chance(0.6) ? this.payments(customer) : this.deposits();
  }

  private async paymentByExchange({ address }: Wallet): Promise<Draft> {
    const { hotWallet, gasWallet } = this.parties;
    const isTopUp = this.random.chance(0.5);
    const draft = this.draft(isTopUp ? gasWallet : hotWallet);
    if (isTopUp) draft.topUp(address, ENOUGH_LAMPORTS);
    else await draft.payToken(hotWallet, address, 'USDC', BigInt(this.random.between(1, 1e6)));
    return draft;
  }

  /** One transaction may pay several customers, or one of them twice. */
  private async deposits(): Promise<Draft> {
    const { random } = this;
    const { outsider, customers } = this.parties;
    const draft = this.draft(outsider);
    const payees = [random.pick(customers), random.pick(customers)];
    for (let left = random.between(1, 3); left > 0; left--) {
      const [to, units] = [random.pick(payees), BigInt(random.between(1, 1e9))];
      const kind = random.pick([
        'SOL',
        'SOL',
        'SOL',
        'USDC',
        'USDC',
        'TAXED',
        'UNLISTED',
        'elsewhere',
      ] as const);
      // Now and then it is more lamports than a float holds exactly.
      if (kind === 'SOL')
        draft.payCoin(to.address, (random.chance(0.03) ? 2n ** 53n : ENOUGH_LAMPORTS) + units);
      else if (kind === 'elsewhere') await draft.payElsewhere(to, units);
      else await draft.payToken(outsider, to.address, kind, units);
    }
    return draft;
  }

  /** A customer's SOL is swept to the last lamport, or it pays another customer or itself. */
  private async payments(customer: Wallet): Promise<Draft> {
    const { random } = this;
    const draft = this.draft(customer);
    const [lamports, tokens] = [this.balanceOf(customer, 'SOL'), this.balanceOf(customer, 'USDC')];
    if (random.chance(0.4)) {
      draft.payCoin(this.parties.hotWallet.address, lamports - FEE);
      return draft;
    }
    draft.mayNeedReview = true;
    draft.payCoin(random.pick(this.customers), lamports / BigInt(random.between(2, 10)));
    if (tokens > 0n) await draft.payToken(customer, random.pick(this.customers), 'USDC', tokens / 2n);
    return draft;
  }

  /** The customer or the hot wallet pays the fee. An account of USDC may be closed too, and its rent goes to either. */
  private async tokenSweep(customer: Wallet, token: 'USDC' | 'TAXED', paysFee: boolean): Promise<Draft> {
    const { random } = this;
    const { hotWallet } = this.parties;
    const draft = this.draft(paysFee ? customer : hotWallet);
    await draft.payToken(customer, hotWallet.address, token, this.balanceOf(customer, token));
    if (token === 'USDC' && random.chance(0.6))
      await draft.close(customer, random.pick([customer, hotWallet]));
    return draft;
  }

  private draft(payer: Wallet): Draft {
    return new Draft(this.model, this.mints, this.tokenAccounts, payer);
  }

  private balanceOf({ address }: Wallet, asset: string): bigint {
    return gainOf(this.effects, address, asset, 'SOL');
  }
}
