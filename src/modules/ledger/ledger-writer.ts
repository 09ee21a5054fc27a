import {
  type BlockRange,
  type CanonicalBlock,
  type Chain,
  type CommitPurpose,
  type Entry,
  found,
  leavesOut,
  type PurposeOf,
  READ_RULES,
  type Report,
  spanOf,
} from '../../domain';
import type { Transaction } from '../../platform/database';
import type { AddressFilter } from '../accounts';
import type { Gap } from '../chains';
import { AnnouncementPlan } from './announcing/announcement-plan';
import { isAnnounced, type SilentFlags } from './announcing/announcement-rule';
import type { PublishingTerms } from './announcing/transfer-events';
import { SettlementPlan } from './disputes/settlement-plan';
import { HeadPlan } from './ingestion/ingest-plan';
import { observeEntries } from './ingestion/observation';
import { changeOf, type Outcome, type TransferPlan, type TransferRow } from './ingestion/transfer-plan';
import { ownedPostings } from './postings/owned-postings';
import type { ReportOutcome } from './reports/report-plan';
import type { PageFacts } from './reports/report-planner';
import type { CheckResults } from './verification/check-results';
import { FinalPlan } from './verification/final-plan';
import { partiesOf } from './verification/origins';
import type { WriterServices } from './writer-services';

/**
 * Turns one chain's entries and reports into transfers and their events, a batch at a time. Only `Ledger` makes a
 * writer, in a transaction that has the chain's lock.
 */
export class LedgerWriter {
  constructor(
    readonly tx: Transaction,
    /** The chain as it was when the lock was taken. */
    readonly chain: Chain,
    private readonly services: WriterServices,
  ) {}

  /** A writer whose events count confirmations up to this head, which is newer than the stored one. */
  atHead(headHeight: number): LedgerWriter {
    return new LedgerWriter(this.tx, { ...this.chain, headHeight }, this.services);
  }

  /** Stores the entries of active addresses as `SEEN`. `filter` is what filtered the page. */
  async ingestSeen(entries: Entry[], purpose: PurposeOf<'head'>, filter?: AddressFilter): Promise<void> {
    const { tx, chain, services } = this;
    const owners = await services.owners.ofPage(tx, chain.id, entries, [], filter);
    const observations = observeEntries(entries, owners, chain, purpose);
    const plan = new HeadPlan(chain, await services.transfers.ofTransactions(tx, chain, observations));
    plan.applyAll(observations);
    await this.write(plan, { owners });
  }

  /**
   * Stores the entries of final blocks, and is the only way in which the service confirms a followed chain's transfer. A transfer
   * that the checks do not support is held, or reverted. The caller must record the `postponed` blocks as gaps.
   */
  async ingestFinal(
    listed: Entry[],
    results: CheckResults,
    purpose: Exclude<CommitPurpose, { kind: 'head' }>,
  ): Promise<{ outcomes: (Outcome | null)[]; postponed: Gap[] }> {
    const { tx, chain } = this;
    const { transfers, held, postings, unread, disputes, adapters } = this.services;
    const entries = [...listed, ...results.found];
    const otherParties = [
      ...results.checks.flatMap(partiesOf),
      ...results.postings.map(({ address }) => address),
    ];
    const owners = await this.services.owners.ofPage(tx, chain.id, entries, otherParties, results.filter);
    await postings.upsert(tx, ownedPostings(results.postings, owners, purpose));
    const withMemos = leavesOut(purpose, 'awaited-memos') ? entries.filter(({ memo }) => memo) : [];
    const needsDismissed = entries.length > 0 && READ_RULES[purpose.kind].silentIn.includes('dismissed');
    const observations = observeEntries(entries, owners, chain, purpose, {
      awaitingMemos: withMemos.length > 0 ? await unread.deferredIn(tx, chain.id, blocksOf(withMemos)) : [],
      dismissed: needsDismissed ? await unread.dismissedIn(tx, chain.id, blocksOf(entries)) : [],
    });
    const concerned = [...observations, ...results.rows, ...results.verifiedRows, ...results.balanceRows];
    const stored = await transfers.ofTransactions(tx, chain, concerned);

    const plan = new FinalPlan(chain, stored, results, owners, purpose);
    plan.decideRows();
    plan.releaseDeepEnough();
    const outcomes = plan.applyAll(observations);
    plan.noteOrigins();
    await this.write(plan, { owners, isRecovery: purpose.kind === 'recovery' });

    await held.noteDisputes(tx, plan.disputes.open);
    for (const dispute of plan.disputes.raised) disputes.announce(tx, dispute);
    const { checkers } = adapters.followed(chain.id);
    for (const endpoint of plan.disputes.outvoted) tx.afterCommit(() => checkers.demote(endpoint));
    return { outcomes, postponed: plan.postponed };
  }

  /** `ingestFinal` for blocks that the follower has passed, with the postponed blocks recorded. */
  async ingestPast(
    entries: Entry[],
    results: CheckResults,
    purpose: Exclude<CommitPurpose, { kind: 'head' | 'confirming' }>,
  ): Promise<(Outcome | null)[]> {
    const { outcomes, postponed } = await this.ingestFinal(entries, results, purpose);
    await this.services.unread.recordGaps(this.tx, this.chain.id, postponed);
    return outcomes;
  }

  /** Every transfer of these transactions, reverted ones too. */
  transfersOf(transactions: { txHash: string }[]): Promise<TransferRow[]> {
    return this.services.transfers.ofTransactions(this.tx, this.chain, transactions);
  }

  /** Clears what keeps these transfers from being announced. Gives the ids of those that are live. */
  async announce(
    silent: { id: string; txHash: string }[],
    cleared: Partial<SilentFlags>,
    terms?: PublishingTerms,
  ): Promise<string[]> {
    const plan = new AnnouncementPlan(this.chain, await this.transfersOf(silent));
    for (const row of rowsNamed(silent, plan.stored)) plan.announce(row, cleared);
    await this.write(plan, terms);
    return plan.changes.map(({ id }) => id);
  }

  /** Confirms or reverts a held transfer on a person's word. Gives the status and the hold that it had. */
  async settle(
    transfer: { id: string; txHash: string },
    status: 'CONFIRMED' | 'REVERTED',
  ): Promise<Pick<TransferRow, 'status' | 'hold'>> {
    const rows = await this.transfersOf([transfer]);
    const row = found(
      rows.find(({ id }) => id === transfer.id),
      'transfer',
    );
    const before = { status: row.status, hold: row.hold };
    const plan = new SettlementPlan(this.chain, rows);
    plan.settle(row, status);
    await this.write(plan);
    // The same balance may have held up others.
    await this.services.held.hurry(this.tx, row);
    return before;
  }

  /**
   * Stores what another system reports. A report of no registered address or watched asset has a null outcome, or in a page none.
   * A refused report has an error as its outcome, and is kept for `refusedReports` if it came in a bridge's page.
   */
  async ingestReports(reports: Report[], page?: PageFacts): Promise<ReportOutcome[]> {
    const { tx, chain, services } = this;
    const latestHeight = page?.latestHeight ?? null;
    const { plan, outcomes } = await services.reports.plan(tx, chain, reports, page);
    await this.write(plan, { reportedCounts: plan.confirmations }, { ...chain, headHeight: latestHeight });
    await services.reports.remember(tx, chain, plan, latestHeight);
    return outcomes;
  }

  /** For each of these addresses with a refused report that no later one has settled, what was refused and why. */
  refusedReports(addresses: string[]): Promise<Map<string, string>> {
    return this.services.reports.refusals(this.tx, this.chain, addresses);
  }

  /** Reverts the transfers at these heights that lie in another block, and drops such postings. Being absent from a page never reverts one. */
  async revertOrphans(canonical: CanonicalBlock[], sparedIds: string[] = []): Promise<void> {
    if (canonical.length === 0) return;
    const { tx, chain, services } = this;
    const reverted = await services.transfers.revertOrphans(tx, chain, canonical, sparedIds);
    const stored = await this.transfersOf(reverted);
    await services.events.publish(tx, chain, {
      stored,
      inserts: [],
      changes: rowsNamed(reverted, stored).map(changeOf),
    });
  }

  private async write(plan: TransferPlan, terms?: PublishingTerms, chain = this.chain): Promise<void> {
    const { tx } = this;
    const { transfers, events, watches } = this.services;
    const { inserts, updates } = plan;
    await events.publish(tx, chain, plan, terms);
    // Updates first: a revert frees the key for the row that replaces it.
    await transfers.update(tx, updates);
    await transfers.insert(tx, inserts);
    const live = [...inserts, ...updates].filter(({ status }) => status !== 'REVERTED');
    await watches.reopenFor(tx, chain.id, live);
    if (!chain.config.autoWatch) return;
    // A transfer with no transaction has its block's hash, and cannot be watched.
    const watchable = inserts.filter((row) => isAnnounced(row) && row.txHash !== row.blockHash);
    await watches.startAsManyAsFit(tx, chain.id, watchable);
  }
}

function rowsNamed(names: { id: string }[], rows: TransferRow[]): TransferRow[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return names.flatMap(({ id }) => byId.get(id) ?? []);
}

function blocksOf(entries: Entry[]): BlockRange {
  return spanOf(entries.map(({ blockHeight }) => ({ fromBlock: blockHeight, toBlock: blockHeight })));
}
