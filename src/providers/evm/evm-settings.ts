import { z } from 'zod';
import type { ChainConfig } from '../../domain';
import { flag, integer } from '../../platform/config';
import type { ChainSettings } from '../chain-family';
import {
  type AssetSchema,
  assetsSetting,
  BALANCE_SETTINGS,
  confirmationsSetting,
  decimalsSetting,
  FOLLOWED_ASSET_SETTINGS,
  FOLLOWED_SETTINGS,
} from '../settings/common-settings';
import { dialectOf, DIALECTS } from './dialects/dialects';
import { isEvmAddress } from './evm-spelling';

export interface EvmSettings {
  /** Names the rules of a network that is not known by its chain id. */
  dialect?: string;
  /** Whether coins that contracts send are looked for, which needs a node that can trace. */
  traces: boolean;
  /** The length at which the provider cuts a list of logs without saying so. */
  maxLogs: number | null;
  /** Contracts of which the operator promises that every Transfer indexes its parties. */
  indexedTokens: string[];
}

export type EvmChain = ChainConfig & EvmSettings;

function contractSetting(network: string | null): z.ZodString {
  return z
    .string()
    .refine(
      (text) => isEvmAddress(text, network),
      'must be an EVM address, in lower case or with a right checksum',
    );
}

function dialectSetting(network: string): z.ZodType<string> {
  const names = DIALECTS.map(({ name }) => name);
  return z
    .enum(names, `must be one of ${names.join(', ')}`)
    .refine(
      (dialect) => dialectOf({ network, dialect }).name === dialect,
      `must be left out, since network ${network} is known to be ${dialectOf({ network }).name}`,
    );
}

export function evmAssetSchema(network: string | null): AssetSchema {
  return z
    .strictObject({
      contract: contractSetting(network).optional(),
      native: flag.default(false),
      decimals: decimalsSetting,
      checkDecimals: flag.default(true),
      wrapped: flag.optional(),
      ...FOLLOWED_ASSET_SETTINGS,
    })
    .refine(
      (asset) => asset.native === (asset.contract === undefined),
      'needs either contract or native: true',
    )
    .refine((asset) => !(asset.native && asset.wrapped), 'is the coin itself, and so cannot be wrapped')
    .transform((asset) => {
      const contract = asset.contract?.toLowerCase() ?? null;
      const isKnownWrapper = dialectOf({ network }).wrappers.includes(contract ?? '');
      return { ...asset, contract, wrapped: asset.wrapped ?? isKnownWrapper };
    });
}

export function evmSettingsSchema(network: string): z.ZodType<ChainSettings & EvmSettings> {
  return z
    .strictObject({
      ...FOLLOWED_SETTINGS,
      ...BALANCE_SETTINGS,
      network: integer(1).transform(String),
      finality: z
        .union(
          [z.enum(['safe', 'finalized']), confirmationsSetting],
          'must be a number of confirmations, safe or finalized',
        )
        .default('finalized'),
      dialect: dialectSetting(network).optional(),
      traces: flag.default(true),
      maxLogs: integer(2).nullable().default(null),
      indexedTokens: z.array(contractSetting(network).transform((text) => text.toLowerCase())).default([]),
      assets: assetsSetting(evmAssetSchema(network)),
    })
    .transform((settings) => {
      const { movesInReceipt, coinContract } = dialectOf(settings);
      return {
        ...settings,
        // Where receipts show every payment, reading them all asks nothing more of the node.
        traces: settings.traces || movesInReceipt !== undefined,
        ...(coinContract && { coinContract: coinContract(settings.network) }),
      };
    });
}
