import { Injectable } from '@nestjs/common';
import {
  type BlockRange,
  type CanonicalBlock,
  type Chain,
  confirmationsAt,
  derivedId,
  type Entry,
  isFollowed,
  type Report,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { ChainProgress } from '../../chains';
import { type NewEvent, Outbox } from '../../events';
import { WatchStarter } from '../../watched-transactions';
import { LedgerMetrics } from '../ledger.metrics';
import { IngestionRepository } from '../store/ingestion.repository';
import { EVENT_OF_STATUS, type HistoricalOf } from '../transfer';
import { type Change, IngestPlan, type NewTransfer, type Outcome } from './ingest-plan';
import { type IngestOptions, type Observation, observeEntries, observeReport } from './observation';
import { OwnerLookup } from './owner-lookup';
import type { Source } from './transfer-state';

/** Turns entries and reports into transfers and their events, a batch at a time. `LedgerWriter` describes each method. */
@Injectable()
export class Ingestion {
  constructor(
    private readonly transfers: IngestionRepository,
    private readonly owners: OwnerLookup,
    private readonly progress: ChainProgress,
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
    return this.ingest(tx, chain, observeEntries(entries, owners, status, chain, options), 'canonical');
  }

  async ingestReports(
    tx: Transaction,
    chain: Chain,
    reports: Report[],
    latestHeight: number,
  ): Promise<(Outcome | null)[]> {
    const owners = await this.owners.ofReports(tx, chain.id, reports);
    const observations = reports.flatMap((report) => observeReport(report, owners, chain) ?? []);
    const headHeight = reports
      .filter((report) => report.status !== 'REVERTED')
      .reduce(
        (head, report) => Math.max(head, report.blockHeight + report.confirmations - 1),
        Math.max(latestHeight, chain.headHeight ?? 0),
      );
    if (headHeight > (chain.headHeight ?? 0)) await this.progress.raiseHead(tx, chain.id, headHeight);
    return this.ingest(tx, { ...chain, headHeight }, observations, 'reported');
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

  private async ingest(
    tx: Transaction,
    chain: Chain,
    observations: Observation[],
    source: Source,
  ): Promise<(Outcome | null)[]> {
    if (observations.length === 0) return [];
    const txHashes = [...new Set(observations.map((observation) => observation.txHash))];
    const plan = new IngestPlan(chain.id, source, await this.transfers.ofTransactions(tx, chain, txHashes));
    const outcomes = observations.map((observation) => plan.apply(observation));

    // Updates first: a revert frees the key for the row that replaces it.
    await this.transfers.update(tx, plan.updates);
    await this.transfers.insert(tx, plan.inserts);
    this.announce(tx, chain, plan.changes);
    if (chain.config.autoWatch)
      await this.watches.startAsManyAsFit(tx, chain.id, watchableHashes(plan.inserts));
    return outcomes;
  }

  private announce(tx: Transaction, chain: Chain, changes: Change[]): void {
    // A reported transfer with no block hash may still get one, and another height. Its event keeps today's.
    const mayMove = !isFollowed(chain.config);
    const toEvent = ({ id, status, blockHeight, blockHash }: Change): NewEvent => ({
      id: derivedId(`${id} ${status}`),
      type: EVENT_OF_STATUS[status],
      transferId: id,
      confirmations: status === 'REVERTED' ? 0 : confirmationsAt(chain.headHeight, blockHeight),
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
