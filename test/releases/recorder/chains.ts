import { ISSUER, PASSPHRASE } from '../../support/fake-stellar';
import { MODEL_TOKEN } from '../../support/model-chain';

const reported = { finality: 3, assets: { USDC: { decimals: 6 } } };

/** The chains file of the recorded databases. */
export const CHAINS = {
  model: {
    provider: 'evm',
    rpc: ['${EVM_URL}'],
    network: 777,
    finality: 3,
    pollInterval: '100ms',
    assets: { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } },
  },
  stellar: {
    provider: 'stellar',
    rpc: ['${STELLAR_URL}'],
    network: PASSPHRASE,
    pollInterval: '100ms',
    assets: { XLM: { native: true }, USDC: { code: 'USDC', issuer: ISSUER } },
  },
  partner: { provider: 'bridge', rpc: ['${BRIDGE_URL}'], syncEvery: 'off', ...reported },
  throttling: { provider: 'bridge', rpc: ['${BRIDGE_URL}'], syncEvery: '2s', ...reported },
  pushed: { provider: 'push', ...reported },
};
