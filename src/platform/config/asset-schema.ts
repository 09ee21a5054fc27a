import { Asset, StrKey } from '@stellar/stellar-base';
import { isAddress } from 'viem/utils';
import { z } from 'zod';
import type { AssetConfig } from './chain-config';
import { flag, integer } from './values';

type AssetSchema = z.ZodType<Omit<AssetConfig, 'symbol'>>;

const STELLAR_CLASSIC_DECIMALS = 7;
const decimals = integer(0, 77);
const enabled = flag.default(true);

export const evmAssetSchema: AssetSchema = z
  .strictObject({
    contract: z
      .string()
      .refine((text) => isAddress(text), 'must be an EVM address, in lower case or with a right checksum')
      .optional(),
    native: flag.default(false),
    decimals,
    enabled,
  })
  .refine((asset) => asset.native === (asset.contract === undefined), 'needs either contract or native: true')
  .transform((asset) => ({ ...asset, contract: asset.contract?.toLowerCase() ?? null }));

export const reportedAssetSchema: AssetSchema = z
  .strictObject({ decimals, enabled })
  .transform((asset) => ({ ...asset, contract: null, native: false }));

const stellarAssetFields = z.strictObject({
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
  decimals: decimals.optional(),
  enabled,
});

export function stellarAssetSchema(passphrase: string): AssetSchema {
  return stellarAssetFields.transform(({ native, code, issuer, contract, decimals, enabled }, context) => {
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
      return decimals === undefined ? refuse('needs decimals') : { contract, native, decimals, enabled };
    }
    if ((decimals ?? STELLAR_CLASSIC_DECIMALS) !== STELLAR_CLASSIC_DECIMALS) {
      return refuse('has 7 decimals, like every classic Stellar asset');
    }
    const asset = isClassic ? new Asset(code, issuer) : Asset.native();
    return { contract: asset.contractId(passphrase), native, decimals: STELLAR_CLASSIC_DECIMALS, enabled };
  });
}
