import { Injectable } from '@nestjs/common';
import {
  allRowsSql,
  batchOf,
  CHECKS_KEYS_BY_INDEX_SQL,
  epochMsSql,
  firstRowsSql,
  forEachSql,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { CHAINS_VIEW } from '../../chains';
import type { PassAddress } from '../account-pass/account-pass';
import { CHAIN_IS_DISABLED, type RunAddress, type RunAddressStatus } from '../run';
import type { Backlog } from '../worker/after-turn';
import type { RunAddressEntity } from './run-address.entity';
import type { RunState } from './run-state.repository';

const PASS_ADDRESS = `seq, chain_id AS "chainId", status, attempts, ${epochMsSql('next_attempt_at')} AS "nextAttemptAt",
  last_error AS "lastError", failed_before AS "failedBefore", progressed`;

/** SQL for a run's addresses on `chain` that meet a condition on their status, in order of registration. */
export function onChainSql(columns: string, condition: string, runId = '$1'): string {
  // Leads to the index by status and chain, where `run_id = $1` leads to the one by `seq`.
  const ofRun = `run_id::text = ${runId}::uuid::text`;
  return `SELECT ${columns} FROM sync_run_addresses WHERE ${ofRun} AND chain_id = chain.id AND ${condition} ORDER BY seq`;
}

/** SQL for all addresses of a run. */
export function ofRunSql(runId: string): string {
  return `(${allRowsSql(`SELECT * FROM sync_run_addresses WHERE run_id = ${runId} ORDER BY seq`)})`;
}

@Injectable()
export class RunAddressesRepository {
  /**
   * Starts on the run's latest request: new addresses get a row, and finished ones are read again. The request waits
   * until no address is pending, so that asking again and again cannot starve the last ones. Gives how many requests
   * were taken up, or undefined if they wait.
   *
   * An account's run skips the chains that are disabled by now, or one that is off for good would keep all from ending.
   */
  async startRequest(tx: Transaction, { id, targetType, targetId }: RunState): Promise<number | undefined> {
    const pending = await tx.query(
      `SELECT FROM ${CHAINS_VIEW} chain WHERE enabled AND (${onChainSql('true', `status = 'PENDING'`)} LIMIT 1)`,
      [id],
    );
    if (pending.length > 0) return undefined;
    const { requests } = await queryOne<{ requests: number }>(
      tx,
      'SELECT requests FROM sync_runs WHERE id = $1',
      [id],
    );
    const isSkipped = `run.target_type = 'ACCOUNT' AND NOT chain.enabled`;
    await tx.query(
      `INSERT INTO sync_run_addresses AS old (run_id, seq, address_id, chain_id, next_block, to_block, owed_from, status, last_error)
       SELECT run.id, a.seq, a.id, a.chain_id, least(requested_from, CASE WHEN requested_own THEN a.from_block END),
         least(chain.confirmed_height, CASE run.purpose WHEN 'CATCH_UP' THEN run.to_block END), requested_from,
         CASE WHEN ${isSkipped} THEN 'SKIPPED' ELSE 'PENDING' END, CASE WHEN ${isSkipped} THEN $3 END
       FROM sync_runs run, ${ADDRESSES_VIEW} a JOIN ${CHAINS_VIEW} chain ON chain.id = a.chain_id
       WHERE run.id = $1 AND a.${targetType === 'ADDRESS' ? 'id' : 'account_id'} = $2 AND ${CHECKS_KEYS_BY_INDEX_SQL}
       ON CONFLICT (run_id, seq) DO UPDATE SET
         status = CASE WHEN old.status = 'WAITING' AND excluded.status = 'PENDING' THEN 'WAITING' ELSE excluded.status END,
         last_error = coalesce(excluded.last_error, old.last_error),
         next_block = least(old.next_block, excluded.next_block), to_block = excluded.to_block,
         owed_from = least(old.owed_from, excluded.owed_from), synced_assets = '{}', progressed = false
       WHERE old.status <> 'FAILED'`,
      [id, targetId, CHAIN_IS_DISABLED],
    );
    return requests;
  }

  /** A request that has come since `startRequest` stays, for a later turn. */
  async markStarted(tx: Transaction, id: string, requests: number): Promise<void> {
    await tx.query(
      `UPDATE sync_runs run SET requested_from = CASE WHEN requests <> $2 THEN requested_from END,
         requested_own = requested_own AND requests <> $2, (from_block, to_block) = (
         SELECT least(run.from_block, min(row.next_block)), greatest(run.to_block, max(row.to_block)) FROM ${ofRunSql('$1')} row
         WHERE run.target_type = 'ADDRESS' AND row.to_block IS NOT NULL)
       WHERE id = $1`,
      [id, requests],
    );
  }

  /** The addresses that failed in an outage, and the first due retries and pending addresses of each chain, in order of registration. */
  due(
    sql: Sql,
    runId: string,
    exceptChains: string[],
    failedInOutage: number[],
    limit: number,
  ): Promise<PassAddress[]> {
    const first = (condition: string): string =>
      `${forEachSql(`${CHAINS_VIEW} chain`, firstRowsSql(onChainSql(PASS_ADDRESS, condition), '$4'))} WHERE chain.id <> ALL($2)`;
    return sql.query(
      `${first(`status = 'PENDING'`)} UNION ${first(`status = 'WAITING' AND next_attempt_at <= now()`)}
       UNION SELECT ${PASS_ADDRESS} FROM sync_run_addresses
         WHERE run_id = $1 AND seq = ANY($3) AND status = 'PENDING' AND chain_id <> ALL($2)
       ORDER BY seq`,
      [runId, exceptChains, failedInOutage, limit],
    );
  }

  async save(tx: Transaction, runId: string, rows: PassAddress[]): Promise<void> {
    const { select, parameters } = batchOf(
      rows,
      {
        seq: ['bigint', (row) => row.seq],
        status: ['text', (row) => row.status],
        attempts: ['integer', (row) => row.attempts],
        next_ms: ['float8', (row) => row.nextAttemptAt],
        last_error: ['text', (row) => row.lastError],
        failed_before: ['boolean', (row) => row.failedBefore],
        progressed: ['boolean', (row) => row.progressed],
      },
      [runId, rows.map(({ seq }) => seq)],
    );
    await tx.query(
      `UPDATE sync_run_addresses row SET status = new.status, attempts = new.attempts, last_error = new.last_error,
         next_attempt_at = to_timestamp(new.next_ms / 1000), failed_before = new.failed_before, progressed = new.progressed
       FROM (${select}) new WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq`,
      parameters,
    );
  }

  async saveNextBlocks(
    tx: Transaction,
    runId: string,
    rows: Pick<RunAddressEntity, 'seq' | 'nextBlock' | 'lostBecause'>[],
  ): Promise<void> {
    const { select, parameters } = batchOf(
      rows,
      {
        seq: ['bigint', (row) => row.seq],
        next_block: ['bigint', (row) => row.nextBlock],
        lost_because: ['text', (row) => row.lostBecause],
      },
      [runId, rows.map(({ seq }) => seq)],
    );
    await tx.query(
      `UPDATE sync_run_addresses row SET next_block = new.next_block, lost_because = new.lost_because
       FROM (${select}) new WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq`,
      parameters,
    );
  }

  async seqsIn(
    sql: Sql,
    runId: string,
    chainId: string,
    statuses: RunAddressStatus[],
    take?: number,
  ): Promise<number[]> {
    const first = forEachSql(
      '(SELECT $2::text AS id) chain, unnest($3::text[]) wanted',
      firstRowsSql(onChainSql('seq', 'status = wanted'), '$4'),
    );
    const rows = await sql.query<{ seq: number }>(`${first} ORDER BY seq LIMIT $4`, [
      runId,
      chainId,
      statuses,
      take,
    ]);
    return rows.map(({ seq }) => seq);
  }

  backlog(sql: Sql, runId: string): Promise<Omit<Backlog, 'pausedUntil'>[]> {
    const waiting = allRowsSql(onChainSql('next_attempt_at', `status = 'WAITING'`));
    return sql.query(
      `SELECT id AS "chainId", (${onChainSql('seq', `status = 'PENDING'`)} LIMIT 1) IS NOT NULL AS pending,
         (SELECT ${epochMsSql('min(next_attempt_at)')} FROM (${waiting}) waiting) AS "earliestRetryAt"
       FROM ${CHAINS_VIEW} chain`,
      [runId],
    );
  }

  async count(sql: Sql, runId: string, status?: RunAddressStatus): Promise<number> {
    const text = `SELECT count(*) FROM ${ofRunSql('$1')} addresses WHERE $2::text IS NULL OR status = $2`;
    return (await queryOne<{ count: number }>(sql, text, [runId, status])).count;
  }

  list(
    sql: Sql,
    runId: string,
    status: RunAddressStatus | undefined,
    after: number,
    limit: number,
  ): Promise<(RunAddress & { seq: number })[]> {
    const page = status
      ? `${forEachSql(`${CHAINS_VIEW} chain`, firstRowsSql(onChainSql('*', 'status = $4 AND seq > $2'), '$3'))} ORDER BY seq LIMIT $3`
      : firstRowsSql('SELECT * FROM sync_run_addresses WHERE run_id = $1 AND seq > $2 ORDER BY seq', '$3');
    return sql.query(
      `SELECT seq, address_id AS "addressId", chain_id AS "chainId",
         (SELECT address FROM ${ADDRESSES_VIEW} a WHERE id = address_id), status, attempts,
         next_attempt_at AS "nextAttemptAt", last_error AS "lastError"
       FROM (${page}) page ORDER BY seq`,
      [runId, after, limit, ...(status ? [status] : [])],
    );
  }
}
