import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import {
  allOf,
  allRowsSql,
  blockSpanSql,
  CHECKS_KEYS_BY_INDEX_SQL,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  pageSql,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Run, type RunFilter, type RunPurpose, type RunRequest, type RunStatus } from '../run';
import { ofRunSql } from './run-addresses.repository';
import { SyncRunEntity } from './sync-run.entity';

const PROGRESS = `CASE target_type
  WHEN 'CHAIN' THEN json_build_object('done', blocks_done, 'skipped', blocks_skipped, 'waiting', 0, 'failed', blocks_lost, 'total',
    blocks_done + blocks_skipped + blocks_lost + (SELECT coalesce(sum(upper(span) - lower(span)), 0) FROM unnest(blocks_left) span))
  ELSE (SELECT json_build_object(
      'done', count(*) FILTER (WHERE status = 'SYNCED'), 'skipped', count(*) FILTER (WHERE status = 'SKIPPED'),
      'waiting', count(*) FILTER (WHERE status = 'WAITING'),
      'failed', count(*) FILTER (WHERE status = 'FAILED'), 'total', count(*))
    FROM ${ofRunSql('sync_runs.id')} addresses)
  END`;

const RUN_COLUMNS = `id, target_type AS "targetType", target_id AS "targetId", purpose, automatic,
  from_block AS "fromBlock", to_block AS "toBlock", status,
  failure_attempts AS "failureAttempts",
  last_requeue_reason AS "lastRequeueReason",
  CASE WHEN status = 'QUEUED' THEN next_attempt_at END AS "nextAttemptAt", last_error AS "lastError",
  events_seen AS "eventsSeen", events_changed AS "eventsChanged", coalesce(final_progress, ${PROGRESS}) AS progress,
  created_at AS "createdAt", started_at AS "startedAt", finished_at AS "finishedAt"`;

/** A target has at most one unfinished catch-up, and one other unfinished run for each distinct request. */
const ACTIVE_KEY = `(target_type, target_id, (purpose = 'CATCH_UP'), request_key) WHERE finished_at IS NULL`;

/** Whether a run that takes in another request still reads one range. The run of an address reads all between two. */
const STAYS_ONE_RANGE = `excluded.target_type <> 'CHAIN'
  OR (excluded.from_block <= sync_runs.to_block + 1 AND sync_runs.from_block <= excluded.to_block + 1)`;

/** Runs as the API sees them: requests, reads and ends. */
@Injectable()
export class SyncRunsRepository {
  /** Starts a run, or adds the request to the active one with its target and key. */
  request(
    tx: Transaction,
    { targetType, targetId, fromBlock, toBlock, fromOwnBlock = false, key = '' }: RunRequest,
    purpose: RunPurpose,
    automatic = false,
  ): Promise<Run> {
    return queryOne(
      tx,
      `INSERT INTO sync_runs (target_type, target_id, purpose, automatic, from_block, to_block, requested_from, requested_own,
         request_key, blocks_left)
       VALUES ($1, $2, $6, $7, $3, $4, CASE WHEN $1 <> 'CHAIN' THEN $3::bigint END, $5, $8,
         CASE WHEN $1 = 'CHAIN' THEN ${blockSpanSql('$3', '$4')} ELSE '{}' END)
       ON CONFLICT ${ACTIVE_KEY} DO UPDATE SET
         requests = sync_runs.requests + 1, purpose = excluded.purpose, automatic = sync_runs.automatic AND excluded.automatic,
         from_block = CASE WHEN ${STAYS_ONE_RANGE} THEN least(sync_runs.from_block, excluded.from_block) END,
         to_block = CASE WHEN ${STAYS_ONE_RANGE} THEN greatest(sync_runs.to_block, excluded.to_block) END,
         requested_from = least(sync_runs.requested_from, excluded.requested_from),
         requested_own = sync_runs.requested_own OR excluded.requested_own,
         blocks_left = sync_runs.blocks_left + excluded.blocks_left,
         next_attempt_at = CASE WHEN sync_runs.last_requeue_reason IN ('ADDRESS_RETRY', 'PROVIDER_BUSY') THEN now()
           ELSE sync_runs.next_attempt_at END
       RETURNING ${RUN_COLUMNS}`,
      [targetType, targetId, fromBlock, toBlock, fromOwnBlock, purpose, automatic, key],
    );
  }

  hasRequested(sql: Sql, { targetType, targetId, key = '' }: RunRequest): Promise<boolean> {
    return sql.orm((orm) =>
      orm.existsBy(SyncRunEntity, {
        targetType,
        targetId,
        requestKey: key,
        purpose: 'REQUESTED',
        finishedAt: IsNull(),
      }),
    );
  }

  /** Whether the target has an unfinished catch-up, or a rescan that has some of these blocks left. */
  async isReading(sql: Sql, { targetType, targetId, fromBlock, toBlock }: RunRequest): Promise<boolean> {
    const rows = await sql.query(
      `SELECT FROM sync_runs WHERE target_type = $1 AND target_id = $2 AND finished_at IS NULL
       AND (purpose = 'CATCH_UP' OR blocks_left && ${blockSpanSql('$3', '$4')})`,
      [targetType, targetId, fromBlock, toBlock],
    );
    return rows.length > 0;
  }

  countActive(sql: Sql, automatic: boolean): Promise<number> {
    return this.countDueBy(sql, automatic, `'infinity'`);
  }

  countDueAutomatic(sql: Sql): Promise<number> {
    return this.countDueBy(sql, true, 'now()');
  }

  /** An address that has an unfinished run gets no other. */
  async startAutomatic(tx: Transaction, addressIds: string[]): Promise<void> {
    await tx.query(
      `INSERT INTO sync_runs (target_type, target_id, purpose, automatic, requested_own)
       SELECT 'ADDRESS', unnest($1::text[]), 'SCHEDULED', true, true ON CONFLICT DO NOTHING`,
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
    const { bind, values } = new Parameters();
    const isOfKind = allOf(
      filter.targetType && `target_type = ${bind(filter.targetType)}`,
      filter.automatic !== undefined && `automatic = ${bind(filter.automatic)}`,
      filter.purpose && `purpose = ${bind(filter.purpose)}`,
    );
    const keys = { target_id: filter.targetId, status: filter.status };
    // Without a key, the planner must see the kind: an index holds the few runs that are not routine.
    const where = allOf(
      `seq < ${bind(before ?? Number.MAX_SAFE_INTEGER)}`,
      (filter.targetId ?? filter.status) ? filterSql(isOfKind) : isOfKind,
    );
    const page = pageSql(
      { select: 'SELECT * FROM sync_runs', keys, where, order: ['seq'], direction: 'DESC', limit },
      bind,
    );
    return sql.query(`SELECT seq, ${RUN_COLUMNS} FROM (${page}) sync_runs ORDER BY seq DESC`, values);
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
       WHERE id = $1 AND ${filterSql('finished_at IS NULL')} RETURNING ${RUN_COLUMNS}`,
      [id, status, error, failureAttempts],
    );
    return run;
  }

  /** Automatic runs that succeeded go sooner: they are many, and nobody looks at them. */
  async prune(sql: Sql, retentionMs: number, routineRetentionMs: number, limit: number): Promise<number> {
    const expired = `SELECT id FROM sync_runs WHERE (automatic AND status = 'SUCCEEDED') = is_routine AND finished_at < kept_since
      ORDER BY finished_at FOR UPDATE SKIP LOCKED`;
    const kinds = `(VALUES (false, ${msFromNow('$1')}), (true, ${msFromNow('$2')})) kind (is_routine, kept_since)`;
    const rows = await sql.query(
      `DELETE FROM sync_runs WHERE id = ANY(ARRAY(${forEachSql(kinds, firstRowsSql(expired, '$3'))} LIMIT $3))
       AND ${CHECKS_KEYS_BY_INDEX_SQL} RETURNING id`,
      [-retentionMs, -routineRetentionMs, limit],
    );
    return rows.length;
  }

  private async countDueBy(sql: Sql, automatic: boolean, time: string): Promise<number> {
    const due = `SELECT FROM sync_runs WHERE finished_at IS NULL AND automatic = $1 AND next_attempt_at <= ${time} ORDER BY next_attempt_at`;
    return (
      await queryOne<{ count: number }>(sql, `SELECT count(*) FROM (${allRowsSql(due)}) due`, [automatic])
    ).count;
  }
}
