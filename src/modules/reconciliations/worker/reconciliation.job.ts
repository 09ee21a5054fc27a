import { Injectable } from '@nestjs/common';
import { Config, type RetryPolicy } from '../../../platform/config';
import { Database, DatabaseUnavailableError } from '../../../platform/database';
import {
  type Claimed,
  ClaimingJob,
  type Lease,
  LeaseLostError,
  Leases,
  type StopSignals,
  withChildAbort,
} from '../../../platform/jobs';
import { ConfiguredChains, ProviderError } from '../../../providers';
import { StaleReadError } from '../../ledger';
import { backoffMs } from '../../sync-runs';
import { ReconciliationsRepository } from '../store/reconciliations.repository';
import { Reconciler } from './reconciler';

type LeasedReconciliation = Claimed<{ id: string; chainId: string }>;

/** More than a sync run gets, since a new reconciliation would have to begin again. */
const MAX_FAILURES_IN_A_ROW = 10;

/** Leases reconciliations, one at a time on each chain, and works on each until it ends or has to wait. */
@Injectable()
export class ReconciliationJob extends ClaimingJob<LeasedReconciliation> {
  protected readonly slots: number;
  private readonly chainIds: string[];
  private readonly retry: RetryPolicy;

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly reconciler: Reconciler,
    private readonly configured: ConfiguredChains,
    config: Config,
  ) {
    super(config.worker.tickMs);
    this.retry = config.runs.retry;
    this.chainIds = configured.followedIds();
    this.slots = this.chainIds.length;
  }

  protected claim(freeSlots: number): Promise<LeasedReconciliation[]> {
    return this.reconciliations.claim(this.chainIds, freeSlots);
  }

  protected work({ row: { id, chainId }, lease }: LeasedReconciliation, stop: StopSignals): Promise<void> {
    const pollIntervalMs = this.configured.get(chainId)?.pollIntervalMs ?? 0;
    return this.leases.withLease(lease, stop.aborted, async (signal) => {
      try {
        while (!stop.draining.aborted) {
          const outcome = await withChildAbort(signal, (step) =>
            this.reconciler.step(id, lease, { signal: step.signal }, stop.draining),
          );
          if (outcome === 'waits') await this.reconciliations.postpone(this.db, lease, pollIntervalMs);
          if (outcome !== 'goes on') return;
        }
      } catch (error) {
        const isInterruption =
          error instanceof StaleReadError || error instanceof LeaseLostError || stop.aborted.aborted;
        if (!isInterruption) await this.noteFailure(id, lease, error);
      }
    });
  }

  private async noteFailure(id: string, lease: Lease, error: unknown): Promise<void> {
    if (error instanceof DatabaseUnavailableError) throw error;
    if (!(error instanceof ProviderError)) this.report(error);
    const { message: lastError, retryAfterMs = 0 } =
      error instanceof ProviderError ? error : { message: 'An internal error. See the log.' };
    await this.leases.commit(lease, async (tx) => {
      const failures = ((await this.reconciliations.find(tx, id))?.failures ?? 0) + 1;
      const end =
        failures >= MAX_FAILURES_IN_A_ROW && ({ status: 'FAILED', finishedAt: new Date() } as const);
      await this.reconciliations.update(tx, id, { failures, lastError, ...end });
      await this.reconciliations.postpone(
        tx,
        lease,
        Math.max(retryAfterMs, backoffMs(this.retry, failures, Math.random())),
      );
      if (end) tx.afterCommit(() => this.logger.error(`The reconciliation ${id} has failed. ${lastError}`));
    });
  }
}
