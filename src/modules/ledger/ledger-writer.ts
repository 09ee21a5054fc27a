import type {
  BlockRange,
  CanonicalBlock,
  Chain,
  CommitPurpose,
  Entry,
  Placement,
  PurposeOf,
  Report,
} from '../../domain';
import type { Transaction } from '../../platform/database';
import type { Sieve } from '../accounts';
import type { FinalOutcome, Ingestion } from './ingestion/ingestion';
import type { Outcome } from './ingestion/transfer-plan';
import type { ReportOutcome } from './reports/report-plan';
import type { PageFacts } from './reports/report-planner';
import type { HistoricalOf } from './transfer';
import type { Evidence } from './verification/evidence';

/** The writes to one chain's transfers. Only the ledger makes one, in a transaction that holds the chain's lock. */
export class LedgerWriter {
  constructor(
    readonly tx: Transaction,
    /** As it was when the lock was taken. */
    readonly chain: Chain,
    private readonly ingestion: Ingestion,
  ) {}

  /** A writer whose events count confirmations up to this head, which is newer than the stored one. */
  atHead(headHeight: number): LedgerWriter {
    return new LedgerWriter(this.tx, { ...this.chain, headHeight }, this.ingestion);
  }

  /**
   * Stores as `SEEN` those of a followed chain's entries that are at active addresses. `sieve` is what filtered the
   * page.
   */
  ingestSeen(entries: Entry[], purpose: PurposeOf<'head'>, sieve?: Sieve): Promise<void> {
    return this.ingestion.ingestSeen(this.tx, this.chain, entries, purpose, sieve);
  }

  /**
   * The same for final blocks, and the only way in which a followed chain's transfer is confirmed. A transfer that the
   * evidence does not support is held, or reverted.
   */
  ingestFinal(entries: Entry[], evidence: Evidence, purpose: PurposeOf<'confirming'>): Promise<FinalOutcome> {
    return this.ingestion.ingestFinal(this.tx, this.chain, entries, evidence, purpose);
  }

  /** The same for blocks that the follower has passed. It respects deferred catch-ups, and records what it postpones as gaps. */
  ingestPast(entries: Entry[], evidence: Evidence, purpose: CommitPurpose): Promise<(Outcome | null)[]> {
    return this.ingestion.ingestPast(this.tx, this.chain, entries, evidence, purpose);
  }

  /**
   * Stores what another system reports. A report that concerns nothing watched has no outcome, or a null one. One that
   * is refused has an error as its outcome, and is kept for `refusedReports` if it came in a bridge's page.
   */
  ingestReports(reports: Report[], page?: PageFacts): Promise<ReportOutcome[]> {
    return this.ingestion.ingestReports(this.tx, this.chain, reports, page);
  }

  /** For each of these addresses with a refused report that no later one has settled, what was refused and why. */
  refusedReports(addresses: string[]): Promise<Map<string, string>> {
    return this.ingestion.refusedReports(this.tx, this.chain, addresses);
  }

  /** Reverts the transfers at these heights that lie in another block, and drops such postings. Being absent from a page never reverts one. */
  revertOrphans(canonical: CanonicalBlock[], sparedIds: string[] = []): Promise<void> {
    return this.ingestion.revertOrphans(this.tx, this.chain, canonical, sparedIds);
  }

  /** Announces a transaction's stored transfers at one address, whatever `fromBlock` and `minAmount` say. Gives their ids. */
  announceTransaction(addressId: string, placement: Placement): Promise<string[]> {
    return this.ingestion.announceTransaction(this.tx, this.chain, addressId, placement);
  }

  /**
   * Call it when the `fromBlock` of an address or an asset was lowered past these blocks, and has been stored. It
   * announces one batch, and leaves the rest to `continueAnnouncing`.
   */
  announceHistorical(of: HistoricalOf, blocks: BlockRange): Promise<void> {
    return this.ingestion.announceHistorical(this.tx, this.chain, of, blocks);
  }

  continueAnnouncing(): Promise<void> {
    return this.ingestion.continueAnnouncing(this.tx, this.chain);
  }
}
