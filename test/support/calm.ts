/** For a service that many tests share. Its idle jobs would otherwise take more time than the tests. */
export const CALM = {
  ASSET_SYNC_WORKER_TICK: '200ms',
  ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '2s',
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1m',
};
