import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../platform/config';
import type { Transaction } from '../../platform/database';
import { type Lease, Leases } from '../../platform/jobs';
import { Metrics } from '../../platform/metrics';
import { derivedId, Outbox } from '../events';
import { ClaimsRepository, type RunState } from './claims.repository';
import { type Backlog, type ClaimReport, conclude } from './conclusion';
import { AddressReadersRepository } from './pass/address-readers.repository';
import { RunAddressesRepository } from './pass/run-addresses.repository';
import { SyncRunsRepository } from './sync-runs.repository';

const MAX_LISTED_FAILURES = 10;

/** Ends a claim: puts its run back in the queue, or finishes it and tells. */
@Injectable()
export class ClaimCloser {
  private readonly logger = new Logger(ClaimCloser.name);

  constructor(
    private readonly leases: Leases,
    private readonly claims: ClaimsRepository,
    private readonly runs: SyncRunsRepository,
    private readonly rows: RunAddressesRepository,
    private readonly readers: AddressReadersRepository,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
    private readonly config: Config,
  ) {}

  /** It goes by what is stored, read under the run's lock: a request may have come, or a commit failed, meanwhile. */
  close(runId: string, lease: Lease, report: ClaimReport): Promise<void> {
    return this.leases.commit(lease, async (tx) => {
      await this.readers.close(tx, runId);
      for (const { chainId, holdMs } of report.failures) {
        if (chainId !== undefined && holdMs !== undefined)
          await this.claims.holdProvider(tx, chainId, holdMs);
      }
      const run = await this.claims.state(tx, runId);
      const standing = { ...run, backlog: await this.backlog(tx, run) };
      const next = conclude(standing, report, this.config.runs.retry, run.now, Math.random());

      if (next.kind === 'requeue') {
        const error =
          report.failures[0]?.message ?? report.interruption?.error ?? (await this.whyWaiting(tx, run));
        await this.claims.requeue(tx, runId, next, error, report.failures.length > 0);
        tx.afterCommit(() => this.metrics.runRequeues.inc({ reason: next.reason }));
      } else {
        const error = next.kind === 'fail' ? next.error : await this.shortfall(tx, run);
        await this.finish(tx, runId, error, next.failureAttempts);
      }
    });
  }

  private async backlog(tx: Transaction, run: RunState): Promise<Backlog[]> {
    const holds = await this.claims.providerHolds(tx);
    const chains =
      run.targetType === 'CHAIN'
        ? [{ chainId: run.targetId, pending: run.blocksLeft.length > 0, earliestRetryAt: null }]
        : await this.rows.backlog(tx, run.id);
    return chains.map((chain) => ({ ...chain, heldUntil: holds.get(chain.chainId) ?? null }));
  }

  private async whyWaiting(tx: Transaction, run: RunState): Promise<string | null> {
    const isBackingOff = Object.values(run.backoffs).some((until = 0) => until > run.now);
    if (isBackingOff) return run.lastError;
    const [first] = await this.rows.list(tx, run.id, 'WAITING', 0, 1);
    if (!first) return null;
    const waiting = await this.rows.count(tx, run.id, 'WAITING');
    const who =
      waiting === 1
        ? '1 address waits to be retried'
        : `${waiting} addresses wait to be retried, the first after`;
    return `${who}: ${first.lastError ?? ''}`;
  }

  /** Why a run that has nothing left to do has failed all the same. */
  private async shortfall(tx: Transaction, { id, blocksLost }: RunState): Promise<string | null> {
    if (blocksLost > 0)
      return `${blocksLost} of the ledgers are older than any endpoint keeps. The others were read.`;
    const listed = await this.rows.list(tx, id, 'FAILED', 0, MAX_LISTED_FAILURES);
    if (listed.length === 0) return null;
    const failed = await this.rows.count(tx, id, 'FAILED');
    const reasons = listed.map(({ addressId, lastError }) => `${addressId}: ${lastError ?? ''}`);
    if (failed > listed.length) reasons.push(`and ${failed - listed.length} more.`);
    return `${failed} of ${await this.rows.count(tx, id)} addresses failed terminally: ${reasons.join('; ')}`;
  }

  private async finish(
    tx: Transaction,
    runId: string,
    error: string | null,
    failureAttempts: number,
  ): Promise<void> {
    const outcome = error === null ? 'SUCCEEDED' : 'FAILED';
    const run = await this.runs.finish(tx, runId, outcome, error, failureAttempts);
    // A bridge's routine successes would drown the feed.
    if (run && (error !== null || !run.automatic)) {
      const type = error === null ? 'sync_run.succeeded' : 'sync_run.failed';
      this.outbox.append(tx, [{ id: derivedId(`${runId} ${outcome}`), type, data: run }]);
    }
    tx.afterCommit(() => {
      this.metrics.runsFinished.inc({ outcome });
      if (error !== null) this.logger.warn({ runId }, `A sync run failed: ${error}`);
    });
  }
}
