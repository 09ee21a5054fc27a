import { hash } from 'node:crypto';
import { base58 } from '@scure/base';
import { getCreateAccountInstruction, getTransferSolInstruction } from '@solana-program/system';
import * as token from '@solana-program/token-2022';
import * as kit from '@solana/kit';
import { FailedTransactionMetadata, LiteSVM } from 'litesvm';

export const TOKEN = kit.address('TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA');
export const TOKEN_2022 = token.TOKEN_2022_PROGRAM_ADDRESS;
export const WRAPPED_SOL: Mint = {
  address: kit.address('So11111111111111111111111111111111111111112'),
  program: TOKEN,
  decimals: 9,
};
export const SOL = 1_000_000_000n;

export type Wallet = kit.KeyPairSigner;
export type Version = 'legacy' | 0 | 1;

export interface Mint {
  address: kit.Address;
  program: kit.Address;
  decimals: number;
}

export interface RanTransaction {
  signatures: string[];
  keys: string[];
  version: Version | number;
  meta: any;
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
    const blank: any = kit.createTransactionMessage({ version } as any);
    const limits = version === 1 && {
      config: { computeUnitLimit: 200_000, loadedAccountsDataSizeLimit: 1_000_000 },
    };
    const message: any = kit.appendTransactionMessageInstructions(
      instructions,
      this.vm.setTransactionMessageLifetimeUsingLatestBlockhash(
        kit.setTransactionMessageFeePayerSigner(payer, { ...blank, ...limits }),
      ),
    );
    const signed = await kit.signTransactionMessageWithSigners(message);
    const keys = kit.compileTransactionMessage(message).staticAccounts as kit.Address[];
    const signatures = Object.values(signed.signatures).map((bytes) => base58.encode(bytes!));

    const before = this.balancesOf(keys);
    const result = this.vm.sendTransaction(signed);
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
    this.pending.push({ signatures, keys, version, meta });
    return signatures[0]!;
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
