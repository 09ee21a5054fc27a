export type { Adapter, FollowedAdapter } from './adapter';
export type { Call } from './call';
export type { RangePage, RangeRequest, Tip } from './range-request';
export type { FinalHeights, ForkReader, RangeReader } from './range-reader';
export type { ProbeResult } from './transport/pool/endpoint-pool';
export type { ReportPage, ReportPosition } from './reported/report-reader';
export { Adapters } from './adapters';
export type { BalanceReader, BalanceReading, BalanceQuery, TimedBlock } from './balance-reader';
export { ChainFamiliesModule } from './chain-families.module';
export { ChainFamilies } from './chain-families';
export {
  ChainFamily,
  type ChainSettings,
  type FamilyModule,
  type OpenEndpoints,
  type Spelling,
} from './chain-family';
export { DEADLINES } from './family-modules';
export type { Inspection, MinedInspection } from './inspection';
export { mapConcurrently } from './reading/map-concurrently';
export { ParallelPages } from './reading/parallel-pages';
export {
  BehindError,
  type FailureKind,
  ForkError,
  PausedError,
  InconsistentError,
  MisconfiguredError,
  NetworkResetError,
  orProviderError,
  parseAnswer,
  ProviderError,
  PrunedError,
} from './provider-error';
export { ProvidersModule } from './providers.module';
export { readAhead } from './reading/read-ahead';
export { amountAsText, normalizeReport, parseExactJson } from './reported/report-schema';
export {
  ASSET_SETTINGS,
  assetsSetting,
  decimalsSetting,
  FOLLOWED_SETTINGS,
  largeSetting,
} from './settings/common-settings';
export { ConfiguredChains } from './settings/configured-chains';
export { parseChains } from './settings/parse-chains';
export type { Execution, Fee, PaymentMade, TransactionRequest } from './transactions/execution';
export type {
  Inclusion,
  LookUpResult,
  Sender,
  Sent,
  InclusionAnswer,
  TransactionQuery,
  TransactionReader,
} from './transactions/transaction-reader';
export { INCONCLUSIVE } from './transactions/transaction-reader';
export { JsonRpc } from './transport/json-rpc';
export { EndpointPool } from './transport/pool/endpoint-pool';
export { RereadingChecker } from './checking/rereading-checker';
export {
  type CheckRequest,
  type Question,
  readBy,
  type EndpointAnswers,
  type EndpointAnswer,
  type Checker,
  type Checkers,
  checkersOf,
} from './checking/checkers';
