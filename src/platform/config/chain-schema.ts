import ms from 'ms';
import { z } from 'zod';
import { evmAssetSchema, reportedAssetSchema, stellarAssetSchema } from './asset-schema';
import { type AssetConfig, type ChainConfig, PROVIDER_KINDS, type ProviderKind } from './chain-config';
import { describeIssues, flag, integer, positiveDuration, splitAtCommas } from './values';

const DEFAULTS = {
  rpc: [],
  headers: {},
  network: null,
  finality: 1,
  pollInterval: ms('2s'),
  stallAfter: ms('2m'),
  syncEvery: null,
  required: false,
  traces: true,
  rateLimit: null,
  maxLogs: null,
  autoWatch: false,
};

/** zkSync's and EIP-7708's. */
const COIN_MIRRORS = new Set<string | null>([`0x${'800a'.padStart(40, '0')}`, `0x${'e'.padStart(40, 'f')}`]);

const confirmations = integer(1, 1_000_000);

function assetsOf(asset: z.ZodType<Omit<AssetConfig, 'symbol'>>): z.ZodType<AssetConfig[]> {
  const symbol = z.string().regex(/^[A-Za-z0-9][\w.-]{0,31}$/, 'must be up to 32 letters, digits, ., _ or -');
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

const remote = {
  provider: z.enum(PROVIDER_KINDS),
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

const followed = {
  ...remote,
  pollInterval: positiveDuration().optional(),
  stallAfter: positiveDuration().optional(),
  autoWatch: flag.optional(),
};

const evm = z.strictObject({
  ...followed,
  network: integer(1).transform(String),
  finality: z
    .union(
      [z.enum(['safe', 'finalized']), confirmations],
      'must be a number of confirmations, safe or finalized',
    )
    .default('finalized'),
  traces: flag.optional(),
  maxLogs: integer(2).optional(),
  assets: assetsOf(evmAssetSchema).refine(
    (assets) =>
      !assets.some((each) => each.native) || !assets.some((each) => COIN_MIRRORS.has(each.contract)),
    'lists the native coin and a contract that logs it as a token, which would double its transfers',
  ),
});

const push = z.strictObject({
  provider: z.literal('push'),
  finality: confirmations.optional(),
  assets: assetsOf(reportedAssetSchema),
});

const bridge = push.extend({
  ...remote,
  syncEvery: z
    .union(
      [z.literal('off').transform(() => null), positiveDuration()],
      'must be a duration such as 1m, or off',
    )
    .default(ms('1m')),
});

type ChainFields = Partial<Omit<ChainConfig, 'id' | `${string}Ms`>> & {
  provider: ProviderKind;
  assets: AssetConfig[];
  pollInterval?: number;
  stallAfter?: number;
  syncEvery?: number | null;
};

function stellar(passphrase: string): z.ZodType<ChainFields> {
  return z.strictObject({
    ...followed,
    network: z.string('must be the network passphrase').min(1),
    required: flag.default(true),
    assets: assetsOf(stellarAssetSchema(passphrase)),
  });
}

/** Parses one entry of `chains`, or adds every mistake in it to `mistakes`. */
export function parseChain(id: string, raw: Record<string, unknown>, mistakes: string[]): ChainConfig | null {
  if (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(id)) {
    mistakes.push(`chains.${id}: a chain's id must be up to 64 letters, digits, ., _ or -`);
  }
  const provider = PROVIDER_KINDS.find((kind) => kind === raw.provider);
  if (provider === undefined) {
    mistakes.push(
      `chains.${id}.provider: must be one of ${PROVIDER_KINDS.join(', ')}, as ${id} is no preset`,
    );
    return null;
  }
  const schemas: Record<ProviderKind, z.ZodType<ChainFields>> = {
    evm,
    alchemy: evm,
    stellar: stellar(String(raw.network)),
    bridge,
    push,
  };
  const parsed = schemas[provider].safeParse(raw);
  if (!parsed.success) {
    mistakes.push(...describeIssues(parsed.error, ['chains', id]));
    return null;
  }
  const { pollInterval, stallAfter, syncEvery, ...rest } = { ...DEFAULTS, ...parsed.data };
  return { id, ...rest, pollIntervalMs: pollInterval, stallAfterMs: stallAfter, syncEveryMs: syncEvery };
}
