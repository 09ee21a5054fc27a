import { z } from 'zod';
import { ASSET_SYMBOL, type AssetConfig, MAX_AMOUNT_LENGTH, MAX_HEIGHT } from '../../domain';
import { flag, integer, positiveDuration, splitAtCommas } from '../../platform/config';

// The parts from which a family builds the schema of its settings.

export const confirmationsSetting = integer(1, 1_000_000);
const amountSetting = z.string('must be an amount').trim().max(MAX_AMOUNT_LENGTH, 'is too long');
export const decimalsSetting = integer(0, 77);

export const intervalSetting = z.union(
  [z.literal('off').transform(() => null), positiveDuration()],
  'must be a duration such as 1m, or off',
);

export const largeSetting = z.strictObject(
  { from: amountSetting, confirmations: confirmationsSetting },
  'must have from and confirmations',
);

/** The keys that every family's assets have. */
export const ASSET_SETTINGS = {
  enabled: flag.default(true),
  fromBlock: integer(0, MAX_HEIGHT).optional(),
  minAmount: amountSetting.optional(),
  reviewFrom: amountSetting.optional(),
};

/** For an asset of a chain whose blocks we read. */
export const FOLLOWED_ASSET_SETTINGS = {
  ...ASSET_SETTINGS,
  large: largeSetting.optional(),
};

/** For a chain whose provider we call. */
export const REMOTE_SETTINGS = {
  rpc: z.preprocess(
    (value) => (typeof value === 'string' ? splitAtCommas(value) : value),
    z
      .array(
        z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
        'must list the endpoints',
      )
      .min(1, 'must list the endpoints'),
  ),
  headers: z
    .record(
      z.string().regex(/^[\w-]+$/, 'is no header name'),
      z.string().regex(/^[\x20-\x7e]*$/, 'must be one line of ASCII'),
    )
    .optional(),
  required: flag.optional(),
  rateLimit: z.coerce
    .number('must be a number of requests a second')
    .positive('must be above zero')
    .optional(),
};

/** For a chain whose blocks we read. */
export const FOLLOWED_SETTINGS = {
  ...REMOTE_SETTINGS,
  quorum: integer(1).optional(),
  pollInterval: positiveDuration().optional(),
  stallAfter: positiveDuration().optional(),
  autoWatch: flag.optional(),
};

/** For a chain whose nodes can tell balances. */
export const BALANCE_SETTINGS = { reconcileEvery: intervalSetting.prefault('24h') };

export type AssetSchema = z.ZodType<Omit<AssetConfig, 'symbol'>>;

/** A chain's `assets`: a mapping from each symbol to what `asset` parses. */
export function assetsSetting(asset: AssetSchema): z.ZodType<AssetConfig[]> {
  const symbol = z.string().regex(ASSET_SYMBOL.pattern, ASSET_SYMBOL.rule);
  return z
    .record(symbol, asset, 'must list at least one asset')
    .transform((assets) => Object.entries(assets).map(([name, rest]) => ({ symbol: name, ...rest })))
    .refine((assets) => assets.length > 0, 'must list at least one asset')
    .refine(
      (assets) => isDistinct(assets.map((each) => each.symbol.toLowerCase())),
      'has two symbols that differ only in letter case',
    )
    .refine(
      (assets) => isDistinct(assets.flatMap((each) => each.contract ?? (each.native ? 'native' : []))),
      'lists one asset under two symbols, which would double its transfers',
    );
}

function isDistinct(values: string[]): boolean {
  return new Set(values).size === values.length;
}
