export { movementOf } from './ingestion/match-rows';
export { type Match, Matcher } from './ingestion/matcher';
export { firstAnnouncedBlock } from './ingestion/observation';

export type { Outcome, TransferRow } from './ingestion/transfer-plan';
export { LedgerWriter } from './ledger-writer';
export { LedgerModule } from './ledger.module';
export { Ledger, type Reading } from './ledger';
export { StaleReadError } from './stale-read-error';
export { bookingsSql, TRANSFERS_VIEW } from './store/views';
export { transferAsOf } from './transfer';
export { TransfersService } from './transfers.service';
export { Evidence } from './verification/evidence';
export { Verifier } from './verification/verifier';
