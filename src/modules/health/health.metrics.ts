import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';

export const PROVIDER_UP = 'asset_sync_provider_up';

export const providerUpMetric = makeGaugeProvider({
  name: PROVIDER_UP,
  help: "Whether a chain's provider works.",
  labelNames: ['chain'],
});
