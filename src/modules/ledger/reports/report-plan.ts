import { ConflictError } from '../../../domain';
import { isHistorical } from '../announcing/announcement-rule';
import type { Observation, ReportObservation } from '../ingestion/observation';
import { Owners, watches } from '../ingestion/owners';
import {
  type Outcome,
  outcomeOf,
  transferKey,
  TransferPlan,
  type TransferRow,
} from '../ingestion/transfer-plan';
import { isAhead, liveRow } from '../ingestion/transfer-state';
import { decideReport } from './decide-report';
import { type Details, ReportDetails } from './report-details';
import { refusalAfter, type ReportedTransfer } from './reported-transfer';
import { canBecome, requireSameMoney, rowNamedBy } from './row-matching';
import { sameBlock, type Statement } from './statement';

/** An error if the report was refused, and null if no active address watches its asset. */
export type ReportOutcome = Outcome | ConflictError | null;

/**
 * Works out what a batch of reports does to the stored rows. `decideReport` says where a transfer is, and the rows
 * follow.
 */
export class ReportPlan extends TransferPlan {
  protected readonly revertReason = 'REPORTED';
  /** By transfer id, the most confirmations that a report of this batch gave it. */
  readonly confirmations = new Map<string, number>();
  private readonly reportedByKey: Map<string, ReportedTransfer>;
  private readonly details: ReportDetails;

  /** With `keepsRefusals`, a refused report is remembered until a later one settles it. */
  constructor(
    chainId: string,
    stored: TransferRow[],
    reported: ReportedTransfer[],
    private readonly keepsRefusals: boolean,
    parties = new Owners([]),
  ) {
    super(chainId, stored);
    this.details = new ReportDetails(parties);
    this.reportedByKey = new Map(
      reported.map((each) => [transferKey(each.txHash, each.address, each.assetId, each.eventIndex), each]),
    );
  }

  get reported(): ReportedTransfer[] {
    return [...this.reportedByKey.values()];
  }

  /** By transfer id, the details of stored rows. A new row has its own. */
  get storedDetails(): [id: string, details: Details][] {
    return this.stored.flatMap((row) => {
      const details = this.details.of(row);
      return details ? [[row.id, details]] : [];
    });
  }

  /** Throws if the report contradicts the stored amount or direction. */
  apply(observation: ReportObservation): ReportOutcome {
    const { owner, asset, txHash, eventIndex } = observation;
    const key = transferKey(txHash, owner.address, asset.id, eventIndex);
    const rows = this.rowsAt(key);
    // A transfer that is stored is followed to its end, even if its address or asset has been disabled since.
    const isWatched = asset.enabled && watches(owner, asset, observation.blockHeight);
    if (rows.length === 0 && (observation.amount === 0n || !isWatched)) return null;

    const report = statementIn(observation);
    requireSameMoney(rows, report);
    const before = this.reportedByKey.get(key);
    const decision = decideReport(rows, before?.statements ?? undefined, report);
    const name = { txHash, address: owner.address, assetId: asset.id, eventIndex };
    if ('refusal' in decision) {
      const refusal = this.keepsRefusals ? { report, reason: decision.refusal } : (before?.refusal ?? null);
      this.reportedByKey.set(key, {
        ...name,
        statements: decision.statements ?? before?.statements ?? null,
        refusal,
      });
      return ConflictError.at('sequence', decision.refusal, 'ambiguous_report');
    }
    const refusal = refusalAfter(before?.refusal ?? null, report, decision.current);
    this.reportedByKey.set(key, { ...name, statements: decision.statements, refusal });

    return this.details.around(rows, observation, [...(before?.statements ?? []), report], () =>
      this.follow(rows, observation, report, decision.current),
    );
  }

  private follow(
    rows: TransferRow[],
    observation: ReportObservation,
    report: Statement,
    current: Statement | undefined,
  ): ReportOutcome {
    const changed = this.settle(rows, observation, current);
    if (report.status === 'REVERTED') {
      const stored = this.storeRevert(rows, observation, report);
      return changed ?? stored;
    }
    const live = liveRow(rows);
    if (live && sameBlock(live, report)) this.count(live, observation.confirmations);
    const row = live ?? rowNamedBy(rows, report) ?? rows.at(-1);
    return changed ?? (row ? outcomeOf('NO_CHANGE', row) : null);
  }

  /** The revert of a block that has no row gets one: a consumer may know that block from before a restore. */
  private storeRevert(rows: TransferRow[], observation: Observation, report: Statement): Outcome {
    const row = rowNamedBy(rows, report) ?? (report.blockHash === null ? rows.at(-1) : undefined);
    return row ? outcomeOf('NO_CHANGE', row) : this.create(rows, observation, undefined);
  }

  private count({ id }: TransferRow, confirmations: number): void {
    this.confirmations.set(id, Math.max(confirmations, this.confirmations.get(id) ?? 0));
  }

  /** Makes the rows say that the transfer is at `current`. Undefined if they said so before. */
  private settle(
    rows: TransferRow[],
    report: Observation,
    current: Statement | undefined,
  ): Outcome | undefined {
    const live = liveRow(rows);
    const stays = live && current && canBecome(live, current);
    if (live && !stays) this.change(live, { status: 'REVERTED' });
    if (current && !stays)
      return this.create(
        rows,
        { ...report, blockTimeMs: null, ...current, amount: BigInt(current.amount) },
        live ?? rows.at(-1),
      );
    if (live && (!current || this.advance(live, current, report.fromBlock)))
      return outcomeOf('UPDATED', live);
    return undefined;
  }

  /** Gives whether the row's status changed, or the row is no longer historical. */
  private advance(
    row: TransferRow,
    { status, blockHeight, blockHash }: Statement,
    fromBlock: number,
  ): boolean {
    const moves = row.blockHash === null && (blockHash !== null || blockHeight !== row.blockHeight);
    if (moves) this.amend(row, { blockHeight, blockHash });
    const historical = row.historical && isHistorical(row.blockHeight, fromBlock);
    const advances = isAhead(status, row.status);
    if (!advances && historical === row.historical) return false;
    this.change(row, { status: advances ? status : row.status, historical });
    return true;
  }

  private create(rows: TransferRow[], observation: Observation, replaces: TransferRow | undefined): Outcome {
    let recurrence = rows.filter((row) => row.blockHash === observation.blockHash).length;
    // A row that has learned its hash keeps the id that it got without one.
    const taken = new Set(rows.map(({ id }) => id));
    while (taken.has(this.idOf(observation, recurrence))) recurrence++;
    // Consumers heard the revert of the row that this one replaces, so they must hear of this one, whatever its height.
    const fromBlock = replaces?.historical === false ? 0 : observation.fromBlock;
    const id = this.idOf(observation, recurrence);
    return outcomeOf('CREATED', this.insert(rows, id, { ...observation, fromBlock }, replaces));
  }
}

function statementIn(observation: ReportObservation): Statement {
  const { status, blockHeight, blockHash, amount, direction, sequence, confirmedByCount } = observation;
  const blockTimeMs = observation.blockTimeMs ?? undefined;
  return {
    status,
    blockHeight,
    blockHash,
    blockTimeMs,
    amount: String(amount),
    direction,
    sequence,
    confirmedByCount,
  };
}
