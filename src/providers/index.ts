export { name as reportedName, parseExactJson, reportSchema } from './bridge/report';
export * from './provider';
export * from './provider-error';
export { Providers } from './providers';
export { ProvidersModule } from './providers.module';
export { readAhead } from './read-ahead';
