import { isAddress } from 'viem/utils';
import { z } from 'zod';
import type { AssetConfig, ChainConfig } from '../../domain';
import { flag, integer } from '../../platform/config';
import {
  ASSET_SETTINGS,
  type AssetSchema,
  assetsSetting,
  confirmationsSetting,
  decimalsSetting,
  FOLLOWED_SETTINGS,
} from '../settings/common-settings';

export interface EvmSettings {
  /** Whether coins that contracts send are looked for, which needs a node that can trace. */
  traces: boolean;
  /** The length at which the provider cuts a list of logs without saying so. */
  maxLogs: number | null;
}

export type EvmChain = ChainConfig & EvmSettings;

/** The contracts at which zkSync and EIP-7708 log each payment of the coin as if it were a token. */
const COIN_MIRRORS = new Set<string | null>([`0x${'800a'.padStart(40, '0')}`, `0x${'e'.padStart(40, 'f')}`]);

export const evmAssetSchema: AssetSchema = z
  .strictObject({
    contract: z
      .string()
      .refine((text) => isAddress(text), 'must be an EVM address, in lower case or with a right checksum')
      .optional(),
    native: flag.default(false),
    decimals: decimalsSetting,
    checkDecimals: flag.default(true),
    ...ASSET_SETTINGS,
  })
  .refine((asset) => asset.native === (asset.contract === undefined), 'needs either contract or native: true')
  .transform((asset) => ({ ...asset, contract: asset.contract?.toLowerCase() ?? null }));

export const evmSettingsSchema = z.strictObject({
  ...FOLLOWED_SETTINGS,
  network: integer(1).transform(String),
  finality: z
    .union(
      [z.enum(['safe', 'finalized']), confirmationsSetting],
      'must be a number of confirmations, safe or finalized',
    )
    .default('finalized'),
  traces: flag.default(true),
  maxLogs: integer(2).nullable().default(null),
  assets: assetsSetting(evmAssetSchema),
});

export function evmAssetListFault(assets: AssetConfig[]): string | undefined {
  return assets.some((each) => each.native) && assets.some((each) => COIN_MIRRORS.has(each.contract))
    ? 'lists the native coin and a contract that logs it as a token, which would double its transfers'
    : undefined;
}
