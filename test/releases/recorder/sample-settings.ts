import { StrKey } from '@stellar/stellar-base';
import { ISSUER, PASSPHRASE } from '../../support/fake-stellar';
import { MODEL_TOKEN } from '../../support/model-chain';
import { GENESIS_HASH } from '../../support/solana/vm-node';
import { USDT } from '../../support/tron/tron-chain';
import { SOLANA_MINT, TRON_GENESIS } from './chains';

/** A valid value for each variable but the presets'. */
export const VARIABLES = {
  NODE_ENV: 'development',
  HOST: '127.0.0.1',
  PORT: '0',
  ASSET_SYNC_ROLE: 'api',
  ASSET_SYNC_LOG_LEVEL: 'info',
  ASSET_SYNC_TRUSTED_PROXIES: '10.0.0.0/8, fd00::/8',
  ASSET_SYNC_SHUTDOWN_DELAY: '0s',
  ASSET_SYNC_DATABASE_POOL_SIZE: '4',
  ASSET_SYNC_DATABASE_LOCK_TIMEOUT: '5s',
  ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: '20s',
  ASSET_SYNC_DATA_DIR: 'data',
  HTTP_PROXY: '{node}',
  HTTPS_PROXY: '{node}',
  NO_PROXY: '127.0.0.1,.internal',
  ASSET_SYNC_ADMIN_USERNAME: 'root',
  ASSET_SYNC_ADMIN_PASSWORD: 'a sample passphrase',
  ASSET_SYNC_AUTH_CACHE_TTL: '30s',
  ASSET_SYNC_AUTH_OUTAGE_GRACE: '5m',
  ASSET_SYNC_AUDIT_RETENTION: '365d',
  ASSET_SYNC_ENCRYPTION_KEYS: `none,${Buffer.alloc(32, 'sample').toString('base64')}`,
  ASSET_SYNC_PROVIDER_TIMEOUT: '1.5s',
  ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1m',
  ASSET_SYNC_WORKER_TICK: '500ms',
  ASSET_SYNC_WORKER_LEASE_DURATION: '1m',
  ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: '1s',
  ASSET_SYNC_WORKER_MAX_ATTEMPTS: '3',
  ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10s',
  ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY: '1h',
  ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: '100',
  ASSET_SYNC_WORKER_RUN_SLOTS: '4',
  ASSET_SYNC_WORKER_CLAIM_DURATION: '10s',
  ASSET_SYNC_WORKER_CLAIM_PAGES: '100',
  ASSET_SYNC_WORKER_FETCH_CONCURRENCY: '8',
  ASSET_SYNC_RUN_RETENTION: '14d',
  ASSET_SYNC_EVENT_RETENTION: '90d',
  ASSET_SYNC_OUTBOX_GAUGES_ENABLED: 'false',
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '30s',
  ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1s,1m,1h',
  ASSET_SYNC_WEBHOOK_TIMEOUT: '5s',
  ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
  WATCHED_TX_TTL_SECS: '600',
  WATCHED_TX_MAX_SIZE: '500',
  ASSET_SYNC_WATCH_RETENTION: '60d',
  // The import command's, which `serve` must put up with.
  ASSET_SYNC_USERNAME: 'importer',
  ASSET_SYNC_PASSWORD: 'the password of an importer',
  ASSET_SYNC_API_KEY: 'the key of an importer',
  // For the chains file.
  NODE_URL: '{node}',
};

const remote = { rpc: ['${NODE_URL}'], headers: { 'X-Api-Key': 'sample' }, required: false, rateLimit: 12.5 };
const followed = {
  ...remote,
  pollInterval: '5s',
  stallAfter: '10m',
  autoWatch: true,
  quorum: 1,
  reconcileEvery: '12h',
};
const limits = {
  fromBlock: 100,
  minAmount: 0.5,
  reviewFrom: 10_000,
  large: { from: 100_000, confirmations: 64 },
};
const evm = {
  ...followed,
  network: 777,
  dialect: 'ethereum',
  traces: false,
  maxLogs: 10_000,
  indexedTokens: [MODEL_TOKEN],
  assets: {
    T: { contract: MODEL_TOKEN, decimals: 6, enabled: false },
    ETH: { native: true, decimals: 18, ...limits },
    WETH: {
      contract: `0x${'71'.repeat(20)}`,
      decimals: 18,
      wrapped: true,
      checkDecimals: false,
      minAmount: '0.001',
    },
  },
};
const reported = {
  finality: 3,
  feeAssets: ['USDC'],
  assets: { USDC: { decimals: 6, minAmount: 1 }, OLD: { decimals: 0, enabled: false } },
};

/** Each provider with every key that it takes, and each form of a value. */
export const SAMPLE_CHAINS = {
  evm: { provider: 'evm', ...evm, finality: 12 },
  'evm-safe': {
    provider: 'evm',
    ...evm,
    finality: 'safe',
    rpc: '${NODE_URL}/a, ${NODE_URL}/b',
    quorum: 2,
    reconcileEvery: 'off',
  },
  alchemy: { provider: 'alchemy', ...evm, finality: 'finalized', rpc: ['${NODE_URL}/v2/sample-key'] },
  stellar: {
    provider: 'stellar',
    ...followed,
    network: PASSPHRASE,
    assets: {
      XLM: { native: true },
      USDC: { code: 'USDC', issuer: ISSUER, enabled: false },
      SHARE: { contract: StrKey.encodeContract(Buffer.alloc(32, 9)), decimals: 9, checkDecimals: false },
    },
  },
  bitcoin: {
    provider: 'bitcoin',
    ...followed,
    network: 'regtest',
    finality: 2,
    cookieFile: '.cookie',
    assets: { BTC: { native: true, ...limits } },
  },
  tron: {
    provider: 'tron',
    ...followed,
    network: TRON_GENESIS,
    finality: 'finalized',
    traces: true,
    tracedTransaction: 'ab'.repeat(32),
    solidityPorts: { 8090: 8091 },
    assets: { TRX: { native: true, ...limits }, USDT: { contract: USDT, decimals: 6, checkDecimals: false } },
  },
  solana: {
    provider: 'solana',
    ...followed,
    network: GENESIS_HASH,
    finality: 'finalized',
    assets: {
      SOL: { native: true, ...limits },
      USDC: { contract: SOLANA_MINT, decimals: 6, checkDecimals: false },
    },
  },
  bridge: { provider: 'bridge', ...remote, ...reported, syncEvery: '5m' },
  'bridge-off': { provider: 'bridge', ...remote, ...reported, syncEvery: 'off' },
  push: { provider: 'push', ...reported },
  // Keys laid over a preset's.
  'eth-sepolia': { assets: { USDC: { enabled: false }, ETH: { native: true, decimals: 18 } } },
};
