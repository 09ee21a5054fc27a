import { getCreateAccountInstruction } from '@solana-program/system';
import { getCloseAccountInstruction, getInitializeAccount3Instruction } from '@solana-program/token-2022';
import type { Instruction } from '@solana/kit';
import { accountOf, type Mint, SOL, TOKEN, type VmChain, type Wallet } from '../../support/solana/vm-chain';
import type { Effect } from '../common/account-truth';

/** For one signature. The outsider's fees are not checked. */
export const FEE = 5000n;
/** What the token `TAXED` keeps of each payment. */
export const TAX_BASIS_POINTS = 100;
const TOKEN_ACCOUNT_BYTES = 165;

export type Token = 'USDC' | 'TAXED' | 'UNLISTED';
export type Mints = Record<Token, Mint>;

/** One transaction in the making, and what it does by docs/chains/solana.md. The machine's balances are never looked at. */
export class Draft {
  private readonly instructions: Instruction[] = [];
  private readonly gains = new Map<string, bigint>();
  /** The wallets that get SOL which is no new money of a customer's. */
  private readonly withOwnMoney = new Set<string>();
  private readonly signers = new Set<string>();
  /** Set it for what is no routine of an exchange. */
  mayNeedReview = false;
  private readonly accounts: Set<string>;

  constructor(
    private readonly chain: VmChain,
    private readonly mints: Mints,
    /** The associated token accounts that exist, as `owner token`. */
    private readonly accountsBefore: Set<string>,
    private readonly payer: Wallet,
  ) {
    this.accounts = new Set(accountsBefore);
    this.signers.add(payer.address);
  }

  payCoin(to: string, amount: bigint): void {
    this.instructions.push(this.chain.pay(this.payer, to, amount));
    this.add(this.payer.address, 'SOL', -amount);
    this.add(to, 'SOL', amount);
  }

  topUp(to: string, amount: bigint): void {
    this.payCoin(to, amount);
    this.withOwnMoney.add(to);
  }

  /** The fee's payer opens the payee's account, if need be. Only a stranger opens one that is not of USDC. */
  async payToken(from: Wallet, to: string, token: Token, amount: bigint): Promise<void> {
    const { chain, payer } = this;
    const mint = this.mints[token];
    if (!this.accounts.has(`${to} ${token}`)) {
      this.accounts.add(`${to} ${token}`);
      this.instructions.push(await chain.openAccount(payer, to, mint));
      this.add(payer.address, 'SOL', -chain.rentOf(TOKEN_ACCOUNT_BYTES));
    }
    this.instructions.push(await chain.payTokens(from, await accountOf(to, mint), mint, amount));
    this.signers.add(from.address);
    const tax = token === 'TAXED' ? (amount * BigInt(TAX_BASIS_POINTS) + 9999n) / 10_000n : 0n;
    this.add(from.address, token, -amount);
    this.add(to, token, amount - tax);
  }

  /** Puts USDC into a new account of the owner's that is not the associated one, which is no deposit. */
  async payElsewhere(owner: Wallet, amount: bigint): Promise<void> {
    const { chain, payer } = this;
    const [newAccount, mint, space] = [await chain.wallet(), this.mints.USDC, TOKEN_ACCOUNT_BYTES];
    const lamports = chain.rentOf(space);
    this.instructions.push(
      getCreateAccountInstruction({ payer, newAccount, space, lamports, programAddress: TOKEN }),
      getInitializeAccount3Instruction(
        { account: newAccount.address, mint: mint.address, owner: owner.address },
        { programAddress: TOKEN },
      ),
      await chain.payTokens(payer, newAccount.address, mint, amount),
    );
  }

  /** Closes an empty account of USDC, and sends its rent to a wallet. */
  async close(owner: Wallet, { address: destination }: Wallet): Promise<void> {
    const account = await accountOf(owner.address, this.mints.USDC);
    this.instructions.push(
      getCloseAccountInstruction({ account, destination, owner }, { programAddress: TOKEN }),
    );
    this.accounts.delete(`${owner.address} USDC`);
    this.add(destination, 'SOL', this.chain.rentOf(TOKEN_ACCOUNT_BYTES));
    if (destination === owner.address) this.withOwnMoney.add(destination);
  }

  /** With `fails`, a last instruction undoes all the others. */
  async send(version: 'legacy' | 0, fails: boolean): Promise<Effect> {
    const { chain, payer } = this;
    if (fails) this.instructions.push(chain.pay(payer, this.mints.USDC.address, 10n ** 9n * SOL));
    const hash = await chain.send(payer, this.instructions, version);
    const postings = [{ address: payer.address, amount: -FEE * BigInt(this.signers.size) }];
    if (fails) return { hash, transfers: [], postings };

    this.accountsBefore.clear();
    for (const account of this.accounts) this.accountsBefore.add(account);
    const transfers = [...this.gains].flatMap(([key, gain]) => {
      const [address, asset] = key.split(' ') as [string, string];
      if (gain === 0n || asset === 'UNLISTED') return [];
      const [direction, amount] = gain > 0n ? (['INBOUND', gain] as const) : (['OUTBOUND', -gain] as const);
      return {
        address,
        asset,
        index: 0,
        direction,
        amount,
        isOwnMoney: asset === 'SOL' && this.withOwnMoney.has(address),
      };
    });
    return { hash, transfers, postings, mayNeedReview: this.mayNeedReview };
  }

  private add(address: string, asset: string, amount: bigint): void {
    this.gains.set(`${address} ${asset}`, (this.gains.get(`${address} ${asset}`) ?? 0n) + amount);
  }
}
