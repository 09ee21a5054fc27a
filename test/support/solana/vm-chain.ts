import { hash } from 'node:crypto';
import { base58 } from '@scure/base';
import {
  getCreateAccountInstruction,
  getInitializeNonceAccountInstruction,
  getTransferSolInstruction,
  SYSTEM_PROGRAM_ADDRESS,
} from '@solana-program/system';
import * as token from '@solana-program/token-2022';
import * as kit from '@solana/kit';
import { FailedTransactionMetadata, LiteSVM } from 'litesvm';
import { type Message, type Nonce, sign, type Signed, type Table, type Terms, type Version } from './signing';

export const TOKEN = kit.address('TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA');
export const TOKEN_2022 = token.TOKEN_2022_PROGRAM_ADDRESS;
export const WRAPPED_SOL: Mint = {
  address: kit.address('So11111111111111111111111111111111111111112'),
  program: TOKEN,
  decimals: 9,
};
export const SOL = 1_000_000_000n;
const NONCE_BYTES = 80;
const NONCE_AT = 40;

export type Wallet = kit.KeyPairSigner;

export interface Mint {
  address: kit.Address;
  program: kit.Address;
  decimals: number;
}

export interface Payment {
  to: string;
  amount: bigint;
  mint?: Mint;
}

export interface Sendable {
  /** In base64. */
  raw: string;
  hash: string;
  /** Puts it into the next block. False if the chain does not take it, as when it has expired or its nonce is used. */
  send: () => boolean;
}

export interface RanTransaction {
  signatures: string[];
  keys: string[];
  version: Version | number;
  meta: any;
  message?: Message;
}

export interface VmBlock {
  slot: number;
  blockhash: string;
  previousBlockhash: string;
  parentSlot: number;
  blockHeight: number;
  blockTime: number;
  transactions: RanTransaction[];
}

/** Runs real transactions on litesvm, and puts them in blocks, of which that has none. */
export class VmChain {
  readonly vm = new LiteSVM().withNativeMints();
  readonly blocks: VmBlock[] = [];
  private pending: RanTransaction[] = [];
  private readonly sent = new Set<string>();
  private wallets = 0;

  constructor() {
    this.mine();
  }

  get slot(): number {
    return this.blocks.at(-1)!.slot;
  }

  /** Puts all that has run since the last block into a finalized one, after so many skipped slots. Gives its slot. */
  mine(skipped = 0): number {
    const parent = this.blocks.at(-1);
    const slot = parent ? parent.slot + 1 + skipped : 0;
    const blockhash = base58.encode(hash('sha256', `slot ${slot}`, 'buffer'));
    this.blocks.push({
      slot,
      blockhash,
      previousBlockhash: parent?.blockhash ?? blockhash,
      parentSlot: parent?.slot ?? 0,
      blockHeight: this.blocks.length,
      blockTime: Math.floor(Date.now() / 1000),
      transactions: this.pending.splice(0),
    });
    return slot;
  }

  /** What it is given at first is in no transaction. */
  async wallet(lamports = 0n): Promise<Wallet> {
    const wallet = await kit.createKeyPairSignerFromPrivateKeyBytes(
      hash('sha256', `wallet ${this.wallets++}`, 'buffer'),
    );
    if (lamports > 0n) {
      const programAddress = kit.address('11111111111111111111111111111111');
      this.vm.setAccount({
        address: wallet.address,
        lamports: kit.lamports(lamports),
        programAddress,
        data: new Uint8Array(),
        executable: false,
        space: 0n,
      });
    }
    return wallet;
  }

  /** Gives its signature. One that fails is mined too. */
  async send(payer: Wallet, instructions: kit.Instruction[], version: Version = 0): Promise<string> {
    this.vm.expireBlockhash();
    const signed = await sign(payer, instructions, { version, blockhash: this.vm.latestBlockhash() });
    this.run(signed, false);
    return signed.hash;
  }

  /** Signs with the newest block's hash, unless the terms name another or a nonce. */
  async sign(payer: Wallet, instructions: kit.Instruction[], terms: Partial<Terms> = {}): Promise<Sendable> {
    const signed = await sign(payer, instructions, { blockhash: this.blocks.at(-1)!.blockhash, ...terms });
    const send = () => {
      const isRecent = this.recentBlockhashes().includes(signed.message.recentBlockhash);
      const { nonce } = terms;
      const isDurable =
        !!nonce && this.nonceAt(nonce.account) === nonce.value && nonce.value !== this.nextNonce();
      if (!(isRecent || isDurable) || this.sent.has(signed.hash)) return false;
      this.sent.add(signed.hash);
      this.vm.expireBlockhash();
      // litesvm knows nothing of our blocks' hashes.
      this.vm.withBlockhashCheck(isDurable);
      this.run(signed, isDurable);
      this.vm.withBlockhashCheck(true);
      return true;
    };
    return { raw: signed.raw, hash: signed.hash, send };
  }

  /** Signs one payment or a batch: of SOL, or of a token with the opening of its payee's account. */
  async signPayments(payer: Wallet, payments: Payment[], terms?: Partial<Terms>): Promise<Sendable> {
    const instructions: kit.Instruction[] = [];
    for (const { to, amount, mint } of payments)
      instructions.push(
        ...(mint ? await this.deposit(payer, to, mint, amount) : [this.pay(payer, to, amount)]),
      );
    return this.sign(payer, instructions, terms);
  }

  /** Those that the next block takes, newest first. */
  recentBlockhashes(): string[] {
    return this.blocks
      .slice(-151)
      .map(({ blockhash }) => blockhash)
      .reverse();
  }

  /** Makes a nonce account, and mines that. */
  async nonce(authority: Wallet): Promise<Nonce> {
    const newAccount = await this.wallet();
    const account = newAccount.address;
    const [space, programAddress] = [NONCE_BYTES, SYSTEM_PROGRAM_ADDRESS];
    await this.send(authority, [
      getCreateAccountInstruction({
        payer: authority,
        newAccount,
        space,
        lamports: this.rentOf(space),
        programAddress,
      }),
      getInitializeNonceAccountInstruction({ nonceAccount: account, nonceAuthority: authority.address }),
    ]);
    this.mine();
    return { account, value: this.nonceAt(account)! };
  }

  nonceAt(address: kit.Address): string | undefined {
    const account = this.vm.getAccount(address);
    const isNonce =
      account.exists &&
      account.programAddress === SYSTEM_PROGRAM_ADDRESS &&
      account.data.length === NONCE_BYTES;
    return isNonce ? base58.encode(account.data.slice(NONCE_AT, NONCE_AT + 32)) : undefined;
  }

  /** A lookup table, which is made by no transaction. */
  async table(addresses: string[]): Promise<Table> {
    const { address } = await this.wallet();
    const header = Buffer.alloc(56);
    header.writeUInt32LE(1);
    header.fill(0xff, 4, 12)[20] = addresses.length;
    const data = Buffer.concat([header, ...addresses.map((each) => base58.decode(each))]);
    this.vm.setAccount({
      address,
      lamports: kit.lamports(SOL),
      programAddress: kit.address('AddressLookupTab1e1111111111111111111111111'),
      data,
      executable: false,
      space: BigInt(data.length),
    });
    return { address, addresses: addresses.map((each) => kit.address(each)) };
  }

  pay(source: Wallet, to: string, amount: bigint): kit.Instruction {
    return getTransferSolInstruction({ source, destination: kit.address(to), amount });
  }

  /** Its maker gets a million tokens. With `feeBasisPoints` it is of Token-2022, and has a permanent delegate too. */
  async mint(maker: Wallet, feeBasisPoints?: number): Promise<Mint> {
    const newAccount = await this.wallet();
    const [{ address }, authority] = [newAccount, maker.address];
    const program = feeBasisPoints === undefined ? TOKEN : TOKEN_2022;
    const fee = { epoch: 0n, maximumFee: SOL, transferFeeBasisPoints: feeBasisPoints ?? 0 };
    const extensions = [
      token.extension('TransferFeeConfig', {
        transferFeeConfigAuthority: authority,
        withdrawWithheldAuthority: authority,
        withheldAmount: 0n,
        olderTransferFee: fee,
        newerTransferFee: fee,
      }),
      token.extension('PermanentDelegate', { delegate: authority }),
    ];
    const space = token.getMintSize(program === TOKEN ? undefined : extensions);
    const mint = { address, program, decimals: 6 };
    await this.send(maker, [
      getCreateAccountInstruction({
        payer: maker,
        newAccount,
        space,
        lamports: this.rentOf(space),
        programAddress: program,
      }),
      ...(program === TOKEN ? [] : token.getPreInitializeInstructionsForMintExtensions(address, extensions)),
      token.getInitializeMint2Instruction(
        { mint: address, decimals: 6, mintAuthority: authority },
        { programAddress: program },
      ),
      await this.openAccount(maker, authority, mint),
      token.getMintToInstruction(
        { mint: address, token: await accountOf(authority, mint), mintAuthority: maker, amount: 10n ** 12n },
        { programAddress: program },
      ),
    ]);
    return mint;
  }

  rentOf(space: number): bigint {
    return this.vm.minimumBalanceForRentExemption(BigInt(space));
  }

  openAccount(payer: Wallet, owner: string, mint: Mint): Promise<kit.Instruction> {
    return token.getCreateAssociatedTokenIdempotentInstructionAsync({
      payer,
      owner: kit.address(owner),
      mint: mint.address,
      tokenProgram: mint.program,
    });
  }

  /** It names the token account that is paid, and not its owner. */
  async payTokens(
    authority: Wallet,
    destination: kit.Address,
    mint: Mint,
    amount: bigint,
  ): Promise<kit.Instruction> {
    const source = await accountOf(authority.address, mint);
    return token.getTransferCheckedInstruction(
      { source, mint: mint.address, destination, authority, amount, decimals: mint.decimals },
      { programAddress: mint.program },
    );
  }

  /** Opens the owner's associated account too, if need be. */
  async deposit(from: Wallet, owner: string, mint: Mint, amount: bigint): Promise<kit.Instruction[]> {
    return [
      await this.openAccount(from, owner, mint),
      await this.payTokens(from, await accountOf(owner, mint), mint, amount),
    ];
  }

  private run({ transaction, signatures, keys, version, message }: Signed, isDurable: boolean): void {
    const before = this.balancesOf(keys);
    const nonces = keys.map((key) => this.nonceAt(key));
    const result = this.vm.sendTransaction(transaction);
    const after = this.balancesOf(keys);
    const fee = before.lamports.reduce((sum, each, index) => sum + each - after.lamports[index]!, 0n);
    if (fee === 0n) throw new Error(`It did not run: ${String(result)}`);
    const err = result instanceof FailedTransactionMetadata ? { InstructionError: [0, { Custom: 1 }] } : null;
    const meta = {
      err,
      fee,
      preBalances: before.lamports,
      postBalances: after.lamports,
      preTokenBalances: before.tokens,
      postTokenBalances: after.tokens,
    };
    this.pending.push({ signatures, keys, version, meta, message });

    // A new nonce must derive from our last block's hash and not from litesvm's. A durable transaction that fails gets one too.
    for (const [index, key] of keys.entries()) {
      const nonce = this.nonceAt(key);
      const isUsed = nonce !== nonces[index] || (isDurable && index === message.instructions[0]!.accounts[0]);
      if (!nonce || !isUsed) continue;
      const account = this.vm.getAccount(key) as kit.EncodedAccount;
      const data = Uint8Array.from(account.data);
      data.set(base58.decode(this.nextNonce()), NONCE_AT);
      this.vm.setAccount({ ...account, data });
    }
  }

  private nextNonce(): string {
    const seed = Buffer.concat([Buffer.from('DURABLE_NONCE'), base58.decode(this.blocks.at(-1)!.blockhash)]);
    return base58.encode(hash('sha256', seed, 'buffer'));
  }

  private balancesOf(keys: kit.Address[]) {
    const accounts = keys.map((key) => this.vm.getAccount(key));
    const tokens = accounts.flatMap((account, accountIndex) => {
      if (!account.exists || ![TOKEN, TOKEN_2022].includes(account.programAddress as any)) return [];
      const { data, programAddress: programId } = account;
      // An account of Token-2022 that has extensions says after its usual bytes which kind it is.
      if (data.length !== 165 && data[165] !== 2) return [];
      const { mint, owner, amount } = token.getTokenDecoder().decode(data);
      const decimals = mint === WRAPPED_SOL.address ? 9 : 6;
      const uiTokenAmount = {
        amount: String(amount),
        decimals,
        uiAmount: Number(amount) / 10 ** decimals || null,
      };
      return [{ accountIndex, mint, owner, programId, uiTokenAmount }];
    });
    return { lamports: accounts.map((account): bigint => (account.exists ? account.lamports : 0n)), tokens };
  }
}

export async function accountOf(owner: string, { address, program }: Mint): Promise<kit.Address> {
  return (
    await token.findAssociatedTokenPda({ owner: kit.address(owner), mint: address, tokenProgram: program })
  )[0];
}
