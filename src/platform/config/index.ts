export * from './chain-config';
export { Config, type RetryPolicy } from './config';
export { ConfigModule } from './config.module';
export { loadConfig } from './load-config';
export { StartupError } from './startup-error';
