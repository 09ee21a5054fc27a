import { makeCounterProvider } from '@willsoto/nestjs-prometheus';

export const PROVIDER_CALLS = 'asset_sync_provider_calls_total';

export const providerCallsMetric = makeCounterProvider({
  name: PROVIDER_CALLS,
  help: 'Calls to providers. Each call in a batch counts.',
  labelNames: ['chain', 'endpoint', 'method', 'result'],
});
