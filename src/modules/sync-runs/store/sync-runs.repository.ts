import { Injectable } from '@nestjs/common';
import { IsNull, Raw } from 'typeorm';
import type { BlockRange } from '../../../domain';
import { blockSpanSql, msFromNow, queryOne, type Sql, type Transaction } from '../../../platform/database';
import { REQUEUE_REASONS, type Run, type RunFilter, type RunStatus, type TargetType } from '../run';
import { SyncRunEntity } from './sync-run.entity';

const PROGRESS = `CASE target_type
  WHEN 'CHAIN' THEN json_build_object('done', blocks_done, 'waiting', 0, 'failed', blocks_lost, 'total',
    blocks_done + blocks_lost + (SELECT coalesce(sum(upper(span) - lower(span)), 0) FROM unnest(blocks_left) span))
  ELSE (SELECT json_build_object(
      'done', count(*) FILTER (WHERE status IN ('SYNCED', 'SKIPPED')), 'waiting', count(*) FILTER (WHERE status = 'WAITING'),
      'failed', count(*) FILTER (WHERE status = 'FAILED'), 'total', count(*))
    FROM sync_run_addresses WHERE run_id = sync_runs.id)
  END`;

const RUN_COLUMNS = `id, target_type AS "targetType", target_id AS "targetId", automatic, status,
  failure_attempts AS "failureAttempts",
  CASE WHEN last_requeue_reason IN ('${REQUEUE_REASONS.join("', '")}') THEN last_requeue_reason END AS "lastRequeueReason",
  CASE WHEN status = 'QUEUED' THEN next_attempt_at END AS "nextAttemptAt", last_error AS "lastError",
  events_seen AS "eventsSeen", events_changed AS "eventsChanged", coalesce(final_progress, ${PROGRESS}) AS progress,
  created_at AS "createdAt", started_at AS "startedAt", finished_at AS "finishedAt"`;

export interface RunRequest {
  targetType: TargetType;
  targetId: string;
  /** Address and account runs read from this block, from each address's own, or from the lower of the two. */
  fromBlock?: number;
  fromOwnBlock?: boolean;
  /** Chain runs. */
  blocks?: BlockRange;
}

/** Runs as the API sees them: requests, reads and ends. */
@Injectable()
export class SyncRunsRepository {
  /** Starts a run, or adds the request to the target's active one. */
  request(
    tx: Transaction,
    { targetType, targetId, fromBlock, fromOwnBlock = false, blocks }: RunRequest,
  ): Promise<Run> {
    return queryOne(
      tx,
      `INSERT INTO sync_runs (target_type, target_id, requested_from, requested_own, blocks_left)
       VALUES ($1, $2, $3, $4, ${blockSpanSql('$5', '$6')})
       ON CONFLICT (target_type, target_id) WHERE finished_at IS NULL DO UPDATE SET
         automatic = false,
         requested_from = least(sync_runs.requested_from, excluded.requested_from),
         requested_own = sync_runs.requested_own OR excluded.requested_own,
         blocks_left = sync_runs.blocks_left + excluded.blocks_left,
         next_attempt_at = CASE WHEN sync_runs.last_requeue_reason = 'ADDRESS_RETRY' THEN now() ELSE sync_runs.next_attempt_at END
       RETURNING ${RUN_COLUMNS}`,
      [targetType, targetId, fromBlock, fromOwnBlock, blocks?.fromBlock ?? 0, blocks?.toBlock ?? -1],
    );
  }

  /** Whether one of these has an active run that somebody asked for. */
  anyActive(sql: Sql, targets: Partial<Record<TargetType, string>>): Promise<boolean> {
    const where = Object.entries(targets).map(([type, targetId]) => ({
      targetType: type as TargetType,
      targetId,
      automatic: false,
      finishedAt: IsNull(),
    }));
    return sql.orm((orm) => orm.existsBy(SyncRunEntity, where));
  }

  countActive(sql: Sql, automatic: boolean): Promise<number> {
    return sql.orm((orm) => orm.countBy(SyncRunEntity, { automatic, finishedAt: IsNull() }));
  }

  countDueAutomatic(sql: Sql): Promise<number> {
    const where = {
      automatic: true,
      finishedAt: IsNull(),
      nextAttemptAt: Raw((column) => `${column} <= now()`),
    };
    return sql.orm((orm) => orm.countBy(SyncRunEntity, where));
  }

  /** An address that has an unfinished run gets no other. */
  async startAutomatic(tx: Transaction, addressIds: string[]): Promise<void> {
    await tx.query(
      `INSERT INTO sync_runs (target_type, target_id, automatic, requested_own)
       SELECT 'ADDRESS', unnest($1::text[]), true, true ON CONFLICT DO NOTHING`,
      [addressIds],
    );
  }

  async find(sql: Sql, id: string): Promise<Run | undefined> {
    return (await sql.query<Run>(`SELECT ${RUN_COLUMNS} FROM sync_runs WHERE id = $1`, [id]))[0];
  }

  list(
    sql: Sql,
    filter: RunFilter,
    before: number | undefined,
    limit: number,
  ): Promise<(Run & { seq: number })[]> {
    return sql.query(
      `SELECT seq, ${RUN_COLUMNS} FROM sync_runs
       WHERE ($1::text IS NULL OR status = $1) AND ($2::text IS NULL OR target_type = $2)
         AND ($3::text IS NULL OR target_id = $3) AND ($4::boolean IS NULL OR automatic = $4)
         AND ($5::bigint IS NULL OR seq < $5)
       ORDER BY seq DESC LIMIT $6`,
      [filter.status, filter.targetType, filter.targetId, filter.automatic, before, limit],
    );
  }

  /** Also ends the lease, so that a turn in progress commits nothing more. Undefined if the run had ended. */
  async finish(
    sql: Sql,
    id: string,
    status: RunStatus,
    error: string | null,
    failureAttempts?: number,
  ): Promise<Run | undefined> {
    const [run] = await sql.query<Run>(
      `UPDATE sync_runs SET status = $2, last_error = $3, failure_attempts = coalesce($4, failure_attempts),
         finished_at = now(), final_progress = ${PROGRESS}, pass_memory = NULL, lease_epoch = NULL, lease_until = NULL
       WHERE id = $1 AND finished_at IS NULL RETURNING ${RUN_COLUMNS}`,
      [id, status, error, failureAttempts],
    );
    return run;
  }

  /** Automatic runs that succeeded go sooner: they are many, and nobody looks at them. */
  async prune(sql: Sql, retentionMs: number, routineRetentionMs: number, limit: number): Promise<number> {
    const rows = await sql.query(
      `DELETE FROM sync_runs WHERE id IN (
         SELECT id FROM sync_runs WHERE finished_at < ${msFromNow('$2')}
           AND (finished_at < ${msFromNow('$1')} OR (automatic AND status = 'SUCCEEDED'))
         LIMIT $3 FOR UPDATE SKIP LOCKED
       ) RETURNING id`,
      [-retentionMs, -routineRetentionMs, limit],
    );
    return rows.length;
  }
}
