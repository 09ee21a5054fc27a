import { Injectable } from '@nestjs/common';
import { type Chain, ConflictError, type Report } from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { ChainProgress } from '../../chains';
import { observeReport, type ReportObservation } from '../ingestion/observation';
import { OwnerLookup } from '../ingestion/owner-lookup';
import { IngestionRepository } from '../store/ingestion.repository';
import { ReportedTransfersRepository } from '../store/reported-transfers.repository';
import { type ReportOutcome, ReportPlan } from './report-plan';
import { describeRefusal } from './reported-transfer';

/** What a bridge's page brings besides its reports. A pushed report has none. */
export interface PageFacts {
  /** The head, where the bridge names it. */
  latestHeight: number | null;
}

/** The steps of ingestion that only reports have: before their transfers are written, and after. */
@Injectable()
export class ReportPlanner {
  constructor(
    private readonly transfers: IngestionRepository,
    private readonly reported: ReportedTransfersRepository,
    private readonly owners: OwnerLookup,
    private readonly progress: ChainProgress,
  ) {}

  async plan(
    tx: Transaction,
    chain: Chain,
    reports: Report[],
    page: PageFacts | undefined,
  ): Promise<{ plan: ReportPlan; outcomes: ReportOutcome[] }> {
    if (reports.length === 0) return { plan: new ReportPlan(chain.id, [], [], false), outcomes: [] };
    const rows = await this.transfers.ofTransactions(tx, chain, reports);
    const parties = [...reports, ...rows].flatMap(({ address, counterparty, initiator }) => [
      address,
      counterparty ?? address,
      initiator ?? address,
    ]);
    const owners = await this.owners.ofAddresses(tx, chain.id, parties);
    const observations = reports.map((report) => observeReport(report, owners, chain));
    const known = observations.filter((each) => each !== null);
    const reported = rows.length > 0 ? await this.reported.find(tx, known) : [];
    // A pushed report's refusal goes into the response. A bridge gets no response, so its refusals are stored.
    const plan = new ReportPlan(chain.id, rows, reported, page !== undefined, owners);
    const outcomes = page
      ? known.map((each) => plan.apply(each))
      : observations.map((each) => each && applyPushed(plan, each));
    // Stored at once, so that all that follows from the plan's changes finds them.
    await this.reported.saveDetails(tx, plan.storedDetails);
    return { plan, outcomes };
  }

  /**
   * `latestHeight` is the head, where the source names it. Otherwise each transfer shows its own report's count of
   * confirmations, so that a wrong height in one report cannot raise the count of another.
   */
  async remember(
    tx: Transaction,
    chain: Chain,
    plan: ReportPlan,
    latestHeight: number | null,
  ): Promise<void> {
    await this.reported.save(tx, plan.reported);
    if (latestHeight === null) await this.reported.raiseConfirmations(tx, plan.confirmations);
    const head = latestHeight ?? (await this.impliedHead(tx, chain, plan));
    if (head !== null && head !== chain.headHeight) await this.progress.setHead(tx, chain.id, head);
  }

  /** By address, why its reports are not all applied. */
  async refusals(tx: Transaction, chain: Chain, addresses: string[]): Promise<Map<string, string>> {
    const refused = addresses.length > 0 ? await this.reported.refused(tx, chain, addresses) : [];
    return new Map(
      refused.flatMap((each) => (each.refusal ? [[each.address, describeRefusal(each, each.refusal)]] : [])),
    );
  }

  /** The head that the live transfers imply. Only a revert can lower it, by taking back a wrong height. */
  private async impliedHead(tx: Transaction, chain: Chain, plan: ReportPlan): Promise<number | null> {
    const hasRevert = plan.changes.some(({ status }) => status === 'REVERTED');
    if (!hasRevert && plan.confirmations.size === 0) return null;
    const implied = await this.reported.headOfHighest(tx, chain);
    return hasRevert ? implied : Math.max(implied, chain.headHeight ?? 0);
  }
}

/** A contradiction fails a bridge's whole page. Pushed reports that share a commit are each answered by themselves. */
function applyPushed(plan: ReportPlan, observation: ReportObservation): ReportOutcome {
  try {
    return plan.apply(observation);
  } catch (error) {
    if (error instanceof ConflictError) return error;
    throw error;
  }
}
