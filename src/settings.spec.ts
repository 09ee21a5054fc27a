import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig, PRESETS } from '../test/support/families';
import { environmentSchema } from './platform/config/environment';
import { presetVariable } from './providers/settings/presets';

const TOKEN = '0x5FbDB2315678afecb367f032d93F642f64180aa3';

function load(yaml: string, variables: Record<string, string> = {}) {
  const path = join(mkdtempSync(join(process.env.TEST_SCRATCH!, 'config-')), 'chains.yaml');
  writeFileSync(path, yaml);
  return loadConfig({ ASSET_SYNC_CONFIG: path, ...variables });
}

function mistakesOf(yaml: string, variables?: Record<string, string>): string {
  try {
    load(yaml, variables);
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

describe('the configuration', () => {
  it('has the documented defaults, and takes an empty variable as unset', () => {
    expect(load('', { PORT: '' })).toMatchObject({
      http: { host: '127.0.0.1', port: 8080 },
      auth: { cacheTtlMs: 60_000, outageGraceMs: 600_000 },
      runs: { maxActive: 1000, retry: { maxAttempts: 5, baseDelayMs: 30_000, maxDelayMs: 900_000 } },
      watches: { ttlMs: 1_800_000, maxSize: 10_000 },
      webhooks: { allowedNetworks: [], retryScheduleMs: expect.arrayContaining([5000, 86_400_000]) },
    });
  });

  it('keeps an unquoted address as text, and fills in variables', () => {
    const yaml = `chains:\n  dev:\n    provider: evm\n    rpc: ["\${NODE_URL}"]\n    network: 31337\n    assets:\n      T: { contract: ${TOKEN}, decimals: 6 }`;
    expect(load(yaml, { NODE_URL: 'http://127.0.0.1:1/a#b: c' }).chains.get('dev')).toMatchObject({
      rpc: ['http://127.0.0.1:1/a#b: c'],
      finality: 'finalized',
      required: false,
      assets: [{ symbol: 'T', contract: TOKEN.toLowerCase(), decimals: 6, enabled: true }],
    });
  });

  it.each([...PRESETS.keys()])('turns %s on with one variable', (id) => {
    const chain = load('', { [presetVariable(id)]: 'http://127.0.0.1:1, http://127.0.0.1:2' }).chains.get(
      id,
    )!;
    expect(chain.rpc).toEqual(['http://127.0.0.1:1', 'http://127.0.0.1:2']);
    const usual = { btc: 'BTC', tron: 'USDT', solana: 'SOL' }[id.split('-')[0]!] ?? 'USDC';
    expect(chain.assets.map(({ symbol }) => symbol)).toContain(usual);
    expect(chain.required).toBe(id.startsWith('stellar'));
  });

  it("derives Stellar assets' published contract ids", () => {
    const { assets } = load('chains:\n  stellar-pubnet:\n    rpc: http://127.0.0.1:1').chains.get(
      'stellar-pubnet',
    )!;
    expect(assets).toMatchObject([
      { symbol: 'XLM', decimals: 7, contract: 'CAS3J7GYLGXMF6TDJBBYYSE3HQ6BBSMLNUQ34T6TZMYMW2EVH34XOWMA' },
      { symbol: 'USDC', decimals: 7, contract: 'CCW67TSZV3SSS2HXMBQ5JFGCKJNXKZM7UQUWUZPUTHXSTZLEO7SJMI75' },
    ]);
  });

  it("adds to a preset's assets, and switches one of them off", () => {
    const yaml =
      'chains:\n  eth-mainnet:\n    rpc: [http://127.0.0.1:1]\n    assets:\n      ETH: { native: true, decimals: 18 }\n      USDT: { enabled: false }';
    expect(
      load(yaml)
        .chains.get('eth-mainnet')!
        .assets.map(({ symbol, enabled }) => [symbol, enabled]),
    ).toEqual([
      ['USDC', true],
      ['USDT', false],
      ['ETH', true],
    ]);
  });

  it("keeps a preset's asset whose amounts alone are set", () => {
    const yaml =
      'chains:\n  eth-mainnet:\n    rpc: [http://127.0.0.1:1]\n    assets:\n      USDC: { minAmount: 1, large: { from: 100000, confirmations: 96 }, wrapped: false }';
    expect(load(yaml).chains.get('eth-mainnet')!.assets[0]).toMatchObject({
      contract: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48',
      minAmount: '1',
      large: { from: '100000', confirmations: 96 },
    });
  });

  it('names every mistake at once, and repeats no value', () => {
    const yaml = `colour: red\nchains:\n  dev:\n    provider: evm\n    rpc: [ftp://s3cret, "\${MISSING}"]\n    network: 1\n    finalty: 3\n    pollInterval: 5\n    assets:\n      T: { contract: 0x12, decimals: 6 }\n  other: {}`;
    const message = mistakesOf(yaml, {
      NODE_ENV: 'production',
      PORT: 'http',
      ASSET_SYNC_ROEL: 'api',
      ASSET_SYNC_PROVIDER_TIMEOUT: '10',
    });
    for (const name of [
      'colour',
      'dev.rpc.0',
      'MISSING',
      'finalty',
      'pollInterval',
      'T.contract',
      'other.provider',
      'DATABASE_URL',
      'PORT',
      'ROEL',
      'TIMEOUT',
    ]) {
      expect(message).toContain(name);
    }
    expect(message).not.toContain('s3cret');
  });

  it.each([
    ['quorum: 3', '', 'dev.quorum: must be at most the number of endpoints, 2'],
    ['quorum: 2', '', 'dev.rpc: lists an endpoint twice'],
    ['', 'minAmount: 0.0000001', "dev.assets.T.minAmount: has more than the asset's 6 decimals"],
    ['', 'large: { from: many, confirmations: 64 }', 'dev.assets.T.large.from: must be a positive decimal'],
  ])('refuses %s%s', (ofChain, ofAsset, mistake) => {
    const assets = `{ T: { contract: ${TOKEN}, decimals: 6, ${ofAsset} } }`;
    const rpc = '[http://127.0.0.1:1, http://127.0.0.1:1]';
    expect(
      mistakesOf(
        `chains: { dev: { provider: evm, network: 1, rpc: ${rpc}, assets: ${assets}, ${ofChain} } }`,
      ),
    ).toContain(mistake);
  });

  it('refuses a fee asset that is not listed, whose top-ups would be credited', () => {
    const yaml =
      'chains: { dev: { provider: push, feeAssets: [eth, EHT], assets: { ETH: { decimals: 18 } } } }';
    expect(mistakesOf(yaml).match(/feeAssets: \w+/g)).toEqual(['feeAssets: EHT']);
  });

  it('says where YAML is broken without quoting it', () => {
    const message = mistakesOf('chains:\n  a: [http://s3cret\n  b: 1');
    expect(message).toMatch(/not valid YAML.* line 3/);
    expect(message).not.toContain('s3cret');
  });

  it.each([
    [
      'one token under two symbols',
      `{ A: { contract: ${TOKEN}, decimals: 6 }, B: { contract: ${TOKEN.toLowerCase()}, decimals: 6 } }`,
    ],
    [
      'the coin and the contract that mirrors it',
      `{ A: { native: true, decimals: 18 }, B: { contract: 0x${'800a'.padStart(40, '0')}, decimals: 18 } }`,
    ],
  ])('refuses %s', (_name, assets) => {
    expect(
      mistakesOf(
        `chains:\n  dev: { provider: evm, rpc: [http://127.0.0.1:1], network: 1, assets: ${assets} }`,
      ),
    ).toContain('double');
  });

  it('ignores the variables that Kubernetes adds for a Service named asset-sync', () => {
    expect(
      mistakesOf('', {
        ASSET_SYNC_PORT: 'tcp://x',
        ASSET_SYNC_SERVICE_HOST: 'x',
        ASSET_SYNC_API_PORT_80_TCP_ADDR: 'x',
      }),
    ).toBe('');
  });

  it('is documented in full', () => {
    const root = join(__dirname, '..');
    const page = readFileSync(join(root, 'docs', 'configuration.md'), 'utf8');
    const chainKeys = [
      'provider',
      'rpc',
      'headers',
      'network',
      'finality',
      'quorum',
      'pollInterval',
      'stallAfter',
      'syncEvery',
      'reconcileEvery',
      'required',
      'traces',
      'rateLimit',
      'maxLogs',
      'indexedTokens',
      'autoWatch',
      'assets',
    ];
    const chain = load('', { ASSET_SYNC_RPC_ETH_MAINNET: 'http://127.0.0.1:1' }).chains.get('eth-mainnet')!;
    expect(
      Object.keys(chain)
        .map((key) => key.replace(/Ms$/, ''))
        .sort(),
    ).toEqual(['id', 'traits', ...chainKeys].sort());
    const settings = Object.keys(environmentSchema.shape);
    expect(
      [...settings, ...chainKeys, ...PRESETS.keys()].filter((name) => !page.includes(`\`${name}\``)),
    ).toEqual([]);

    const mentioned = `${page}\n${readFileSync(join(root, '.env.example'), 'utf8')}`.match(
      /\b(ASSET_SYNC|WATCHED_TX)_[A-Z_]+\b/g,
    )!;
    expect(
      mentioned.filter(
        (name) => !settings.includes(name) && !/_RPC_|^ASSET_SYNC_(USERNAME|PASSWORD)$/.test(name),
      ),
    ).toEqual([]);
  });
});
