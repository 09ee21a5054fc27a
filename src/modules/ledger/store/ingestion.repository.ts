import { Injectable } from '@nestjs/common';
import { assetIdsOf, type BlockRange, type CanonicalBlock, type Chain } from '../../../domain';
import {
  type BatchColumn,
  batchOf,
  epochMsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import type { NewTransfer, TransferRow } from '../ingestion/transfer-plan';
import { byHeightSql, highestLiveSql, inBlocksSql, oneSeenSql } from './in-blocks';

/** The fields of a `TransferRow`. Release 0.1.0 did not note which coins a contract sent, so any of its rows may need a trace. */
export const ROW_COLUMNS = `id, status, historical, below_minimum AS "belowMinimum", block_height AS "blockHeight",
  block_hash AS "blockHash", ${epochMsSql('block_time')} AS "blockTimeMs", account_id AS "accountId", origin, purpose,
  address_id AS "addressId", tx_hash AS "txHash", address, asset_id AS "assetId",
  event_index AS "eventIndex", direction, amount, counterparty, min_confirmations AS "minConfirmations",
  CASE WHEN memo IS NOT NULL THEN json_build_object('type', memo_type, 'value', memo) END AS memo,
  coalesce(needs_trace, asset_id IN (SELECT id FROM ${ASSETS_VIEW} asset WHERE native)) AS "needsTrace",
  read_by AS "readBy", confirmed_at IS NOT NULL AS "wasConfirmed", hold, verified_by AS "verifiedBy", initiator,
  initiator_account_id AS "initiatorAccountId", revert_reason AS "revertReason"`;

export interface LiveRow extends TransferRow {
  /** Whether the transfer's address is active. */
  isActive: boolean;
}

/** The columns that a plan sets, on a new row and on a stored one. */
const PLANNED_COLUMNS = {
  status: ['transfer_status', (row) => row.status],
  historical: ['boolean', (row) => Number(row.historical)],
  below_minimum: ['boolean', (row) => Number(row.belowMinimum)],
  block_height: ['bigint', (row) => row.blockHeight],
  block_hash: ['text', (row) => row.blockHash],
  hold: ['text', (row) => row.hold],
  verified_by: ['smallint', (row) => row.verifiedBy],
  initiator: ['text', (row) => row.initiator],
  initiator_account_id: ['uuid', (row) => row.initiatorAccountId],
  revert_reason: ['text', (row) => row.revertReason],
  origin: ['jsonb', ({ origin }) => origin && JSON.stringify(origin)],
  purpose: ['transfer_purpose', (row) => row.purpose],
} satisfies Record<string, BatchColumn<TransferRow>>;

/** SQL for the transfers of some distinct transactions. Live and reverted rows each have an index of their own. */
export function ofTransactionsSql(hashes: string): string {
  const ofHash = 'SELECT * FROM transfers WHERE tx_hash = wanted';
  const both = `${ofHash} AND status <> 'REVERTED' UNION ALL ${ofHash} AND status = 'REVERTED'`;
  return `(${forEachSql(`unnest(${hashes}::text[]) wanted`, both)})`;
}

/** The writes to `transfers` that all chains share, each one statement for a whole batch. */
@Injectable()
export class IngestionRepository {
  async ofTransactions(sql: Sql, chain: Chain, wanted: { txHash: string }[]): Promise<TransferRow[]> {
    if (wanted.length === 0) return [];
    // Filtered here, so that the planner is not tempted by an index that leads with the asset.
    const rows = await sql.query<TransferRow>(
      `SELECT ${ROW_COLUMNS} FROM ${ofTransactionsSql('$1')} transfers ORDER BY reverted_at, first_seen_at`,
      [[...new Set(wanted.map(({ txHash }) => txHash))]],
    );
    const ours = new Set(assetIdsOf(chain));
    return rows.filter((row) => ours.has(row.assetId));
  }

  /** The transfers in these blocks that are not reverted, of one address if it is named. */
  liveIn(sql: Sql, chain: Chain, range: BlockRange, addressId?: string): Promise<LiveRow[]> {
    const { bind, values } = new Parameters();
    const transfers = inBlocksSql('transfers', bind, chain, range, addressId);
    return sql.query(
      `SELECT ${ROW_COLUMNS}, (SELECT active FROM ${ADDRESSES_VIEW} a WHERE a.id = address_id) AS "isActive"
       FROM ${transfers} WHERE status <> 'REVERTED'`,
      values,
    );
  }

  async insert(tx: Transaction, transfers: NewTransfer[]): Promise<void> {
    if (transfers.length === 0) return;
    const copied = {
      ...PLANNED_COLUMNS,
      id: ['uuid', (row) => row.id],
      account_id: ['uuid', (row) => row.accountId],
      address_id: ['uuid', (row) => row.addressId],
      asset_id: ['integer', (row) => row.assetId],
      direction: ['transfer_direction', (row) => row.direction],
      event_index: ['bigint', (row) => row.eventIndex],
      counterparty_account_id: ['uuid', (row) => row.counterpartyAccountId],
      replaces: ['uuid', (row) => row.replaces],
      amount: ['numeric', (row) => row.amount],
      tx_hash: ['text', (row) => row.txHash],
      address: ['text', (row) => row.address],
      counterparty: ['text', (row) => row.counterparty],
      memo: ['text', (row) => row.memo?.value],
      memo_type: ['text', (row) => row.memo?.type],
      min_confirmations: ['integer', (row) => row.minConfirmations],
      needs_trace: ['boolean', (row) => Number(row.needsTrace)],
      read_by: ['integer', (row) => row.readBy],
    } satisfies Record<string, BatchColumn<NewTransfer>>;
    const { select, parameters } = batchOf<NewTransfer>(transfers, {
      ...copied,
      block_ms: ['float8', (row) => row.blockTimeMs],
      was_confirmed: ['boolean', (row) => Number(row.wasConfirmed)],
    });
    const names = Object.keys(copied).join();
    await tx.query(
      `INSERT INTO transfers (${names}, block_time, confirmed_at, reverted_at, held_at, next_check_at)
       SELECT ${names}, coalesce(to_timestamp(block_ms / 1000), now()),
         CASE WHEN was_confirmed THEN now() END, CASE WHEN status = 'REVERTED' THEN now() END,
         CASE WHEN hold IS NOT NULL THEN now() END, CASE WHEN hold IS NOT NULL THEN now() END
       FROM (${select}) batch`,
      parameters,
    );
  }

  async update(tx: Transaction, rows: TransferRow[]): Promise<void> {
    if (rows.length === 0) return;
    const { select, parameters } = batchOf<TransferRow>(rows, {
      ...PLANNED_COLUMNS,
      id: ['uuid', (row) => row.id],
      was_confirmed: ['boolean', (row) => row.wasConfirmed],
    });
    await tx.query(
      `UPDATE transfers SET ${Object.keys(PLANNED_COLUMNS)
        .map((name) => `${name} = new.${name}`)
        .join()},
         confirmed_at = CASE WHEN new.was_confirmed THEN coalesce(confirmed_at, now()) END,
         reverted_at = CASE WHEN new.status = 'REVERTED' THEN now() END,
         held_at = CASE WHEN new.hold IS NOT NULL THEN coalesce(held_at, now()) END,
         next_check_at = CASE WHEN new.hold IS NOT NULL THEN coalesce(next_check_at, now()) END
       FROM (${select}) new WHERE transfers.id = new.id`,
      parameters,
    );
  }

  async liveHeights(sql: Sql, chain: Chain, range: BlockRange): Promise<number[]> {
    const { bind, values } = new Parameters();
    const rows = await sql.query<{ height: number }>(
      `SELECT DISTINCT block_height AS height FROM ${inBlocksSql('transfers', bind, chain, range)} WHERE status <> 'REVERTED'
       UNION SELECT block_height FROM ${inBlocksSql('postings', bind, chain, range)} ORDER BY 1`,
      values,
    );
    return rows.map(({ height }) => height);
  }

  async hasSeenIn(sql: Sql, chain: Chain, range: BlockRange, exceptIds: string[]): Promise<boolean> {
    const parameters = new Parameters();
    return (await sql.query(oneSeenSql(parameters, chain, range, exceptIds), parameters.values)).length > 0;
  }

  async hasSeenBelow(sql: Sql, addressId: string, assetIds: number[], height: number): Promise<boolean> {
    const seen = `SELECT FROM transfers WHERE address_id = $1 AND asset_id = listed AND status = 'SEEN'
      AND ${filterSql('NOT historical AND block_height < $3')} ORDER BY direction, block_time`;
    const rows = await sql.query(
      `${forEachSql('unnest($2::integer[]) listed', firstRowsSql(seen, 1))} LIMIT 1`,
      [addressId, assetIds, height],
    );
    return rows.length > 0;
  }

  /** The highest block in which an address has a transfer that is not reverted. */
  async highestAt(sql: Sql, chain: Chain, addressId: string): Promise<number | null> {
    const highest = highestLiveSql({ assetId: 'listed', addressId: '$1' });
    const { height } = await queryOne<{ height: number | null }>(
      sql,
      `SELECT max(block_height) AS height FROM (${forEachSql('unnest($2::integer[]) listed', highest)}) highest`,
      [addressId, assetIdsOf(chain)],
    );
    return height;
  }

  async anyOfAsset(sql: Sql, assetId: number): Promise<boolean> {
    const lowest = firstRowsSql(byHeightSql('transfers', { assetId: '$1' }), 1);
    return (await sql.query(lowest, [assetId])).length > 0;
  }

  revertOrphans(
    tx: Transaction,
    chain: Chain,
    canonical: CanonicalBlock[],
    sparedIds: string[],
  ): Promise<{ id: string; txHash: string }[]> {
    const { select, parameters } = batchOf(
      canonical,
      { height: ['bigint', (block) => block.height], hash: ['text', (block) => block.hash] },
      [assetIdsOf(chain), sparedIds],
    );
    const orphans = (table: string, key: string): string =>
      `${key} = ANY(ARRAY(${forEachSql(
        'block, unnest($1::integer[]) listed',
        `SELECT ${key} FROM ${table} WHERE asset_id = listed AND block_height = height AND block_hash IS DISTINCT FROM hash`,
      )}))`;
    // Postings have no short key. Their places cannot change meanwhile, because writing them needs the chain's lock.
    return tx.query(
      `WITH block AS (${select}), dropped AS (DELETE FROM postings WHERE ${orphans('postings', 'ctid')}), changed AS (
         UPDATE transfers SET status = 'REVERTED', reverted_at = now(), revert_reason = 'REORG', hold = NULL
         WHERE ${orphans('transfers', 'id')} AND ${filterSql(`status <> 'REVERTED' AND id <> ALL($2)`)} RETURNING id, tx_hash, block_height
       ) SELECT id, tx_hash AS "txHash" FROM changed ORDER BY block_height`,
      parameters,
    );
  }
}
