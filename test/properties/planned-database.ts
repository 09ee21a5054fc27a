import { type Chain, ConflictError } from '../../src/domain';
import type { Verdict } from '../../src/modules/deposits/decision/verdict';
import type { DepositRow } from '../../src/modules/deposits/deposit';
import { DepositPlan } from '../../src/modules/deposits/lifecycle/deposit-plan';
import type { ReportObservation } from '../../src/modules/ledger/ingestion/observation';
import type { TransferRow } from '../../src/modules/ledger/ingestion/transfer-plan';
import { ReportPlan } from '../../src/modules/ledger/reports/report-plan';
import type { ReportedTransfer } from '../../src/modules/ledger/reports/reported-transfer';
import { observation } from '../support/observations';

const AMOUNT = 100n;
const CHAIN = {
  id: 'chain',
  assets: [observation().asset],
  config: { traits: { source: 'pushed' } },
} as Chain;
const PAID_BY_OUTSIDER: Verdict = {
  purpose: 'DEPOSIT',
  payment: { rawAmount: String(AMOUNT), doubt: null, senders: [], withdrawalIds: [] },
};
const CREDITS: Record<string, bigint> = { 'deposit.credited': AMOUNT, 'deposit.reversed': -AMOUNT };

/** What consumers have heard, in whatever order and however often. */
class Heard {
  /** By event id. */
  readonly credits = new Map<string, bigint>();
  readonly confirmedIds = new Set<string>();
  readonly revertedIds = new Set<string>();
}

/** The real planners of transfers and of deposits, over rows in memory. */
export class PlannedDatabase {
  eventCount = 0;

  constructor(
    private readonly heard = new Heard(),
    private rows: TransferRow[] = [],
    private reported: ReportedTransfer[] = [],
    private deposits: DepositRow[] = [],
  ) {}

  /** Whether this is the sum of the credits, and also of the transfers that were confirmed and never reverted. */
  hasCredited(amount: bigint): boolean {
    const { credits, confirmedIds, revertedIds } = this.heard;
    const standing = [...confirmedIds].filter((id) => !revertedIds.has(id));
    const sum = [...credits.values()].reduce((all, each) => all + each, 0n);
    return sum === amount && BigInt(standing.length) * AMOUNT === amount;
  }

  /** Whether a bridge's address would be failing now. */
  get hasRefusal(): boolean {
    return this.reported.some(({ refusal }) => refusal !== null);
  }

  /** A copy as of now. What consumers have heard is the same, since a restore does not turn that back. */
  dump(): PlannedDatabase {
    return new PlannedDatabase(
      this.heard,
      this.rows.map((row) => ({ ...row })),
      this.reported,
      this.deposits.map((deposit) => ({ ...deposit })),
    );
  }

  /** Commits each report by itself, and says whether the last was refused. */
  receive(reports: ReportObservation[]): boolean {
    let isRefused = false;
    for (const report of reports) {
      const plan = new ReportPlan('chain', this.rows, this.reported, true);
      isRefused = plan.apply(report) instanceof ConflictError;
      const deposits = new DepositPlan(CHAIN, this.deposits, { stored: this.rows, inserts: plan.inserts });
      deposits.follow(
        plan.changes,
        () => PAID_BY_OUTSIDER,
        () => 1,
      );
      this.rows = [...this.rows, ...plan.inserts];
      this.reported = plan.reported;
      this.deposits = [...this.deposits, ...deposits.inserts];
      this.eventCount += plan.changes.length + deposits.events.length;
      for (const { id, status } of plan.changes) {
        if (status === 'CONFIRMED') this.heard.confirmedIds.add(id);
        if (status === 'REVERTED') this.heard.revertedIds.add(id);
      }
      for (const { id, type } of deposits.events) this.heard.credits.set(id, CREDITS[type] ?? 0n);
      this.checkIndexes();
    }
    return isRefused;
  }

  private checkIndexes(): void {
    if (new Set(this.rows.map(({ id }) => id)).size < this.rows.length)
      throw new Error('Two rows have one id.');
    if (this.rows.filter(({ status }) => status !== 'REVERTED').length > 1)
      throw new Error('Two rows are live.');
    if (this.deposits.length > 1) throw new Error('One payment has two deposits.');
  }
}
