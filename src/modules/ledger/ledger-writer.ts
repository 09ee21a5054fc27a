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
import { isAnnounced } from './announcing/announcement-rule';
import { SettlementPlan } from './disputes/settlement-plan';
import { HeadPlan } from './ingestion/ingest-plan';
import { observeEntries } from './ingestion/observation';
import type { Outcome, TransferPlan, TransferRow } from './ingestion/transfer-plan';
import { ownedPostings } from './postings/owned-postings';
import type { ReportOutcome } from './reports/report-plan';
import type { PageFacts } from './reports/report-planner';
import type { CheckResults } from './verification/check-results';
import { FinalPlan } from './verification/final-plan';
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
    await this.write(plan);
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
      ...results.checks.flatMap(({ allSenders }) => allSenders),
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
    await this.write(plan);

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

  /** Confirms or reverts a held transfer on a person's word. Gives the status and the hold that it had. */
  async settle(
    transfer: { id: string; txHash: string },
    status: 'CONFIRMED' | 'REVERTED',
  ): Promise<Pick<TransferRow, 'status' | 'hold'>> {
    const rows = await this.services.transfers.ofTransactions(this.tx, this.chain, [transfer]);
    const row = found(
      rows.find(({ id }) => id === transfer.id),
      'transfer',
    );
    const before = { status: row.status, hold: row.hold };
    const plan = new SettlementPlan(this.chain, row);
    plan.settle(status);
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
    await this.write(plan, { ...chain, headHeight: latestHeight }, plan.confirmations);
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
    services.events.publish(
      tx,
      chain,
      await services.transfers.revertOrphans(tx, chain, canonical, sparedIds),
    );
  }

  private async write(
    { inserts, updates, changes }: TransferPlan,
    chain = this.chain,
    reportedCounts?: ReadonlyMap<string, number>,
  ): Promise<void> {
    const { tx } = this;
    const { transfers, events, watches } = this.services;
    // Updates first: a revert frees the key for the row that replaces it.
    await transfers.update(tx, updates);
    await transfers.insert(tx, inserts);
    events.publish(tx, chain, changes, reportedCounts);
    const live = [...inserts, ...updates].filter(({ status }) => status !== 'REVERTED');
    await watches.reopenFor(tx, chain.id, live);
    if (!chain.config.autoWatch) return;
    // A transfer with no transaction has its block's hash, and cannot be watched.
    const watchable = inserts.filter((row) => isAnnounced(row) && row.txHash !== row.blockHash);
    await watches.startAsManyAsFit(tx, chain.id, watchable);
  }
}

function blocksOf(entries: Entry[]): BlockRange {
  return spanOf(entries.map(({ blockHeight }) => ({ fromBlock: blockHeight, toBlock: blockHeight })));
}
