import { Injectable } from '@nestjs/common';
import {
  type BlockRange,
  type CanonicalBlock,
  type Chain,
  confirmationsAt,
  cursorsOf,
  derivedId,
  type Entry,
  isFollowed,
  type Report,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { type NewEvent, Outbox } from '../../events';
import { WatchStarter } from '../../watched-transactions';
import { LedgerMetrics } from '../ledger.metrics';
import type { ReportOutcome } from '../reports/report-plan';
import { type PageFacts, ReportPlanner } from '../reports/report-planner';
import { IngestionRepository } from '../store/ingestion.repository';
import { EVENT_OF_STATUS, type HistoricalOf } from '../transfer';
import { IngestPlan } from './ingest-plan';
import { type IngestOptions, observeEntries } from './observation';
import { OwnerLookup } from './owner-lookup';
import { withStoredNumbers } from './stored-numbers';
import type { Change, NewTransfer, Outcome, TransferPlan } from './transfer-plan';

/** Turns entries and reports into transfers and their events, a batch at a time. `LedgerWriter` describes each method. */
@Injectable()
export class Ingestion {
  constructor(
    private readonly transfers: IngestionRepository,
    private readonly owners: OwnerLookup,
    private readonly reports: ReportPlanner,
    private readonly outbox: Outbox,
    private readonly watches: WatchStarter,
    private readonly metrics: LedgerMetrics,
  ) {}

  async ingestEntries(
    tx: Transaction,
    chain: Chain,
    entries: Entry[],
    status: 'SEEN' | 'CONFIRMED',
    options: IngestOptions,
  ): Promise<(Outcome | null)[]> {
    const owners = await this.owners.ofEntries(tx, chain.id, entries);
    const observations = observeEntries(entries, owners, status, chain, options);
    if (observations.length === 0) return [];
    const txHashes = [...new Set(observations.map((observation) => observation.txHash))];
    const stored = await this.transfers.ofTransactions(tx, chain, txHashes);
    const plan = new IngestPlan(chain.id, stored);
    const outcomes = plan.applyAll(
      withStoredNumbers(observations, stored),
      cursorsOf(chain).confirmed.height,
    );
    await this.write(tx, chain, plan);
    return outcomes;
  }

  async ingestReports(
    tx: Transaction,
    chain: Chain,
    reports: Report[],
    page: PageFacts | undefined,
  ): Promise<ReportOutcome[]> {
    const latestHeight = page?.latestHeight ?? null;
    const { plan, outcomes } = await this.reports.plan(tx, chain, reports, page);
    await this.write(tx, { ...chain, headHeight: latestHeight }, plan, plan.confirmations);
    await this.reports.remember(tx, chain, plan, latestHeight);
    return outcomes;
  }

  refusedReports(tx: Transaction, chain: Chain, addresses: string[]): Promise<Map<string, string>> {
    return this.reports.refusals(tx, chain, addresses);
  }

  async revertOrphans(tx: Transaction, chain: Chain, canonical: CanonicalBlock[]): Promise<void> {
    if (canonical.length > 0)
      this.announce(tx, chain, await this.transfers.revertOrphans(tx, chain, canonical));
  }

  async confirm(tx: Transaction, chain: Chain, canonical: CanonicalBlock[]): Promise<void> {
    if (canonical.length > 0) this.announce(tx, chain, await this.transfers.confirm(tx, chain, canonical));
  }

  async announceHistorical(
    tx: Transaction,
    chain: Chain,
    of: HistoricalOf,
    blocks: BlockRange,
  ): Promise<void> {
    this.announce(tx, chain, await this.transfers.clearHistorical(tx, of, blocks));
  }

  private async write(
    tx: Transaction,
    chain: Chain,
    plan: TransferPlan,
    reportedCounts?: ReadonlyMap<string, number>,
  ): Promise<void> {
    // Updates first: a revert frees the key for the row that replaces it.
    await this.transfers.update(tx, plan.updates);
    await this.transfers.insert(tx, plan.inserts);
    this.announce(tx, chain, plan.changes, reportedCounts);
    if (chain.config.autoWatch)
      await this.watches.startAsManyAsFit(tx, chain.id, watchableHashes(plan.inserts));
  }

  /** `reportedCounts` has the confirmations that reports gave, by transfer id. */
  private announce(
    tx: Transaction,
    chain: Chain,
    changes: Change[],
    reportedCounts?: ReadonlyMap<string, number>,
  ): void {
    // A reported transfer with no block hash may still get one, and another height. Its event keeps today's.
    const mayMove = !isFollowed(chain.config);
    const toEvent = ({ id, status, blockHeight, blockHash }: Change): NewEvent => ({
      id: derivedId(`${id} ${status}`),
      type: EVENT_OF_STATUS[status],
      transferId: id,
      confirmations:
        status === 'REVERTED'
          ? 0
          : Math.max(confirmationsAt(chain.headHeight, blockHeight), reportedCounts?.get(id) ?? 0),
      data: mayMove && blockHash === null ? { blockHeight, blockHash } : undefined,
    });
    this.outbox.append(tx, changes.filter((change) => !change.historical).map(toEvent));

    const countOf = (status: TransferStatus): number =>
      changes.filter((change) => change.status === status).length;
    tx.afterCommit(() => {
      for (const status of TRANSFER_STATUSES)
        this.metrics.transfers.inc({ chain: chain.id, status }, countOf(status));
    });
  }
}

/** The hashes of the new transfers that are announced. A transfer with no transaction has its block's hash, and is left out. */
function watchableHashes(inserts: NewTransfer[]): string[] {
  return inserts.flatMap(({ row }) => (row.historical || row.txHash === row.blockHash ? [] : row.txHash));
}
