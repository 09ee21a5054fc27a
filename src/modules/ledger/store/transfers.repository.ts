import { Injectable } from '@nestjs/common';
import { confirmationsAt, confirmationsNeeded, type LargeAmounts, toDecimal } from '../../../domain';
import { allOf, allRowsSql, filterSql, spellingsInAnyCase, type Sql } from '../../../platform/database';
import { ConfiguredChains } from '../../../providers';
import { ACCOUNTS_VIEW } from '../../accounts';
import { ASSETS_VIEW, CHAINS_VIEW } from '../../chains';
import type { ActivityBucket, Transfer, TransferFilter } from '../transfer';
import { HELD_SQL } from './held-transfers.repository';
import { ofTransactionsSql } from './ingestion.repository';
import { ANY_TIME, type Listed, ofAssetSql, ofHeightSql, ofRowSql } from './list-conditions';
import { pageInBlocks, type PageSource, pageSource } from './list-in-blocks';
import { BEFORE_ALL_IDS } from './id-bounds';

export type TransferPosition = [blockTimeMs: number, id: string];

type ExtraConfirmations = [large: LargeAmounts | null, minimum: number | null];

/**
 * The columns are a `Transfer`'s fields in their order, so that a row need not be copied. Until `completeRow` has run,
 * `amount` is the asset's decimals, `confirmations` the head to count from, and `requiredConfirmations` the asset's
 * `large` with the transfer's own minimum.
 */
function selectTransfers(source: string): string {
  return `SELECT t.id, t.account_id AS "accountId",
      (SELECT external_ref FROM ${ACCOUNTS_VIEW} account WHERE id = t.account_id) AS "externalRef",
      t.address_id AS "addressId", a.chain_id AS "chainId", t.address, t.memo, t.memo_type AS "memoType",
      a.symbol AS asset, t.direction, t.counterparty, t.counterparty_account_id AS "counterpartyAccountId",
      a.decimals AS amount, t.amount AS "rawAmount", t.tx_hash AS "txHash", t.event_index AS "eventIndex",
      t.block_height AS "blockHeight", t.block_hash AS "blockHash", t.block_time AS "blockTime",
      coalesce(t.block_height + t.reported_confirmations - 1,
        (SELECT head_height FROM ${CHAINS_VIEW} chain WHERE id = a.chain_id)) AS confirmations,
      t.status, t.historical, t.replaces,
      t.first_seen_at AS "firstSeenAt", t.confirmed_at AS "confirmedAt", t.reverted_at AS "revertedAt",
      t.initiator, t.initiator_account_id AS "initiatorAccountId",
      CASE WHEN a.large IS NOT NULL OR t.min_confirmations IS NOT NULL
        THEN json_build_array(a.large, t.min_confirmations) END AS "requiredConfirmations",
      CASE WHEN t.status = 'SEEN' THEN t.hold END AS hold,
      CASE WHEN t.confirmed_at IS NOT NULL THEN t.verified_by END AS "verifiedBy",
      t.revert_reason AS "revertReason", t.below_minimum AS "belowMinimum", t.purpose
    FROM ${source} t JOIN ${ASSETS_VIEW} a ON a.id = t.asset_id`;
}

function withIdsSql(ids: string): string {
  return `(SELECT * FROM transfers WHERE id = ANY(${ids}) OFFSET 0)`;
}

/** Every combination of asset, status and direction. Indexes sort each by time: for all, for an account and for an address. */
const KINDS = `SELECT asset.id AS asset_id, status, direction
  FROM ${ASSETS_VIEW} asset, unnest(enum_range(NULL::transfer_status)) status, unnest(enum_range(NULL::transfer_direction)) direction`;
const OF_KIND = '(asset_id, status, direction) = (kind.asset_id, kind.status, kind.direction)';
const NEWEST_FIRST = 'ORDER BY block_time DESC, id DESC';
const LISTED: Listed = {
  tieBreaker: 'id',
  lowest: `'${BEFORE_ALL_IDS}'`,
};

/** Reads of transfers, in SQL because each plan is measured at a million rows. */
@Injectable()
export class TransfersRepository {
  constructor(private readonly chains: ConfiguredChains) {}

  async find(sql: Sql, id: string): Promise<Transfer | undefined> {
    const [row] = await sql.query<Transfer>(`${selectTransfers('transfers')} WHERE t.id = $1`, [id]);
    return row && this.completeRow(row);
  }

  async findAll(sql: Sql, ids: string[]): Promise<Transfer[]> {
    if (ids.length === 0) return [];
    const rows = await sql.query<Transfer>(selectTransfers(withIdsSql('$1')), [ids]);
    return rows.map((row) => this.completeRow(row));
  }

  async list(
    sql: Sql,
    filter: TransferFilter,
    before: TransferPosition | undefined,
    limit: number,
  ): Promise<Transfer[]> {
    const read = (source: PageSource): Promise<Transfer[]> => this.page(sql, filter, before, limit, source);
    const { txHashes, hold } = filter;
    if (txHashes) return read(pageSource((bind) => ofTransactionsSql(bind(txHashes))));
    if (hold) return read(pageSource(() => HELD_SQL));
    return pageInBlocks(
      sql,
      { table: 'transfers', isListedSql: (bind) => ofAssetSql(filter, bind) },
      filter,
      read,
    );
  }

  private async page(
    sql: Sql,
    filter: TransferFilter,
    before: TransferPosition | undefined,
    limit: number,
    { parameters: { bind, values }, candidates, firstByTimeSql }: PageSource,
  ): Promise<Transfer[]> {
    const kinds = `${KINDS} WHERE ${allOf(
      ofAssetSql(filter, bind),
      filter.status && `status = ${bind(filter.status)}`,
      filter.direction && `direction = ${bind(filter.direction)}`,
    )}`;
    // An account's or an address's index has no purpose, and the purpose's has no status or direction.
    const isByPurpose = filter.purpose && !candidates && !filter.accountId && !filter.addressId;
    const hasPurpose = filter.purpose && `purpose = ${bind(filter.purpose)}`;
    const where = allOf(
      hasPurpose && (isByPurpose ? hasPurpose : filterSql(hasPurpose)),
      ofRowSql(LISTED, filter, before, bind),
      filter.hold && `hold = ${bind(filter.hold)} AND status = 'SEEN'`,
    );
    const count = bind(limit);
    const first = `${NEWEST_FIRST} LIMIT ${count}`;

    // Without candidates, a page is the newest among the newest few of each kind.
    const isAmongKinds = `(asset_id, status, direction) IN (${kinds})`;
    const [runs, ofRun] = isByPurpose
      ? [
          `SELECT DISTINCT asset_id FROM (${kinds}) kinds`,
          `asset_id + 0 = kind.asset_id AND ${filterSql(isAmongKinds)}`,
        ]
      : [kinds, OF_KIND];
    const newest = `SELECT id, block_time, block_height FROM transfers WHERE ${ofRun} AND ${where} ${NEWEST_FIRST}`;
    const page = candidates
      ? `(SELECT * FROM ${candidates} candidates WHERE ${where} AND ${filterSql(`${isAmongKinds} AND ${ofHeightSql(filter, bind)}`)} ${first})`
      : withIdsSql(
          `ARRAY(SELECT id FROM (${runs}) kind, LATERAL (${firstByTimeSql(newest, count)}) newest ${first})`,
        );
    const rows = await sql.query<Transfer>(
      `${selectTransfers(page)} ORDER BY t.block_time DESC, t.id DESC`,
      values,
    );
    return rows.map((row) => this.completeRow(row));
  }

  hashesInAnyCase(sql: Sql, txHash: string): Promise<string[]> {
    return spellingsInAnyCase(sql, 'transfers', 'tx_hash', txHash);
  }

  /** The live transfers in each of the newest buckets of time. */
  activity(sql: Sql, minutes: number, buckets: number): Promise<ActivityBucket[]> {
    const recent = `SELECT block_time FROM transfers WHERE ${OF_KIND} AND block_time >= (SELECT min(start) FROM starts) ORDER BY block_time`;
    return sql.query(
      `WITH size AS (SELECT make_interval(mins => $1) AS bucket),
       starts AS (SELECT date_bin(bucket, now(), 'epoch') - back * bucket AS start FROM size, generate_series(0, $2 - 1) back),
       counts AS (
         SELECT start, sum(transfers)::bigint AS transfers FROM (${KINDS} WHERE status <> 'REVERTED') kind, LATERAL (
           SELECT date_bin(bucket, block_time, 'epoch') AS start, count(*) AS transfers FROM (${allRowsSql(recent)}) recent, size GROUP BY 1
         ) of_kind GROUP BY 1
       )
       SELECT start, coalesce(transfers, 0) AS transfers FROM starts LEFT JOIN counts USING (start) ORDER BY start`,
      [minutes, buckets],
    );
  }

  /**
   * A transfer whose block is not final yet is late only if its chain stands still, so its age counts from the last
   * step towards finality. `finalities` has the chains whose finality is a number of blocks. There a step is a new
   * head, and elsewhere a new final block.
   */
  oldestSeen(
    sql: Sql,
    finalities: Record<string, number>,
  ): Promise<{ chainId: string; ageSeconds: number }[]> {
    const progress = `SELECT coalesce(head_height - blocks + 1, confirmed_height) AS final_height,
        CASE WHEN blocks IS NULL THEN confirmed_at ELSE head_moved_at END AS stepped_at
      FROM ${CHAINS_VIEW} chain, LATERAL (SELECT ($1::jsonb ->> id)::bigint AS blocks) finality WHERE id = asset.chain_id`;
    const seen = `SELECT first_seen_at, hold, block_height FROM transfers WHERE ${OF_KIND} AND ${ANY_TIME} ORDER BY block_time`;
    return sql.query(
      `SELECT chain_id AS "chainId", coalesce(extract(epoch FROM now() - min(since)), 0)::float8 AS "ageSeconds"
       FROM ${ASSETS_VIEW} asset CROSS JOIN LATERAL (${progress} OFFSET 0) progress LEFT JOIN LATERAL (
         SELECT min(greatest(first_seen_at, CASE WHEN block_height > final_height THEN stepped_at END)) AS since
         FROM (${KINDS} WHERE status = 'SEEN') kind, LATERAL (${allRowsSql(seen)}) seen
         WHERE kind.asset_id = asset.id AND hold IS DISTINCT FROM 'AWAITING_CONFIRMATIONS'
       ) seen ON true GROUP BY chain_id`,
      [JSON.stringify(finalities)],
    );
  }

  private completeRow(row: Transfer): Transfer {
    const [large, minConfirmations] = (row.requiredConfirmations as ExtraConfirmations | null) ?? [
      null,
      null,
    ];
    const rules = { decimals: Number(row.amount), large };
    const needed = confirmationsNeeded(rules, { amount: row.rawAmount, minConfirmations });
    const finality = this.chains.get(row.chainId)?.finality;
    row.requiredConfirmations = Math.max(typeof finality === 'number' ? finality : 0, needed) || null;
    row.amount = toDecimal(row.rawAmount, rules.decimals);
    row.confirmations = row.status === 'REVERTED' ? 0 : confirmationsAt(row.confirmations, row.blockHeight);
    return row;
  }
}
