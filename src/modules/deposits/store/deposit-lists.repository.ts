import { Injectable } from '@nestjs/common';
import { allOf, filterSql, firstRowsSql, forEachSql, Parameters, type Sql } from '../../../platform/database';
import { ACCOUNTS_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import { type DepositFilter, type DepositRow, REVIEW_REASONS, type ReviewReason } from '../deposit';
import { ROW_COLUMNS, withIdsSql } from './deposits.repository';

export type DepositPosition = [blockTimeMs: number, id: string];

type Bind = Parameters['bind'];

const NEWEST_FIRST = 'ORDER BY block_time DESC, id DESC';
const BEFORE_ALL_IDS = `'00000000-0000-0000-0000-000000000000'`;
const STATUSES = 'unnest(enum_range(NULL::deposit_status))';
/** Anyone can fill a queue, so a gauge counts no further than this for one asset and reason. */
const MAX_COUNTED = 10_000;

@Injectable()
export class DepositListsRepository {
  list(
    sql: Sql,
    filter: DepositFilter,
    before: DepositPosition | undefined,
    limit: number,
  ): Promise<DepositRow[]> {
    const { bind, values } = new Parameters();
    const { from, to } = filter;
    const isBeforeEnd = to && `(block_time, id) < (${bind(to)}, ${BEFORE_ALL_IDS})`;
    const inPage = allOf(
      from && `block_time >= ${bind(from)}`,
      before ? `(block_time, id) < (${bind(new Date(before[0]))}, ${bind(before[1])})` : isBeforeEnd,
      before && isBeforeEnd && filterSql(isBeforeEnd),
    );
    const count = bind(limit);
    return sql.query(
      `SELECT ${ROW_COLUMNS} FROM (${candidatesSql(filter, inPage, count, bind)}) deposits ${NEWEST_FIRST} LIMIT ${count}`,
      values,
    );
  }

  async externalRefs(sql: Sql, accountIds: string[]): Promise<Map<string, string | null>> {
    if (accountIds.length === 0) return new Map();
    const rows = await sql.query<{ id: string; ref: string | null }>(
      forEachSql(
        'unnest($1::uuid[]) wanted',
        `SELECT id, external_ref AS ref FROM ${ACCOUNTS_VIEW} account WHERE id = wanted`,
      ),
      [accountIds],
    );
    return new Map(rows.map(({ id, ref }) => [id, ref]));
  }

  /** By a chain's id and a symbol, with a space between them. */
  async decimals(sql: Sql): Promise<Map<string, number>> {
    const rows = await sql.query<{ name: string; decimals: number }>(
      `SELECT chain_id || ' ' || symbol AS name, decimals FROM ${ASSETS_VIEW} asset`,
    );
    return new Map(rows.map(({ name, decimals }) => [name, decimals]));
  }

  countInReview(sql: Sql): Promise<{ chainId: string; reason: ReviewReason; count: number }[]> {
    const waiting = `SELECT FROM deposits WHERE asset_id + 0 = asset.id AND reason = listed AND status = 'NEEDS_REVIEW' ORDER BY block_time`;
    return sql.query(
      `SELECT chain_id AS "chainId", listed AS reason, count(*) AS count
       FROM ${ASSETS_VIEW} asset, unnest($1::text[]) listed, LATERAL (${firstRowsSql(waiting, MAX_COUNTED)}) in_review GROUP BY 1, 2`,
      [REVIEW_REASONS],
    );
  }
}

/** SQL for deposits that pass the filter, among which are the newest `count`. The rarest condition chooses the index. */
function candidatesSql(filter: DepositFilter, inPage: string, count: string, bind: Bind): string {
  const { ids, senders, accountId, chainId, asset, status, reason } = filter;
  const assets = `(SELECT id FROM ${ASSETS_VIEW} asset WHERE ${allOf(
    chainId && `chain_id = ${bind(chainId)}`,
    asset && `lower(symbol) = lower(${bind(asset)})`,
  )})`;
  const ofAccount = accountId && `account_id = ${bind(accountId)}`;
  const ofReason = reason && `reason = ${bind(reason)}`;
  const ofStatus = status && `status = ${bind(status)}`;
  const spellings = senders && `${bind(senders)}::text[]`;
  const passes = filterSql(
    allOf(
      `asset_id IN ${assets}`,
      ofAccount,
      ofReason,
      ofStatus,
      spellings && `(sender = ANY(${spellings}) OR other_senders ?| ${spellings})`,
    ),
  );
  const newest = (key: string): string =>
    firstRowsSql(`SELECT * FROM deposits WHERE ${key} AND ${inPage} AND ${passes} ${NEWEST_FIRST}`, count);

  if (ids) return `SELECT * FROM ${withIdsSql(bind(ids))} deposits WHERE ${inPage} AND ${passes}`;
  if (spellings) {
    const others = `SELECT deposit.* FROM (SELECT id AS wanted, block_time AS paid_at FROM deposit_senders WHERE sender = spelling AND ${inPage} ${NEWEST_FIRST}
        LIMIT (SELECT NULL::bigint)) listed, LATERAL (SELECT * FROM deposits WHERE id = wanted AND ${filterSql('block_time = paid_at')} AND ${passes} OFFSET 0) deposit LIMIT ${count}`;
    return `SELECT DISTINCT * FROM (${forEachSql(`unnest(${spellings}) spelling`, `(${newest('sender = spelling')}) UNION ALL (${others})`)}) paid`;
  }
  if (ofAccount) return newest(ofAccount);
  const kinds = `(SELECT id AS listed_asset, status AS listed_status FROM ${assets} asset, ${STATUSES} status WHERE ${allOf(ofStatus)}) kind`;
  const ofAsset = ofReason ? `asset_id + 0 = listed_asset AND ${ofReason}` : 'asset_id = listed_asset';
  return forEachSql(kinds, newest(`${ofAsset} AND status = listed_status`));
}
