import { Injectable } from '@nestjs/common';
import { columnsOf, queryOne, type Sql, type Transaction } from '../../../platform/database';
import { epochMsSql, type RunState } from '../claims.repository';
import type { Backlog } from '../conclusion';
import type { RunAddressDto } from '../sync-runs.dto';
import type { PassAddress, RunAddressStatus } from './account-pass';

const PASS_ADDRESS = `seq, chain_id AS "chainId", status, attempts, ${epochMsSql('next_attempt_at')} AS "nextAttemptAt",
  last_error AS "lastError", failed_before AS "failedBefore", progressed`;

/** The row that each address has in a run. */
@Injectable()
export class RunAddressesRepository {
  /**
   * Takes up the run's latest request: a row for each new address, and another turn for those that are done.
   * It waits until no address is pending, so that asking again and again cannot starve the last ones.
   */
  async takeUpRequest(tx: Transaction, { id, targetType, targetId }: RunState): Promise<void> {
    const pending = await tx.query(
      `SELECT FROM sync_run_addresses WHERE run_id = $1 AND status = 'PENDING' LIMIT 1`,
      [id],
    );
    if (pending.length > 0) return;
    await tx.query(
      `INSERT INTO sync_run_addresses AS old (run_id, seq, address_id, chain_id, next_block, to_block, owed_from)
       SELECT run.id, a.seq, a.id, a.chain_id, least(requested_from, CASE WHEN requested_own THEN a.from_block END),
         chains.confirmed_height, requested_from
       FROM sync_runs run, addresses a JOIN chains ON chains.id = a.chain_id
       WHERE run.id = $1 AND a.${targetType === 'ADDRESS' ? 'id' : 'account_id'} = $2
       ON CONFLICT (run_id, seq) DO UPDATE SET
         status = CASE old.status WHEN 'WAITING' THEN 'WAITING' ELSE 'PENDING' END,
         next_block = least(old.next_block, excluded.next_block), to_block = excluded.to_block,
         owed_from = least(old.owed_from, excluded.owed_from), synced_assets = '{}', progressed = false
       WHERE old.status <> 'FAILED'`,
      [id, targetId],
    );
    await tx.query('UPDATE sync_runs SET requested_from = NULL, requested_own = false WHERE id = $1', [id]);
  }

  /** The suspects, and the first due retries and pending addresses of each chain, in order of registration. */
  due(
    sql: Sql,
    runId: string,
    exceptChains: string[],
    suspects: number[],
    limit: number,
  ): Promise<PassAddress[]> {
    const first = (condition: string): string =>
      `SELECT due.* FROM chains, LATERAL (
         SELECT ${PASS_ADDRESS} FROM sync_run_addresses
         WHERE run_id = $1 AND chain_id = chains.id AND ${condition} ORDER BY seq LIMIT $4
       ) due WHERE chains.id <> ALL($2)`;
    return sql.query(
      `${first(`status = 'PENDING'`)} UNION ${first(`status = 'WAITING' AND next_attempt_at <= now()`)}
       UNION SELECT ${PASS_ADDRESS} FROM sync_run_addresses
         WHERE run_id = $1 AND seq = ANY($3) AND status = 'PENDING' AND chain_id <> ALL($2)
       ORDER BY seq`,
      [runId, exceptChains, suspects, limit],
    );
  }

  async save(tx: Transaction, runId: string, rows: PassAddress[]): Promise<void> {
    await tx.query(
      `UPDATE sync_run_addresses row SET status = new.status, attempts = new.attempts, last_error = new.last_error,
         next_attempt_at = to_timestamp(new.next_ms / 1000), failed_before = new.failed_before, progressed = new.progressed
       FROM unnest($2::bigint[], $3::text[], $4::integer[], $5::float8[], $6::text[], $7::boolean[], $8::boolean[])
         AS new (seq, status, attempts, next_ms, last_error, failed_before, progressed)
       WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq`,
      [
        runId,
        ...columnsOf(
          rows,
          'seq',
          'status',
          'attempts',
          'nextAttemptAt',
          'lastError',
          'failedBefore',
          'progressed',
        ),
      ],
    );
  }

  async seqsIn(
    sql: Sql,
    runId: string,
    chainId: string,
    statuses: RunAddressStatus[],
    limit: number | null,
  ): Promise<number[]> {
    const rows = await sql.query<{ seq: number }>(
      'SELECT seq FROM sync_run_addresses WHERE run_id = $1 AND chain_id = $2 AND status = ANY($3) ORDER BY seq LIMIT $4',
      [runId, chainId, statuses, limit],
    );
    return rows.map(({ seq }) => seq);
  }

  backlog(sql: Sql, runId: string): Promise<Omit<Backlog, 'heldUntil'>[]> {
    const rows = 'FROM sync_run_addresses WHERE run_id = $1 AND chain_id = chains.id';
    return sql.query(
      `SELECT id AS "chainId", (SELECT min(seq) ${rows} AND status = 'PENDING') IS NOT NULL AS pending,
         (SELECT ${epochMsSql('min(next_attempt_at)')} ${rows} AND status = 'WAITING') AS "earliestRetryAt"
       FROM chains`,
      [runId],
    );
  }

  async count(sql: Sql, runId: string, status?: RunAddressStatus): Promise<number> {
    const text =
      'SELECT count(*) FROM sync_run_addresses WHERE run_id = $1 AND ($2::text IS NULL OR status = $2)';
    return (await queryOne<{ count: number }>(sql, text, [runId, status])).count;
  }

  list(
    sql: Sql,
    runId: string,
    status: RunAddressStatus | undefined,
    after: number,
    limit: number,
  ): Promise<(RunAddressDto & { seq: number })[]> {
    return sql.query(
      `SELECT seq, address_id AS "addressId", chain_id AS "chainId",
         (SELECT address FROM addresses WHERE id = address_id), status, attempts,
         next_attempt_at AS "nextAttemptAt", last_error AS "lastError"
       FROM sync_run_addresses WHERE run_id = $1 AND ($2::text IS NULL OR status = $2) AND seq > $3 ORDER BY seq LIMIT $4`,
      [runId, status, after, limit],
    );
  }
}
