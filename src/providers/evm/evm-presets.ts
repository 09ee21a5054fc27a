import type { Preset } from '../chain-family';

function preset(chainId: number, decimals: number, tokens: Record<string, string>): Preset {
  const assets = Object.entries(tokens).map(
    ([symbol, contract]) => [symbol, { contract, decimals: String(decimals) }] as const,
  );
  return { network: String(chainId), assets: Object.fromEntries(assets) };
}

export const EVM_PRESETS: Record<string, Preset> = {
  'eth-mainnet': preset(1, 6, {
    USDC: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
    USDT: '0xdAC17F958D2ee523a2206206994597C13D831ec7',
  }),
  'eth-sepolia': preset(11_155_111, 6, { USDC: '0x1c7D4B196Cb0C7B01d743Fbc6116a902379C7238' }),
  'base-mainnet': preset(8453, 6, {
    USDC: '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913',
    USDbC: '0xd9aAEc86B65D86f6A7B5B1b0c42FFA531710b6CA',
    USDT: '0xfde4C96c8593536E31F229EA8f37b2ADa2699bb2',
  }),
  'arb-mainnet': preset(42_161, 6, {
    USDC: '0xaf88d065e77c8cC2239327C5EDb3A432268e5831',
    'USDC.e': '0xFF970A61A04b1cA14834A43f5dE4533eBDDB5CC8',
    USDT: '0xFd086bC7CD5C481DCC9C85ebE478A1C0b69FCbb9',
  }),
  'opt-mainnet': preset(10, 6, {
    USDC: '0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85',
    'USDC.e': '0x7F5c764cBc14f9669B88837ca1490cCa17c31607',
    USDT: '0x94b008aA00579c1307B0EF2c499aD98a8ce58e58',
  }),
  'polygon-mainnet': preset(137, 6, {
    USDC: '0x3c499c542cEF5E3811e1192ce70d8cC03d5c3359',
    'USDC.e': '0x2791Bca1f2de4661ED88A30C99A7a9449Aa84174',
    USDT: '0xc2132D05D31c914a87C6611C10748AEb04B58e8F',
  }),
  'bnb-mainnet': preset(56, 18, {
    USDC: '0x8AC76a51cc950d9822D68b83fE1Ad97B32Cd580d',
    USDT: '0x55d398326f99059fF775485246999027B3197955',
  }),
};

/** The presets' tokens on a network, in lower case. List only tokens whose every Transfer indexes its parties. */
export function wellKnownContracts(network: string | null): string[] {
  return Object.values(EVM_PRESETS)
    .filter((each) => each.network === network)
    .flatMap(({ assets }) => Object.values(assets as Record<string, { contract: string }>))
    .map(({ contract }) => contract.toLowerCase());
}
