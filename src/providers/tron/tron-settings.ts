import { z } from 'zod';
import type { ChainConfig } from '../../domain';
import { flag, integer, positiveDuration } from '../../platform/config';
import type { ChainSettings, Preset } from '../chain-family';
import { coinOrTokenSchema, finalizedSetting } from '../settings/coin-or-token';
import { assetsSetting, FOLLOWED_SETTINGS, intervalSetting } from '../settings/common-settings';
import { hexHashDigits } from '../spelling/hex-hash';
import { storedAddress } from './tron-spelling';

export const COIN_DECIMALS = 6;

export interface TronSettings {
  /** Whether TRX that contracts send is looked for, which needs a node that keeps internal transactions. */
  traces: boolean;
  /** The id of a transaction that has internal ones, for a network too quiet to show any in its newest blocks. */
  tracedTransaction?: string;
  /** By the port in an endpoint's URL, the one at which that node serves solidified blocks. */
  solidityPorts: Record<string, number>;
}

export type TronChain = ChainConfig & TronSettings;

function hashSetting(message: string): z.ZodType<string> {
  return z.string(message).transform(hexHashDigits).pipe(z.string(message));
}

export const tronAssetSchema = coinOrTokenSchema(
  z.string().transform(storedAddress).pipe(z.string('must be a T… address with a right checksum')),
  COIN_DECIMALS,
);

export const tronSettingsSchema: z.ZodType<ChainSettings & TronSettings> = z.strictObject({
  ...FOLLOWED_SETTINGS,
  network: hashSetting("must be the genesis block's id, of 64 hex digits"),
  finality: finalizedSetting,
  // A block's time. Each poll brings the newest block along, so asking sooner would only fetch it twice.
  pollInterval: positiveDuration().prefault('3s'),
  // Each balance takes a call, so the operator chooses how often.
  reconcileEvery: intervalSetting.optional(),
  traces: flag.default(true),
  tracedTransaction: hashSetting("must be a transaction's id").optional(),
  solidityPorts: z
    .record(z.string().regex(/^\d+$/, 'must be a port'), integer(1, 65_535))
    .default({ 8090: 8091 }),
  assets: assetsSetting(tronAssetSchema),
});

function preset(network: string, usdt: string): Preset {
  return { network, assets: { USDT: { contract: usdt, decimals: '6' } } };
}

export const TRON_PRESETS: Record<string, Preset> = {
  'tron-mainnet': preset(
    '00000000000000001ebf88508a03865c71d452e25f4d51194196a1d22b6653dc',
    'TR7NHqjeKQxGTCi8q8ZY4pL8otSzgjLj6t',
  ),
  'tron-nile': preset(
    '0000000000000000d698d4192c56cb6be724a558448e2684802de4d6cd8690dc',
    'TXYZopYRdj2D9XRtbG411XZZ3kM5VkAeBf',
  ),
};
