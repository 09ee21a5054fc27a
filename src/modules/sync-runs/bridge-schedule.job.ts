import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database, msFromNow } from '../../platform/database';
import { Job } from '../../platform/jobs';
import { AutomaticRunsJob } from './run.jobs';

/** Due automatic runs. More addresses than that wait in their own table, where they cost nothing. */
const MAX_DUE_RUNS = 200;

/** Starts a run for each bridge address whose time has come. Registration gives each its own phase. */
@Injectable()
export class BridgeScheduleJob extends Job {
  readonly everyMs: number;

  constructor(
    private readonly db: Database,
    private readonly worker: AutomaticRunsJob,
    private readonly config: Config,
  ) {
    super();
    this.everyMs = config.worker.tickMs;
  }

  protected async step(): Promise<boolean> {
    const bridges = this.config.chainsOn('bridge').filter(({ syncEveryMs }) => syncEveryMs !== null);
    // Shuffled, so that a bridge with a long line cannot take all the room at every tick.
    for (const { id, syncEveryMs } of bridges.sort(() => Math.random() - 0.5)) {
      const started = await this.db.query(
        `WITH due AS MATERIALIZED (
           SELECT id FROM addresses
           WHERE chain_id = $1 AND disabled_from IS NULL AND next_sync_at <= now()
             AND (SELECT enabled FROM chains WHERE id = $1)
           ORDER BY next_sync_at FOR NO KEY UPDATE SKIP LOCKED
           LIMIT greatest(0, $3 - (
             SELECT count(*) FROM sync_runs WHERE finished_at IS NULL AND automatic AND next_attempt_at <= now()))
         ), scheduled AS (
           UPDATE addresses SET next_sync_at = ${msFromNow('(1 - random() / 10) * $2')} WHERE id IN (SELECT id FROM due)
         )
         INSERT INTO sync_runs (target_type, target_id, automatic, requested_own)
         SELECT 'ADDRESS', id, true, true FROM due ON CONFLICT DO NOTHING RETURNING 1`,
        [id, syncEveryMs, MAX_DUE_RUNS],
      );
      if (started.length > 0) this.worker.wake();
    }
    return false;
  }
}
