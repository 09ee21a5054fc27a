import { Networks } from '@stellar/stellar-base';

/** A chain as the YAML file would spell it, less its endpoints. */
export interface Preset {
  provider: string;
  network: string;
  assets: Record<string, Record<string, string>>;
}

function evm(chainId: number, decimals: number, tokens: Record<string, string>): Preset {
  const assets = Object.entries(tokens).map(
    ([symbol, contract]) => [symbol, { contract, decimals: String(decimals) }] as const,
  );
  return { provider: 'evm', network: String(chainId), assets: Object.fromEntries(assets) };
}

function stellar(passphrase: string, usdcIssuer: string): Preset {
  return {
    provider: 'stellar',
    network: passphrase,
    assets: { XLM: { native: 'true' }, USDC: { code: 'USDC', issuer: usdcIssuer } },
  };
}

export const PRESETS: ReadonlyMap<string, Preset> = new Map(
  Object.entries({
    'eth-mainnet': evm(1, 6, {
      USDC: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
      USDT: '0xdAC17F958D2ee523a2206206994597C13D831ec7',
    }),
    'eth-sepolia': evm(11_155_111, 6, { USDC: '0x1c7D4B196Cb0C7B01d743Fbc6116a902379C7238' }),
    'base-mainnet': evm(8453, 6, {
      USDC: '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913',
      USDbC: '0xd9aAEc86B65D86f6A7B5B1b0c42FFA531710b6CA',
      USDT: '0xfde4C96c8593536E31F229EA8f37b2ADa2699bb2',
    }),
    'arb-mainnet': evm(42_161, 6, {
      USDC: '0xaf88d065e77c8cC2239327C5EDb3A432268e5831',
      'USDC.e': '0xFF970A61A04b1cA14834A43f5dE4533eBDDB5CC8',
      USDT: '0xFd086bC7CD5C481DCC9C85ebE478A1C0b69FCbb9',
    }),
    'opt-mainnet': evm(10, 6, {
      USDC: '0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85',
      'USDC.e': '0x7F5c764cBc14f9669B88837ca1490cCa17c31607',
      USDT: '0x94b008aA00579c1307B0EF2c499aD98a8ce58e58',
    }),
    'polygon-mainnet': evm(137, 6, {
      USDC: '0x3c499c542cEF5E3811e1192ce70d8cC03d5c3359',
      'USDC.e': '0x2791Bca1f2de4661ED88A30C99A7a9449Aa84174',
      USDT: '0xc2132D05D31c914a87C6611C10748AEb04B58e8F',
    }),
    'bnb-mainnet': evm(56, 18, {
      USDC: '0x8AC76a51cc950d9822D68b83fE1Ad97B32Cd580d',
      USDT: '0x55d398326f99059fF775485246999027B3197955',
    }),
    'stellar-pubnet': stellar(Networks.PUBLIC, 'GA5ZSEJYB37JRC5AVCIA5MOP4RHTM335X2KGX3IHOJAPP5RE34K4KZVN'),
    'stellar-testnet': stellar(Networks.TESTNET, 'GBBD47IF6LWK7P7MDEVSCWR7DPUWV3NY3DTQEVFL4NAT4AQH3ZLLFLA5'),
  }),
);

export function presetVariable(presetId: string): string {
  return `ASSET_SYNC_RPC_${presetId.toUpperCase().replaceAll('-', '_')}`;
}

/** Lays a chain's own keys over its preset's. An asset that says only `enabled` keeps the preset's definition. */
export function overPreset(preset: Preset, chain: Record<string, unknown>): Record<string, unknown> {
  const own = chain.assets ?? {};
  if (!isMapping(own)) return { ...preset, ...chain };
  const assets: Record<string, unknown> = { ...preset.assets };
  for (const [symbol, asset] of Object.entries(own)) {
    const onlySwitches = isMapping(asset) && Object.keys(asset).every((key) => key === 'enabled');
    assets[symbol] = onlySwitches ? { ...preset.assets[symbol], ...asset } : asset;
  }
  return { ...preset, ...chain, assets };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
