import { z } from 'zod';
import { flag } from '../../platform/config';
import { type AssetSchema, decimalsSetting, FOLLOWED_ASSET_SETTINGS } from './common-settings';

/** An asset that is the chain's coin, whose decimals are known, or a token that `contract` names. */
export function coinOrTokenSchema(contract: z.ZodType<string>, coinDecimals: number): AssetSchema {
  return z
    .strictObject({
      contract: contract.optional(),
      native: flag.default(false),
      decimals: decimalsSetting.optional(),
      checkDecimals: flag.default(true),
      ...FOLLOWED_ASSET_SETTINGS,
    })
    .refine(
      (asset) => asset.native === (asset.contract === undefined),
      'needs either contract or native: true',
    )
    .refine(({ native, decimals }) => native || decimals !== undefined, 'needs decimals')
    .refine(
      ({ native, decimals = coinDecimals }) => !native || decimals === coinDecimals,
      `has ${coinDecimals} decimals`,
    )
    .transform((asset) => ({
      ...asset,
      contract: asset.contract ?? null,
      decimals: asset.decimals ?? coinDecimals,
    }));
}

/** For a chain that has one kind of final block. The setting may name it, and nothing else. */
export const finalizedSetting = z.literal('finalized', 'must be finalized').default('finalized');
