import { Injectable } from '@nestjs/common';
import { type BlockRange, blockSpanSql } from '../chains';
import { msFromNow, queryOne, type Sql, type Transaction } from '../../platform/database';
import { REQUEUE_REASONS } from './conclusion';
import type { RunDto, RunsQuery, RunStatus, TargetType } from './sync-runs.dto';

const PROGRESS = `CASE target_type
  WHEN 'CHAIN' THEN json_build_object('done', blocks_done, 'waiting', 0, 'failed', blocks_lost, 'total',
    blocks_done + blocks_lost + (SELECT coalesce(sum(upper(span) - lower(span)), 0) FROM unnest(blocks_left) span))
  ELSE (SELECT json_build_object(
      'done', count(*) FILTER (WHERE status IN ('SYNCED', 'SKIPPED')), 'waiting', count(*) FILTER (WHERE status = 'WAITING'),
      'failed', count(*) FILTER (WHERE status = 'FAILED'), 'total', count(*))
    FROM sync_run_addresses WHERE run_id = sync_runs.id)
  END`;

const VIEW = `id, target_type AS "targetType", target_id AS "targetId", automatic, status,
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
  ): Promise<RunDto> {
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
       RETURNING ${VIEW}`,
      [targetType, targetId, fromBlock, fromOwnBlock, blocks?.fromBlock ?? 0, blocks?.toBlock ?? -1],
    );
  }

  /** Whether one of these has an active run that somebody asked for. */
  async anyActive(sql: Sql, targets: Partial<Record<TargetType, string>>): Promise<boolean> {
    const rows = await sql.query(
      `SELECT FROM sync_runs WHERE finished_at IS NULL AND NOT automatic
       AND (target_type, target_id) IN (SELECT unnest($1::text[]), unnest($2::text[]))`,
      [Object.keys(targets), Object.values(targets)],
    );
    return rows.length > 0;
  }

  async countActive(sql: Sql, automatic: boolean): Promise<number> {
    const text = 'SELECT count(*) FROM sync_runs WHERE finished_at IS NULL AND automatic = $1';
    return (await queryOne<{ count: number }>(sql, text, [automatic])).count;
  }

  async find(sql: Sql, id: string): Promise<RunDto | undefined> {
    return (await sql.query<RunDto>(`SELECT ${VIEW} FROM sync_runs WHERE id = $1`, [id]))[0];
  }

  list(
    sql: Sql,
    filter: RunsQuery,
    before: number | undefined,
    limit: number,
  ): Promise<(RunDto & { seq: number })[]> {
    return sql.query(
      `SELECT seq, ${VIEW} FROM sync_runs
       WHERE ($1::text IS NULL OR status = $1) AND ($2::text IS NULL OR target_type = $2)
         AND ($3::text IS NULL OR target_id = $3) AND ($4::boolean IS NULL OR automatic = $4)
         AND ($5::bigint IS NULL OR seq < $5)
       ORDER BY seq DESC LIMIT $6`,
      [filter.status, filter.targetType, filter.targetId, filter.automatic, before, limit],
    );
  }

  /** Also voids the lease, so that a claim in progress commits nothing more. Undefined if the run had ended. */
  async finish(
    sql: Sql,
    id: string,
    status: RunStatus,
    error: string | null,
    failureAttempts?: number,
  ): Promise<RunDto | undefined> {
    const [run] = await sql.query<RunDto>(
      `UPDATE sync_runs SET status = $2, last_error = $3, failure_attempts = coalesce($4, failure_attempts),
         finished_at = now(), final_progress = ${PROGRESS}, pass_memory = NULL, lease_epoch = NULL, lease_until = NULL
       WHERE id = $1 AND finished_at IS NULL RETURNING ${VIEW}`,
      [id, status, error, failureAttempts],
    );
    return run;
  }

  /** Automatic runs that succeeded are too many to keep as long as the others, and tell nothing. */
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
