import { z } from 'zod';
import type { FamilyTraits } from '../../domain';
import type { Spelling } from '../chain-family';
import {
  ASSET_SETTINGS,
  type AssetSchema,
  assetsSetting,
  confirmationsSetting,
  decimalsSetting,
} from '../settings/common-settings';

// What the families share whose transfers another system reports, whether we fetch its reports or it pushes them.

export const REPORTED_TRAITS: Omit<FamilyTraits, 'source'> = {
  storedAs: 'reported',
  canFork: true,
  hasMemos: false,
  requiredByDefault: false,
};

export const reportedAssetSchema: AssetSchema = z
  .strictObject({ decimals: decimalsSetting, ...ASSET_SETTINGS })
  .transform((asset) => ({ ...asset, contract: null, native: false }));

export const REPORTED_SETTINGS = {
  finality: confirmationsSetting.optional(),
  assets: assetsSetting(reportedAssetSchema),
  feeAssets: z.array(z.string(), 'must be a list of symbols').optional(),
};

/** We do not know the chain, so its addresses and hashes are kept as they are, except that hex has no letter case. */
export function normalizeOpaque(text: string): string {
  return /^0x[0-9a-f]+$/i.test(text) ? text.toLowerCase() : text;
}

export const opaqueSpelling: Spelling = {
  destination: (address, memo) => ({ address: normalizeOpaque(address), memo }),
  txHash: normalizeOpaque,
};
