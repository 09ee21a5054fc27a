import { Ledger } from '../../docs/examples/credit-customers';
import { ConflictError } from '../../src/domain';
import type { ReportObservation } from '../../src/modules/ledger/ingestion/observation';
import type { TransferRow } from '../../src/modules/ledger/ingestion/transfer-plan';
import { ReportPlan } from '../../src/modules/ledger/reports/report-plan';
import type { ReportedTransfer } from '../../src/modules/ledger/reports/reported-transfer';

const DEPOSIT = {
  accountId: 'c',
  externalRef: null,
  chainId: 'chain',
  asset: 'T',
  rawAmount: '100',
  direction: 'INBOUND',
  counterpartyAccountId: null,
  initiatorAccountId: null,
} as const;

/** The real planner over rows in memory, with the documented ledger as the consumer of its events. */
export class PlannedDatabase {
  eventCount = 0;

  constructor(
    private readonly consumer = new Ledger({ hotWallet: 'none', gasTank: 'none' }),
    private rows: TransferRow[] = [],
    private reported: ReportedTransfer[] = [],
  ) {}

  get credited(): bigint {
    return this.consumer.balances.get('c chain T') ?? 0n;
  }

  /** Whether a bridge's address would be failing now. */
  get hasRefusal(): boolean {
    return this.reported.some(({ refusal }) => refusal !== null);
  }

  /** A copy as of now. Its consumer is the same, since a restore does not turn that back. */
  dump(): PlannedDatabase {
    return new PlannedDatabase(
      this.consumer,
      this.rows.map((row) => ({ ...row })),
      this.reported,
    );
  }

  /** Commits each report by itself, and says whether the last was refused. */
  receive(reports: ReportObservation[]): boolean {
    let isRefused = false;
    for (const report of reports) {
      const plan = new ReportPlan('chain', this.rows, this.reported, true);
      isRefused = plan.apply(report) instanceof ConflictError;
      this.rows = [...this.rows, ...plan.inserts];
      this.reported = plan.reported;
      this.eventCount += plan.changes.length;
      for (const { id, status } of plan.changes)
        this.consumer.apply({ type: `transfer.${status.toLowerCase()}`, data: { ...DEPOSIT, id, status } });
      this.checkIndexes();
    }
    return isRefused;
  }

  private checkIndexes(): void {
    if (new Set(this.rows.map(({ id }) => id)).size < this.rows.length)
      throw new Error('Two rows have one id.');
    if (this.rows.filter(({ status }) => status !== 'REVERTED').length > 1)
      throw new Error('Two rows are live.');
  }
}
