import { Injectable, Logger } from '@nestjs/common';
import { derivedId, wordForBlocks } from '../../../domain';
import { Config } from '../../../platform/config';
import type { Transaction } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import { ConfiguredChains } from '../../../providers';
import { UnreadBlocks } from '../../chains';
import { Outbox } from '../../events';
import { AddressReadersRepository } from '../store/address-readers.repository';
import { ProviderPausesRepository } from '../store/provider-pauses.repository';
import { RunAddressesRepository } from '../store/run-addresses.repository';
import { type RunState, RunStateRepository } from '../store/run-state.repository';
import { SyncRunsRepository } from '../store/sync-runs.repository';
import { RunMetrics } from '../sync-runs.metrics';
import { type Backlog, decideAfterTurn, type TurnReport } from './after-turn';

const MAX_LISTED_FAILURES = 10;

/** Ends a turn: puts its run back in the queue, or finishes it and announces that. */
@Injectable()
export class TurnEnder {
  private readonly logger = new Logger(TurnEnder.name);

  constructor(
    private readonly leases: Leases,
    private readonly states: RunStateRepository,
    private readonly pauses: ProviderPausesRepository,
    private readonly runs: SyncRunsRepository,
    private readonly rows: RunAddressesRepository,
    private readonly readers: AddressReadersRepository,
    private readonly outbox: Outbox,
    private readonly metrics: RunMetrics,
    private readonly chains: ConfiguredChains,
    private readonly unread: UnreadBlocks,
    private readonly config: Config,
  ) {}

  /** Reads the run again under its lock, since a request may have come or a commit failed during the turn. */
  async requeueOrFinish(runId: string, lease: Lease, report: TurnReport): Promise<void> {
    const { run, error } = await this.leases.commit(lease, async (tx) => {
      await this.readers.close(tx, runId);
      for (const { chainId, pauseMs } of report.failures) {
        if (chainId !== undefined && pauseMs !== undefined) await this.pauses.pause(tx, chainId, pauseMs);
      }
      const run = await this.states.state(tx, runId);
      const atTurnEnd = { ...run, backlog: await this.backlog(tx, run) };
      const next = decideAfterTurn(atTurnEnd, report, this.config.runs.retry, run.now, Math.random());

      if (next.kind === 'requeue') {
        const error =
          report.failures[0]?.message ??
          report.interruption?.error ??
          report.waitsBecause ??
          (await this.whyWaiting(tx, run));
        await this.states.requeue(tx, runId, next, error, report.failures.length > 0);
        tx.afterCommit(() => this.metrics.requeues.inc({ reason: next.reason }));
        return { run, error };
      }
      const error = next.kind === 'fail' ? next.error : await this.incompleteBecause(tx, run);
      await this.finish(tx, runId, error, next.failureAttempts);
      return { run, error };
    });
    // The error is noted outside the transaction, since others lock unread blocks before the run.
    if (error !== null && run.purpose === 'CATCH_UP') {
      await this.unread.noteError(
        run.targetType === 'CHAIN' ? { chainId: run.targetId } : { addressId: run.targetId },
        error,
      );
    }
  }

  private async backlog(tx: Transaction, run: RunState): Promise<Backlog[]> {
    const pauses = await this.pauses.current(tx);
    const chains =
      run.targetType === 'CHAIN'
        ? [{ chainId: run.targetId, pending: run.blocksLeft.length > 0, earliestRetryAt: null }]
        : await this.rows.backlog(tx, run.id);
    return chains.map((chain) => ({ ...chain, pausedUntil: pauses.get(chain.chainId) ?? null }));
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
  private async incompleteBecause(
    tx: Transaction,
    { id, targetId, blocksLost, lostBecause }: RunState,
  ): Promise<string | null> {
    if (blocksLost > 0)
      return `${blocksLost} of the ${wordForBlocks(this.chains.get(targetId))} could not be read, and the others were. ${lostBecause ?? ''}`.trim();
    const listed = await this.rows.list(tx, id, 'FAILED', 0, MAX_LISTED_FAILURES);
    if (listed.length === 0) return null;
    const failed = await this.rows.count(tx, id, 'FAILED');
    const reasons = listed.map(({ address, lastError }) => `${address}: ${lastError ?? ''}`);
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
    // Scheduled runs succeed, and retries of a gap fail, so often that their events would flood the feed.
    const isRoutine = run?.automatic && (error === null || run.purpose === 'CATCH_UP');
    if (run && !isRoutine) {
      const type = error === null ? 'sync_run.succeeded' : 'sync_run.failed';
      this.outbox.append(tx, [{ id: derivedId(`${runId} ${outcome}`), type, data: run }]);
    }
    tx.afterCommit(() => {
      this.metrics.finished.inc({ outcome });
      if (error !== null) this.logger.warn({ runId }, `A sync run failed: ${error}`);
    });
  }
}
