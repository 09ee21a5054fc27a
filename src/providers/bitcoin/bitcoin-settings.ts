import { z } from 'zod';
import type { ChainConfig } from '../../domain';
import { flag, positiveDuration } from '../../platform/config';
import type { ChainSettings, Preset } from '../chain-family';
import {
  type AssetSchema,
  assetsSetting,
  confirmationsSetting,
  decimalsSetting,
  FOLLOWED_ASSET_SETTINGS,
  FOLLOWED_SETTINGS,
  intervalSetting,
} from '../settings/common-settings';
import { NETWORK_NAMES, type NetworkName } from './networks';

export const COIN_DECIMALS = 8;

export interface BitcoinSettings {
  network: NetworkName;
  finality: number;
  /** The path of the file in which the node leaves its login. */
  cookieFile?: string;
}

export type BitcoinChain = ChainConfig & BitcoinSettings;

export const bitcoinAssetSchema: AssetSchema = z
  .strictObject({
    native: flag.default(true),
    decimals: decimalsSetting.default(COIN_DECIMALS),
    ...FOLLOWED_ASSET_SETTINGS,
  })
  .refine(({ native }) => native, 'must be the coin itself, since Bitcoin has no tokens')
  .refine(({ decimals }) => decimals === COIN_DECIMALS, `has ${COIN_DECIMALS} decimals`)
  .transform((asset) => ({ ...asset, contract: null }));

export const bitcoinSettingsSchema: z.ZodType<ChainSettings & BitcoinSettings> = z.strictObject({
  ...FOLLOWED_SETTINGS,
  network: z.enum(NETWORK_NAMES, `must be one of ${NETWORK_NAMES.join(', ')}`),
  finality: confirmationsSetting.default(6),
  // At ten minutes a block on average, an hour without one comes every three days.
  stallAfter: positiveDuration().prefault('2h'),
  // A scan keeps a mainnet node busy for minutes, so the operator chooses how often.
  reconcileEvery: intervalSetting.optional(),
  cookieFile: z.string('must be a path').min(1, 'must be a path').optional(),
  assets: assetsSetting(bitcoinAssetSchema),
});

function preset(network: NetworkName): Preset {
  return { network, assets: { BTC: { native: 'true' } } };
}

export const BITCOIN_PRESETS: Record<string, Preset> = {
  'btc-mainnet': preset('mainnet'),
  'btc-testnet4': preset('testnet4'),
  'btc-signet': preset('signet'),
};
