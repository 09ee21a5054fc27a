import { z } from 'zod';
import type { AssetConfig } from '../../domain';
import type { ChainSettings, Preset } from '../chain-family';
import { coinOrTokenSchema, finalizedSetting } from '../settings/coin-or-token';
import { assetsSetting, FOLLOWED_SETTINGS, intervalSetting } from '../settings/common-settings';
import { isAddress } from './solana-spelling';

export const COIN_DECIMALS = 9;

/** The mints of wrapped SOL, under each of the two token programs. */
export const WRAPPED_COIN = [
  'So11111111111111111111111111111111111111112',
  '9pan9bMn5HatX4EJdBwg9VgCa7Uz5HL8N1m5D3NdXejP',
];

export const solanaAssetSchema = coinOrTokenSchema(
  z.string().refine(isAddress, "must be a mint's address, in base58"),
  COIN_DECIMALS,
);

export const solanaSettingsSchema: z.ZodType<ChainSettings> = z.strictObject({
  ...FOLLOWED_SETTINGS,
  network: z.string('must be the genesis hash').refine(isAddress, 'must be the genesis hash, in base58'),
  finality: finalizedSetting,
  reconcileEvery: intervalSetting.optional(),
  assets: assetsSetting(solanaAssetSchema),
});

export function solanaAssetListFault(assets: AssetConfig[]): string | undefined {
  const wrapped = assets.find(({ contract }) => WRAPPED_COIN.includes(contract ?? ''));
  return wrapped && assets.some(({ native }) => native)
    ? `${wrapped.symbol} is wrapped SOL, so one deposit would arrive twice: as that, and as SOL when it is unwrapped. List only one of the two`
    : undefined;
}

const SOL = { native: 'true' };

export const SOLANA_PRESETS: Record<string, Preset> = {
  'solana-mainnet': {
    network: '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d',
    assets: {
      SOL,
      USDC: { contract: 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v', decimals: '6' },
      USDT: { contract: 'Es9vMFrzaCERmJfrF4H2FYD4KCoNkY11McCe8BenwNYB', decimals: '6' },
    },
  },
  'solana-devnet': { network: 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG', assets: { SOL } },
};
