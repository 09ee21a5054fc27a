export type { Outcome } from './ingestion/transfer-plan';
export { LedgerWriter } from './ledger-writer';
export { LedgerModule } from './ledger.module';
export { Ledger, type Reading } from './ledger';
export { StaleReadError } from './stale-read-error';
export { transferAsOf } from './transfer';
export { TransfersService } from './transfers.service';
export { Evidence } from './verification/evidence';
export { Verifier } from './verification/verifier';
