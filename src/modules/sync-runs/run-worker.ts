import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../platform/config';
import { DatabaseError, DatabaseUnavailableError } from '../../platform/database';
import { type Claimed, LeaseLostError, Leases, type StopSignals } from '../../platform/jobs';
import { Claim } from './claim';
import { ClaimCloser } from './claim-closer';
import type { RunState } from './claims.repository';
import type { ClaimReport } from './conclusion';
import { PassClaim } from './pass/pass-claim';
import { PassStore } from './pass/pass-store';
import { Rescan } from './rescan';

/** Takes one claimed run through one turn. */
@Injectable()
export class RunWorker {
  private readonly logger = new Logger(RunWorker.name);

  constructor(
    private readonly leases: Leases,
    private readonly passStore: PassStore,
    private readonly rescan: Rescan,
    private readonly closer: ClaimCloser,
    private readonly config: Config,
  ) {}

  async work({ row: run, lease }: Claimed<RunState>, stop: StopSignals): Promise<void> {
    const report = await this.leases.hold(lease, stop.aborted, async (signal) => {
      const claim = new Claim(run, lease, { signal }, stop.draining, this.config.runs);
      try {
        await this.advance(claim);
      } catch (error) {
        if (!stop.aborted.aborted) this.noteOwnFailure(claim.report, run, error);
      }
      return claim.report;
    });
    if (stop.draining.aborted) report.interruption ??= { error: null };
    await this.closer.close(run.id, lease, report);
  }

  private async advance(claim: Claim): Promise<void> {
    if (claim.run.targetType === 'CHAIN') return this.rescan.work(claim);
    const pass = await this.passStore.begin(claim);
    return new PassClaim(claim, pass, this.passStore, this.config.runs.fetchConcurrency).work();
  }

  /** The run's `lastError` gets a fixed text, since the error's own may hold anything. */
  private noteOwnFailure(report: ClaimReport, run: RunState, error: unknown): void {
    if (error instanceof LeaseLostError) throw error;
    if (error instanceof DatabaseUnavailableError) {
      report.interruption = { error: 'Database error: the database was unavailable.' };
      return;
    }
    this.logger.error({ err: error, runId: run.id }, 'A claim of a sync run failed');
    const message = error instanceof DatabaseError ? 'Database error.' : 'Internal error.';
    report.failures.push({ message: `${message} The log has the cause under the run's id.` });
  }
}
