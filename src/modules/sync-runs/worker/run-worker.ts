import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { DatabaseError, DatabaseUnavailableError, LockTimeoutError } from '../../../platform/database';
import { type Claimed, LeaseLostError, Leases, type StopSignals } from '../../../platform/jobs';
import { PassDriver } from '../account-pass/pass-driver';
import { PassStore } from '../account-pass/pass-store';
import { ProviderHealth } from '../account-pass/provider-health';
import type { RunState } from '../store/run-state.repository';
import type { TurnReport } from './after-turn';
import { Rescan } from './rescan';
import { RunTurn } from './run-turn';
import { TurnEnder } from './turn-ender';

@Injectable()
export class RunWorker {
  private readonly logger = new Logger(RunWorker.name);

  constructor(
    private readonly leases: Leases,
    private readonly passStore: PassStore,
    private readonly health: ProviderHealth,
    private readonly rescan: Rescan,
    private readonly ender: TurnEnder,
    private readonly config: Config,
  ) {}

  async work({ row: run, lease }: Claimed<RunState>, stop: StopSignals): Promise<void> {
    const takeTurn = async (signal: AbortSignal): Promise<TurnReport> => {
      const turn = new RunTurn(run, lease, { signal }, stop.draining, this.config.runs);
      try {
        await this.advance(turn);
      } catch (error) {
        if (!stop.aborted.aborted) this.noteOwnFailure(turn.report, run, error);
      }
      if (stop.draining.aborted) turn.report.interruption ??= { error: null };
      return turn.report;
    };
    await this.leases.withLease(lease, stop.aborted, takeTurn, (report) =>
      this.ender.requeueOrFinish(run.id, lease, report),
    );
  }

  private async advance(turn: RunTurn): Promise<void> {
    if (turn.run.targetType === 'CHAIN') return this.rescan.work(turn);
    const pass = await this.passStore.begin(turn);
    return new PassDriver(turn, pass, this.passStore, this.health, this.config.runs.fetchConcurrency).work();
  }

  /** The run's `lastError` gets a fixed text, since the error's own may contain a secret. */
  private noteOwnFailure(report: TurnReport, run: RunState, error: unknown): void {
    if (error instanceof LeaseLostError) throw error;
    if (error instanceof DatabaseUnavailableError) {
      report.interruption = {
        error:
          error instanceof LockTimeoutError ? error.message : 'Database error: the database was unavailable.',
      };
      return;
    }
    this.logger.error({ err: error, runId: run.id }, 'A turn of a sync run failed');
    const message = error instanceof DatabaseError ? 'Database error.' : 'Internal error.';
    report.failures.push({ message: `${message} The log has the cause under the run's id.` });
  }
}
