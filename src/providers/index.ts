export type { Adapter, FollowedAdapter } from './adapter';
export { Adapters } from './adapters';
export type { BalanceQuery, BalanceReader, BalanceReading, TimedBlock } from './balance-reader';
export type { Call } from './call';
export { ChainFamilies } from './chain-families';
export { ChainFamiliesModule } from './chain-families.module';
export { ChainFamily, type FamilyModule } from './chain-family';
export { askBalances, type BalanceTerms } from './checking/ask-balances';
export { BalanceCheck, type BalanceVerdict } from './checking/balance-check';
export type { BalanceAnswer, BalanceQuestion, Inflow } from './checking/balance-checker';
export type {
  Checker,
  Checkers,
  CheckRequest,
  EndpointAnswer,
  EndpointAnswers,
  EndpointFailure,
  Question,
} from './checking/checkers';
export { DEADLINES } from './family-modules';
export type { Inspection, MinedInspection } from './inspection';
export {
  BehindError,
  type FailureKind,
  ForkError,
  InconsistentError,
  MisconfiguredError,
  NetworkResetError,
  orProviderError,
  PausedError,
  ProviderError,
  PrunedError,
} from './provider-error';
export { ProvidersModule } from './providers.module';
export type { FinalHeights, ForkReader, RangeReader } from './range-reader';
export type { RangePage, RangeRequest, Tip } from './range-request';
export { mapConcurrently } from './reading/map-concurrently';
export { ParallelPages } from './reading/parallel-pages';
export { readAhead } from './reading/read-ahead';
export type { ReportPage, ReportPosition } from './reported/report-reader';
export { amountAsText, normalizeReport, parseExactJson, type WrittenReport } from './reported/report-schema';
export { largeSetting } from './settings/common-settings';
export { ConfiguredChains } from './settings/configured-chains';
export { parseChains } from './settings/parse-chains';
export type {
  Ancestor,
  Execution,
  Fee,
  PaymentMade,
  RequestedPayment,
  TransactionRequest,
} from './transactions/execution';
export {
  type Inclusion,
  type InclusionAnswer,
  INCONCLUSIVE,
  type LookUpResult,
  type Sender,
  type Sent,
  type SignedTransaction,
  type TransactionQuery,
  type TransactionReader,
} from './transactions/transaction-reader';
export type { ProbeResult } from './transport/pool/endpoint-pool';
