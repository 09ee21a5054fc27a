export type {
  Call,
  LookUpResult,
  ProbeResult,
  RangePage,
  RangeReader,
  ReportPage,
  ReportPosition,
  Tip,
  TransactionQuery,
} from './adapter';
export { Adapters } from './adapters';
export { ChainFamiliesModule } from './chain-families.module';
export { ChainFamilies } from './chain-families';
export { ChainFamily, type FamilyModule } from './chain-family';
export {
  ForkError,
  HeldOffError,
  InconsistentError,
  MisconfiguredError,
  NetworkResetError,
  orProviderError,
  ProviderError,
  PrunedError,
} from './provider-error';
export { ProvidersModule } from './providers.module';
export { readAhead } from './read-ahead';
export { amountAsText, normalizeReport, parseExactJson } from './reported/report-schema';
export { ConfiguredChains } from './settings/configured-chains';
export { parseChains } from './settings/parse-chains';
