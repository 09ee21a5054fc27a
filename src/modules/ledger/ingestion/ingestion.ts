import { Injectable } from '@nestjs/common';
import {
  type BlockRange,
  type CanonicalBlock,
  type Chain,
  type CommitPurpose,
  confirmationsAt,
  derivedId,
  type Entry,
  isFollowed,
  leavesOut,
  type Placement,
  type PurposeOf,
  READ_RULES,
  type Report,
  spanOf,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { Adapters } from '../../../providers';
import type { Sieve } from '../../accounts';
import { Disputes, type Gap, UnreadBlocks } from '../../chains';
import { type NewEvent, Outbox } from '../../events';
import { WatchStarter } from '../../watched-transactions';
import { LedgerMetrics } from '../ledger.metrics';
import { ownedPostings } from '../postings/owned-postings';
import type { ReportOutcome } from '../reports/report-plan';
import { type PageFacts, ReportPlanner } from '../reports/report-planner';
import { AnnouncementsRepository, type PendingAnnouncement } from '../store/announcements.repository';
import { IngestionRepository } from '../store/ingestion.repository';
import { PostingsRepository } from '../store/postings.repository';
import { EVENT_OF_STATUS, type HistoricalOf } from '../transfer';
import type { Evidence } from '../verification/evidence';
import { FinalPlan } from '../verification/final-plan';
import { HeadPlan } from './ingest-plan';
import { observeEntries } from './observation';
import { OwnerLookup } from './owner-lookup';
import {
  type Change,
  isAnnounced,
  type NewTransfer,
  type Outcome,
  type TransferPlan,
  type TransferRow,
} from './transfer-plan';

export interface FinalOutcome {
  outcomes: (Outcome | null)[];
  /** Blocks that the caller must record as gaps, to be read again. */
  postponed: Gap[];
}

/** Turns entries and reports into transfers and their events, a batch at a time. `LedgerWriter` describes each method. */
@Injectable()
export class Ingestion {
  constructor(
    private readonly transfers: IngestionRepository,
    private readonly announcements: AnnouncementsRepository,
    private readonly postings: PostingsRepository,
    private readonly owners: OwnerLookup,
    private readonly unread: UnreadBlocks,
    private readonly reports: ReportPlanner,
    private readonly outbox: Outbox,
    private readonly watches: WatchStarter,
    private readonly disputes: Disputes,
    private readonly adapters: Adapters,
    private readonly metrics: LedgerMetrics,
  ) {}

  async ingestSeen(
    tx: Transaction,
    chain: Chain,
    entries: Entry[],
    purpose: PurposeOf<'head'>,
    sieve: Sieve | undefined,
  ): Promise<void> {
    const observations = observeEntries(
      entries,
      await this.owners.ofPage(tx, chain.id, entries, [], sieve),
      chain,
      purpose,
    );
    const plan = new HeadPlan(chain, await this.rowsOf(tx, chain, observations));
    plan.applyAll(observations);
    await this.write(tx, chain, plan);
  }

  async ingestFinal(
    tx: Transaction,
    chain: Chain,
    listed: Entry[],
    evidence: Evidence,
    purpose: CommitPurpose,
  ): Promise<FinalOutcome> {
    const entries = [...listed, ...evidence.found];
    const initiators = evidence.cases.flatMap(({ allSenders }) => allSenders);
    const payers = evidence.postings.map(({ address }) => address);
    const owners = await this.owners.ofPage(
      tx,
      chain.id,
      entries,
      [...initiators, ...payers],
      evidence.sieve,
    );
    await this.postings.upsert(tx, ownedPostings(evidence.postings, owners, purpose));
    const withMemos = leavesOut(purpose, 'awaited-memos') ? entries.filter(({ memo }) => memo) : [];
    const silenced = READ_RULES[purpose.kind].silentIn.includes('dismissed') ? entries : [];
    const observations = observeEntries(entries, owners, chain, purpose, {
      awaitingMemos:
        withMemos.length > 0 ? await this.unread.deferredIn(tx, chain.id, blocksOf(withMemos)) : [],
      dismissed: silenced.length > 0 ? await this.unread.dismissedIn(tx, chain.id, blocksOf(silenced)) : [],
    });
    const stored = await this.rowsOf(tx, chain, [
      ...observations,
      ...evidence.rows,
      ...evidence.verifiedRows,
    ]);

    const plan = new FinalPlan(chain, stored, evidence, owners, leavesOut(purpose, 'lone-traces'));
    plan.judgeRows();
    plan.releaseDeepEnough();
    const outcomes = plan.applyAll(observations);
    await this.write(tx, chain, plan);

    for (const dispute of plan.disputes) this.disputes.announce(tx, dispute);
    const { checkers } = this.adapters.followed(chain.id);
    for (const endpoint of plan.outvoted) tx.afterCommit(() => checkers.demote(endpoint));
    return { outcomes, postponed: plan.postponed };
  }

  async ingestPast(
    tx: Transaction,
    chain: Chain,
    entries: Entry[],
    evidence: Evidence,
    purpose: CommitPurpose,
  ): Promise<(Outcome | null)[]> {
    const { outcomes, postponed } = await this.ingestFinal(tx, chain, entries, evidence, purpose);
    await this.unread.recordGaps(tx, chain.id, postponed);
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

  async revertOrphans(
    tx: Transaction,
    chain: Chain,
    canonical: CanonicalBlock[],
    sparedIds: string[],
  ): Promise<void> {
    if (canonical.length > 0)
      this.announce(tx, chain, await this.transfers.revertOrphans(tx, chain, canonical, sparedIds));
  }

  async announceHistorical(
    tx: Transaction,
    chain: Chain,
    of: HistoricalOf,
    blocks: BlockRange,
  ): Promise<void> {
    await this.announceBatch(tx, chain, await this.announcements.add(tx, chain.id, of, blocks));
  }

  async continueAnnouncing(tx: Transaction, chain: Chain): Promise<void> {
    const pending = await this.announcements.oldest(tx, chain.id);
    if (pending) await this.announceBatch(tx, chain, pending);
  }

  async announceTransaction(
    tx: Transaction,
    chain: Chain,
    addressId: string,
    placement: Placement,
  ): Promise<string[]> {
    const changes = await this.announcements.clearFlagsOfTransaction(
      tx,
      addressId,
      placement,
      chain.config.quorum,
    );
    this.announce(tx, chain, changes);
    return changes.map(({ id }) => id);
  }

  private async announceBatch(tx: Transaction, chain: Chain, pending: PendingAnnouncement): Promise<void> {
    const quorum = isFollowed(chain.config) ? chain.config.quorum : 0;
    this.announce(tx, chain, await this.announcements.clearSomeHistorical(tx, pending, quorum));
  }

  private rowsOf(tx: Transaction, chain: Chain, placements: Placement[]): Promise<TransferRow[]> {
    return this.transfers.ofTransactions(
      tx,
      chain,
      placements.map(({ txHash }) => txHash),
    );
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
    await this.watches.reopenFor(tx, chain.id, liveRowsOf(plan));
    if (chain.config.autoWatch) await this.watches.startAsManyAsFit(tx, chain.id, watchable(plan.inserts));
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
    const { headHeight } = chain;
    const toEvent = ({ id, status, blockHeight, blockHash }: Change): NewEvent => ({
      id: derivedId(`${id} ${status}`),
      type: EVENT_OF_STATUS[status],
      transferId: id,
      confirmations:
        status === 'REVERTED'
          ? 0
          : Math.max(confirmationsAt(headHeight, blockHeight), reportedCounts?.get(id) ?? 0),
      data: mayMove && blockHash === null ? { blockHeight, blockHash } : undefined,
    });
    this.outbox.append(tx, changes.filter(isAnnounced).map(toEvent));

    const countOf = (status: TransferStatus): number =>
      changes.filter((change) => change.status === status).length;
    tx.afterCommit(() => {
      for (const status of TRANSFER_STATUSES)
        this.metrics.transfers.inc({ chain: chain.id, status }, countOf(status));
    });
  }
}

function blocksOf(entries: Entry[]): BlockRange {
  return spanOf(entries.map(({ blockHeight }) => ({ fromBlock: blockHeight, toBlock: blockHeight })));
}

function liveRowsOf({ inserts, updates }: TransferPlan): TransferRow[] {
  return [...inserts, ...updates].filter(({ status }) => status !== 'REVERTED');
}

/** The new transfers that are announced. A transfer with no transaction has its block's hash, and is left out. */
function watchable(inserts: NewTransfer[]): NewTransfer[] {
  return inserts.filter((row) => isAnnounced(row) && row.txHash !== row.blockHash);
}
