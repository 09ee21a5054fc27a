export { HealthModule } from './health.module';
export { ProviderHealth } from './provider-health';
