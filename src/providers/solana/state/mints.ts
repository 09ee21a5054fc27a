import { z } from 'zod';
import type { AssetConfig } from '../../../domain';
import type { Call } from '../../call';
import { MisconfiguredError, parseAnswer } from '../../provider-error';
import type { Ask } from '../node/ask';
import { associatedAccount, TOKEN_PROGRAMS } from './associated-account';

const mintSchema = z.object({
  owner: z.enum(TOKEN_PROGRAMS),
  data: z.object({
    parsed: z.object({
      type: z.literal('mint'),
      info: z.object({
        decimals: z.int().min(0),
        extensions: z.array(z.object({ extension: z.string() })).default([]),
      }),
    }),
  }),
});

type Mint = z.output<typeof mintSchema>['data']['parsed']['info'] & { program: string };

/** What some of Token-2022's extensions mean for whoever takes deposits. */
const RISKS: Partial<Record<string, string>> = {
  permanentDelegate: 'a permanent delegate, who can take tokens back from any account',
  confidentialTransferMint: 'confidential transfers, which show no amount and so yield no deposit',
  confidentialMintBurn: 'confidential minting, which shows no amount and so yields no deposit',
  transferHook: 'a transfer hook, whose program can refuse your sweeps',
  pausableConfig: 'a pause, with which its issuer can stop your sweeps',
  nonTransferable: 'no transfers at all, so what arrives cannot be swept',
  interestBearingConfig: 'interest, so wallets show more than the amounts here',
  scaledUiAmountConfig: 'a multiplier, so wallets show other amounts than those here',
};

export class Mints {
  private readonly known = new Map<string, Mint>();

  constructor(private readonly ask: Ask) {}

  /** Null if the address is no mint. */
  async decimals(address: string, call: Call): Promise<number | null> {
    return (await this.find(address, call))?.decimals ?? null;
  }

  /** The account at which a wallet has an asset: its associated token account, or for the coin the wallet itself. */
  async accountOf(wallet: string, { symbol, contract }: AssetConfig, call: Call): Promise<string> {
    if (contract === null) return wallet;
    const mint = await this.find(contract, call);
    if (!mint) throw new MisconfiguredError('unfit', `The contract of ${symbol} is no mint.`);
    return associatedAccount(wallet, mint.program, contract);
  }

  async warnings(assets: AssetConfig[], call: Call): Promise<string[]> {
    const warnings: string[] = [];
    for (const { symbol, contract } of assets) {
      const mint = contract === null ? undefined : await this.find(contract, call);
      for (const risk of mint?.extensions.flatMap(({ extension }) => RISKS[extension] ?? []) ?? [])
        warnings.push(`${symbol} has ${risk}.`);
    }
    return warnings;
  }

  private async find(address: string, call: Call): Promise<Mint | undefined> {
    if (this.known.has(address)) return this.known.get(address);
    const answer = await this.ask(
      'getAccountInfo',
      [address, { commitment: 'finalized', encoding: 'jsonParsed' }],
      call,
    );
    const { value } = parseAnswer(z.object({ value: z.looseObject({}).nullable() }), answer, 'account');
    const account = mintSchema.safeParse(value).data;
    if (account) this.known.set(address, { ...account.data.parsed.info, program: account.owner });
    return this.known.get(address);
  }
}
