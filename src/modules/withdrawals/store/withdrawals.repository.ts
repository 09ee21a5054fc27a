import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../../../domain';
import {
  allOf,
  allRowsSql,
  filterSql,
  forEachSql,
  pageSql,
  Parameters,
  type Sql,
} from '../../../platform/database';
import type { Owed, StoredWithdrawal, WithdrawalStatus } from '../withdrawal';

interface WithdrawalFilter {
  id?: string;
  chainId?: string;
  status?: WithdrawalStatus;
  txHashes?: string[];
  payees?: string[];
}

interface OpenCount {
  chainId: string;
  status: WithdrawalStatus;
  count: number;
  oldestSeconds: number;
}

/** A withdrawal, with a transaction that pays it or is about to. */
export type Carried = Pick<Owed, 'id' | 'to' | 'assetId' | 'rawAmount' | 'memo'> & { txHash: string };

const WHOLE = `SELECT id, seq, reference, chain_id AS "chainId", payee AS "to", asset_id AS "assetId", asset, amount,
    raw_amount AS "rawAmount", memo, status, reason, resolved_as_paid AS "resolvedAsPaid", since_height AS "sinceHeight",
    offered_height AS "offeredHeight", search_height AS "searchHeight", version, created_at AS "createdAt", updated_at AS "updatedAt",
    (SELECT json_agg(json_build_object('txHash', tx_hash, 'isAttempt', is_attempt, 'result', result, 'height', height,
       'isResolved', is_resolved) ORDER BY seq) FROM withdrawal_transactions WHERE withdrawal_id = wanted) AS links
  FROM withdrawals WHERE id = wanted`;

/** `wantedIds` is a SELECT of one column. */
export function wholeSql(wantedIds: string): string {
  return forEachSql(`(SELECT DISTINCT wanted FROM (${wantedIds}) ids (wanted)) ids`, WHOLE);
}

function linksOfSql(hashes: string): string {
  return `(${forEachSql(`unnest(${hashes}::text[]) given`, 'SELECT * FROM withdrawal_transactions WHERE tx_hash = given')}) links`;
}

/** Reads withdrawals, each with its links. */
@Injectable()
export class WithdrawalsRepository {
  async findByIds(sql: Sql, ids: string[]): Promise<StoredWithdrawal[]> {
    return ids.length === 0 ? [] : sql.query(wholeSql('SELECT unnest($1::uuid[])'), [ids]);
  }

  /** Those with these ids, and those that these transactions concern. */
  findLinked(sql: Sql, chainId: string, txHashes: string[], ids: string[] = []): Promise<StoredWithdrawal[]> {
    const linked = `SELECT withdrawal_id FROM ${linksOfSql('$2')} WHERE chain_id = $1 UNION ALL SELECT unnest($3::uuid[])`;
    return sql.query(`${wholeSql(linked)} ORDER BY seq`, [chainId, txHashes, ids]);
  }

  /** Those of which a result rests on one of these blocks. */
  findRestingOn(sql: Sql, chainId: string, { fromBlock, toBlock }: BlockRange): Promise<StoredWithdrawal[]> {
    const resting = `SELECT withdrawal_id FROM withdrawal_transactions
      WHERE chain_id = $1 AND height BETWEEN $2 AND $3 ORDER BY height`;
    return sql.query(wholeSql(allRowsSql(resting)), [chainId, fromBlock, toBlock]);
  }

  /** Those that name a transaction come before those whose attempt it replaces. */
  carriedBy(sql: Sql, chainId: string, txHashes: string[]): Promise<Carried[]> {
    const carrying = `(SELECT * FROM ${linksOfSql('$2')}
      WHERE chain_id = $1 AND result IN ('OPEN', 'PAID', 'REPLACING') OFFSET 0) link`;
    const carried = `SELECT id, tx_hash AS "txHash", payee AS "to", asset_id AS "assetId", raw_amount AS "rawAmount", memo,
      result = 'PAID' AS is_paid, is_attempt, withdrawals.seq FROM withdrawals WHERE id = withdrawal_id`;
    return sql.query(
      `SELECT id, "txHash", "to", "assetId", "rawAmount", memo FROM (${forEachSql(carrying, carried)}) carried
       ORDER BY is_paid DESC, is_attempt DESC, seq`,
      [chainId, txHashes],
    );
  }

  /** Newest first. */
  async list(
    sql: Sql,
    { id, txHashes, payees, status, chainId }: WithdrawalFilter,
    beforeSeq: number | undefined,
    take: number,
  ): Promise<StoredWithdrawal[]> {
    const { bind, values } = new Parameters();
    const linked = txHashes && `SELECT DISTINCT withdrawal_id FROM ${linksOfSql(bind(txHashes))}`;
    const wanted = id ? `SELECT ${bind(id)}::uuid` : linked;
    const few =
      wanted &&
      `(${forEachSql(`(${wanted}) few (wanted)`, 'SELECT * FROM withdrawals WHERE id = wanted')} OFFSET 0)`;
    const where = allOf(
      `seq < ${bind(beforeSeq ?? Number.MAX_SAFE_INTEGER)}`,
      id && linked && filterSql(`id IN (${linked})`),
    );
    const select = `SELECT id FROM ${few ?? ''} withdrawals`;
    const pageOf = (payee?: string): string => {
      const keys = { payee, status, chain_id: chainId };
      return pageSql({ select, keys, where, order: ['seq'], direction: 'DESC', limit: take }, bind);
    };
    // Families may spell one text in several ways, and the index gives the order for each of them apart.
    const pages = (payees ?? [undefined]).map((payee) => `(${pageOf(payee)})`).join(' UNION ALL ');
    return pages ? sql.query(`${wholeSql(pages)} ORDER BY seq DESC LIMIT ${take}`, values) : [];
  }

  /** For each chain that has such withdrawals. */
  countOpen(sql: Sql, statuses: readonly WithdrawalStatus[]): Promise<OpenCount[]> {
    const open = allRowsSql('SELECT * FROM withdrawals WHERE status = ANY($1) ORDER BY status, seq');
    return sql.query(
      `SELECT chain_id AS "chainId", status, count(*)::integer AS count,
         extract(epoch FROM now() - min(updated_at))::float8 AS "oldestSeconds"
       FROM (${open}) open_withdrawals GROUP BY 1, 2`,
      [statuses],
    );
  }
}
