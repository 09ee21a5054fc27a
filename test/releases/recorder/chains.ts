import { ISSUER, PASSPHRASE } from '../../support/fake-stellar';
import { MODEL_TOKEN } from '../../support/model-chain';
import { GENESIS_HASH } from '../../support/solana/vm-node';
import { TronChain, USDT } from '../../support/tron/tron-chain';

export const TRON_GENESIS = new TronChain().blocks[0]!.id;
/** The first mint that the scenario makes. Its key is derived from a counter. */
export const SOLANA_MINT = 'Hnkt6prXiNrfuX178HjpYAF3zSqwQe9sem6pUnX7rweC';

// A reconciliation that starts by itself would race with the work that a recording has left.
const followed = { pollInterval: '${POLL_INTERVAL}', reconcileEvery: 'off' };
const reported = { finality: 3, assets: { USDC: { decimals: 6 } } };

/** The chains file of the recorded databases. */
export const CHAINS = {
  model: {
    provider: 'evm',
    rpc: ['${EVM_URL}'],
    network: 777,
    finality: 3,
    ...followed,
    assets: {
      T: {
        contract: MODEL_TOKEN,
        decimals: 6,
        wrapped: true,
        minAmount: '0.000003',
        large: { from: 1000, confirmations: 8 },
      },
      ETH: { native: true, decimals: 18 },
    },
  },
  stellar: {
    provider: 'stellar',
    rpc: ['${STELLAR_URL}'],
    network: PASSPHRASE,
    ...followed,
    assets: { XLM: { native: true }, USDC: { code: 'USDC', issuer: ISSUER } },
  },
  bitcoin: {
    provider: 'bitcoin',
    rpc: ['${BITCOIN_URL}'],
    network: 'regtest',
    finality: 2,
    ...followed,
    // Here the scheduled one waits behind the one that is left unfinished.
    reconcileEvery: '24h',
    assets: { BTC: { native: true } },
  },
  tron: {
    provider: 'tron',
    rpc: ['${TRON_URL}'],
    network: TRON_GENESIS,
    traces: false,
    ...followed,
    assets: { TRX: { native: true }, USDT: { contract: USDT, decimals: 6 } },
  },
  solana: {
    provider: 'solana',
    rpc: ['${SOLANA_URL}'],
    network: GENESIS_HASH,
    ...followed,
    assets: { SOL: { native: true }, USDC: { contract: SOLANA_MINT, decimals: 6 } },
  },
  partner: { provider: 'bridge', rpc: ['${BRIDGE_URL}'], syncEvery: 'off', ...reported },
  throttling: { provider: 'bridge', rpc: ['${BRIDGE_URL}'], syncEvery: '2s', ...reported },
  pushed: { provider: 'push', ...reported },
};
