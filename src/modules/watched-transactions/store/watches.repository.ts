import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import {
  allOf,
  allRowsSql,
  filterSql,
  firstRowsSql,
  msFromNow,
  pageSql,
  Parameters,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { WatchState, WatchStatus, WatchTerms } from '../watch-state';
import { UNFINISHED } from './views';
import { WatchEntity } from './watch.entity';

interface WatchCount {
  chainId: string;
  unfinished: number;
  disputed: number;
}

interface WatchFilter {
  chainId?: string;
  txHashes?: string[];
  status?: WatchStatus;
  reference?: string;
  replacements?: string[];
  disputed?: boolean;
}

/** A transaction to watch, with the block of its stored transfer or else the chain's head. */
export interface WatchStart {
  txHash: string;
  blockHeight: number | null;
}

type NewTerms = WatchTerms &
  Pick<WatchState, 'sender' | 'nonce' | 'request' | 'isSigned' | 'carries' | 'further'> & {
    paid: boolean | null;
  };

const STARTS = 'unnest($2::text[], $3::bigint[]) given (hash, height)';

const IS_REOPENABLE = `(status = 'EXPIRED' OR look_until IS NOT NULL)`;

/** An attempt's watch must stay while its transaction may be mined, and until its withdrawals have been judged. */
const IS_NEEDED = `(carries > 0 AND (finished_at IS NULL OR is_unjudged OR look_until IS NOT DISTINCT FROM 'infinity'))`;

const AS_NEW = `status = 'PENDING', version = old.version + 1, finished_at = NULL, replaced_by = NULL, rival_hash = NULL,
  further = NULL, ended_height = NULL, execution = NULL, paid = NULL, fee = NULL, error = NULL, look_until = NULL,
  block_height = NULL, block_hash = NULL, lease_epoch = NULL, lease_until = NULL, next_check_at = now(), updated_at = now()`;

function columnsOf(starts: WatchStart[]): unknown[] {
  return [starts.map(({ txHash }) => txHash), starts.map(({ blockHeight }) => blockHeight)];
}

@Injectable()
export class WatchesRepository {
  find(sql: Sql, id: string): Promise<WatchEntity | null> {
    return sql.orm((orm) => orm.findOneBy(WatchEntity, { id }));
  }

  /** Oldest first. */
  async findByIds(sql: Sql, ids: string[]): Promise<WatchEntity[]> {
    if (ids.length === 0) return [];
    return sql.orm((orm) => orm.find(WatchEntity, { where: { id: Any(ids) }, order: { seq: 'ASC' } }));
  }

  async findByHashes(sql: Sql, chainId: string, txHashes: string[]): Promise<WatchEntity[]> {
    if (txHashes.length === 0) return [];
    return sql.orm((orm) => orm.findBy(WatchEntity, { chainId, txHash: Any(txHashes) }));
  }

  /** Newest first. */
  async list(
    sql: Sql,
    { txHashes, replacements, disputed, reference, status, chainId }: WatchFilter,
    beforeSeq: number | undefined,
    take: number,
  ): Promise<WatchEntity[]> {
    const { bind, values } = new Parameters();
    const named = allOf(
      txHashes && `tx_hash = ANY(${bind(txHashes)})`,
      replacements && `replaced_by = ANY(${bind(replacements)})`,
    );
    let few = '';
    if (txHashes ?? replacements) few = `(SELECT * FROM watched_transactions WHERE ${named} OFFSET 0)`;
    // A disputed watch cannot end.
    else if (disputed) few = `(${UNFINISHED})`;
    const where = allOf(
      `seq < ${bind(beforeSeq ?? Number.MAX_SAFE_INTEGER)}`,
      disputed !== undefined && filterSql(`dispute IS ${disputed ? 'NOT' : ''} DISTINCT FROM 'OPEN'`),
    );
    const select = `SELECT id FROM ${few} watched_transactions`;
    const keys = { reference, status, chain_id: chainId };
    const page = await sql.query<{ id: string }>(
      pageSql({ select, keys, where, order: ['seq'], direction: 'DESC', limit: take }, bind),
      values,
    );
    return (
      await this.findByIds(
        sql,
        page.map(({ id }) => id),
      )
    ).reverse();
  }

  /** For each chain that has such watches. */
  counts(sql: Sql): Promise<WatchCount[]> {
    return sql.query(
      `SELECT chain_id AS "chainId", count(*)::integer AS unfinished,
         count(*) FILTER (WHERE dispute = 'OPEN')::integer AS disputed
       FROM (${UNFINISHED}) unfinished GROUP BY chain_id`,
    );
  }

  async lockByHash(tx: Transaction, chainId: string, txHash: string): Promise<WatchEntity | undefined> {
    const lock = 'SELECT FROM watched_transactions WHERE chain_id = $1 AND tx_hash = $2 FOR NO KEY UPDATE';
    await tx.query(lock, [chainId, txHash]);
    return (await this.findByHashes(tx, chainId, [txHash]))[0];
  }

  /** Ends the lease too, since a look-up that is under way goes by the old terms. */
  async setTerms(tx: Transaction, id: string, terms: NewTerms): Promise<void> {
    const { carries } = terms;
    await tx.orm((orm) =>
      orm.update(
        WatchEntity,
        { id },
        { ...terms, isUnjudged: carries > 0, leaseEpoch: null, leaseUntil: null },
      ),
    );
  }

  async searchFromStart(tx: Transaction, id: string): Promise<void> {
    await tx.query(
      'UPDATE watched_transactions SET since_height = least(since_height, start_height) WHERE id = $1',
      [id],
    );
  }

  /** Has a watch that has ended looked up again. The look-up decides for how long. */
  async lookAgain(tx: Transaction, id: string): Promise<void> {
    await tx.query(
      `UPDATE watched_transactions SET look_until = 'infinity', next_check_at = now() WHERE id = $1`,
      [id],
    );
  }

  async withholdPaid(tx: Transaction, ids: string[]): Promise<void> {
    if (ids.length > 0) await tx.orm((orm) => orm.update(WatchEntity, { id: Any(ids) }, { paid: null }));
  }

  /** False if the watch is gone already, or is needed. */
  async remove(tx: Transaction, id: string): Promise<boolean> {
    const remove = `DELETE FROM watched_transactions WHERE id = $1 AND ${filterSql(`NOT ${IS_NEEDED}`)} RETURNING id`;
    return (await tx.query(remove, [id])).length > 0;
  }

  eraseReference(tx: Transaction, reference: string): Promise<{ hasEnded: boolean }[]> {
    const named = 'SELECT id FROM watched_transactions WHERE reference = ANY($1) ORDER BY reference, seq';
    return tx.query(
      `UPDATE watched_transactions SET reference = NULL WHERE id = ANY(ARRAY(${allRowsSql(named)}))
       RETURNING finished_at IS NOT NULL AS "hasEnded"`,
      [[reference]],
    );
  }

  /** Starts watches, and starts anew those that have expired, or with `asAttempts` all that exist. Gives the ids of those. */
  async start(
    tx: Transaction,
    chainId: string,
    starts: WatchStart[],
    ttlMs: number,
    { asAttempts = false } = {},
  ): Promise<string[]> {
    const rows = await tx.query<{ id: string; version: number }>(
      `INSERT INTO watched_transactions AS old (chain_id, tx_hash, start_height, since_height, expires_at, carries)
       SELECT $1, hash, height, height, ${msFromNow('$4')}, $5::boolean::integer FROM ${STARTS}
       ON CONFLICT (tx_hash, chain_id) DO UPDATE SET ${AS_NEW}, carries = greatest(old.carries, excluded.carries),
         start_height = least(old.start_height, excluded.start_height),
         since_height = least(old.since_height, excluded.since_height), expires_at = excluded.expires_at
       WHERE $5 OR old.status = 'EXPIRED' RETURNING id, version`,
      [chainId, ...columnsOf(starts), ttlMs, asAttempts],
    );
    return rows.filter(({ version }) => version > 1).map(({ id }) => id);
  }

  /** Restarts the watches of these hashes that ended without their transaction being mined, and gives their ids. */
  async reopen(tx: Transaction, chainId: string, starts: WatchStart[], ttlMs: number): Promise<string[]> {
    const rows = await tx.query<{ id: string }>(
      `UPDATE watched_transactions old SET ${AS_NEW}, since_height = height, expires_at = ${msFromNow('$4')}
       FROM ${STARTS}
       WHERE chain_id = $1 AND tx_hash = hash AND ${filterSql(IS_REOPENABLE)} RETURNING id`,
      [chainId, ...columnsOf(starts), ttlMs],
    );
    return rows.map(({ id }) => id);
  }

  /** Whether `reopen` could find any on this chain. */
  async hasReopenable(sql: Sql, chainId: string): Promise<boolean> {
    const rows = await sql.query(
      `SELECT FROM watched_transactions WHERE chain_id = ANY($1) AND ${IS_REOPENABLE} ORDER BY chain_id LIMIT 1`,
      [[chainId]],
    );
    return rows.length > 0;
  }

  async prune(sql: Sql, retentionMs: number, limit: number): Promise<number> {
    const expired = `SELECT id FROM watched_transactions WHERE finished_at < ${msFromNow('$1')}
      AND ${filterSql(`NOT ${IS_NEEDED}`)} ORDER BY finished_at FOR UPDATE SKIP LOCKED`;
    const rows = await sql.query(
      `DELETE FROM watched_transactions WHERE id = ANY(ARRAY(${firstRowsSql(expired, '$2')})) RETURNING id`,
      [-retentionMs, limit],
    );
    return rows.length;
  }
}
