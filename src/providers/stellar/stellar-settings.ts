import { Asset, StrKey } from '@stellar/stellar-base';
import { z } from 'zod';
import { flag } from '../../platform/config';
import type { ChainSettings } from '../chain-family';
import {
  type AssetSchema,
  assetsSetting,
  BALANCE_SETTINGS,
  decimalsSetting,
  FOLLOWED_ASSET_SETTINGS,
  FOLLOWED_SETTINGS,
} from '../settings/common-settings';

export const CLASSIC_DECIMALS = 7;

const assetFields = z.strictObject({
  native: flag.default(false),
  code: z
    .string()
    .regex(/^[a-zA-Z0-9]{1,12}$/, 'must be 1 to 12 letters or digits')
    .optional(),
  issuer: z
    .string()
    .refine((text) => StrKey.isValidEd25519PublicKey(text), 'must be a G… address')
    .optional(),
  contract: z
    .string()
    .refine((text) => StrKey.isValidContract(text), 'must be a C… address')
    .optional(),
  decimals: decimalsSetting.optional(),
  checkDecimals: flag.default(true),
  ...FOLLOWED_ASSET_SETTINGS,
});

export function stellarAssetSchema(passphrase: string): AssetSchema {
  return assetFields.transform(({ native, code, issuer, contract, decimals, ...common }, context) => {
    const refuse = (message: string): never => {
      context.addIssue(message);
      return z.NEVER;
    };
    const isClassic = code !== undefined && issuer !== undefined;
    if (
      [native, code ?? issuer, contract].filter(Boolean).length !== 1 ||
      !(native || isClassic || contract)
    ) {
      return refuse('needs one of native: true, code with issuer, or contract');
    }
    if (contract !== undefined) {
      return decimals === undefined
        ? refuse('needs decimals')
        : { contract, fullName: null, native, decimals, ...common };
    }
    if ((decimals ?? CLASSIC_DECIMALS) !== CLASSIC_DECIMALS) {
      return refuse('has 7 decimals, like every classic Stellar asset');
    }
    const asset = isClassic ? new Asset(code, issuer) : Asset.native();
    const fullName = isClassic ? `${code}:${issuer}` : null;
    return {
      contract: asset.contractId(passphrase),
      fullName,
      native,
      decimals: CLASSIC_DECIMALS,
      ...common,
    };
  });
}

/** An asset's contract id derives from the network's passphrase. */
export function stellarSettingsSchema(passphrase: string): z.ZodType<ChainSettings> {
  return z.strictObject({
    ...FOLLOWED_SETTINGS,
    ...BALANCE_SETTINGS,
    network: z.string('must be the network passphrase').min(1),
    assets: assetsSetting(stellarAssetSchema(passphrase)),
  });
}
