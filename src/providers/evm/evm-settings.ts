import { isAddress } from 'viem/utils';
import { z } from 'zod';
import type { ChainConfig } from '../../domain';
import { flag, integer } from '../../platform/config';
import {
  type AssetSchema,
  assetsSetting,
  confirmationsSetting,
  decimalsSetting,
  enabledSetting,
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

const assetSchema: AssetSchema = z
  .strictObject({
    contract: z
      .string()
      .refine((text) => isAddress(text), 'must be an EVM address, in lower case or with a right checksum')
      .optional(),
    native: flag.default(false),
    decimals: decimalsSetting,
    enabled: enabledSetting,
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
  assets: assetsSetting(assetSchema).refine(
    (assets) =>
      !assets.some((each) => each.native) || !assets.some((each) => COIN_MIRRORS.has(each.contract)),
    'lists the native coin and a contract that logs it as a token, which would double its transfers',
  ),
});
