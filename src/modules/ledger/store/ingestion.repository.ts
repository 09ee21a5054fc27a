import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import type { BlockRange, CanonicalBlock, Chain } from '../../../domain';
import { batchOf, type Sql, type Transaction } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import type { Change, NewTransfer, TransferRow } from '../ingestion/transfer-plan';
import type { HistoricalOf } from '../transfer';
import { TransferEntity } from './transfer.entity';

const CHANGE = 'id, status, historical, block_height AS "blockHeight", block_hash AS "blockHash"';

/** SQL for the transfers of some transactions. Live and reverted rows each have an index of their own. */
export function ofTransactionsSql(hashes: string): string {
  return `(SELECT * FROM transfers WHERE tx_hash = ANY(${hashes}) AND status <> 'REVERTED'
           UNION ALL SELECT * FROM transfers WHERE tx_hash = ANY(${hashes}) AND status = 'REVERTED')`;
}

function assetIds(chain: Chain): number[] {
  return chain.assets.map((asset) => asset.id);
}

/** The writes to `transfers` that all chains share, each one statement for a whole batch. */
@Injectable()
export class IngestionRepository {
  async ofTransactions(tx: Transaction, chain: Chain, txHashes: string[]): Promise<TransferRow[]> {
    // Filtered here, so that the planner is not tempted by an index that leads with the asset.
    const rows = await tx.query<TransferRow>(
      `SELECT ${CHANGE}, address_id AS "addressId", tx_hash AS "txHash", address, asset_id AS "assetId", event_index AS "eventIndex",
         direction, amount, confirmed_at IS NOT NULL AS "wasConfirmed"
       FROM ${ofTransactionsSql('$1')} transfers ORDER BY reverted_at, first_seen_at`,
      [txHashes],
    );
    const ours = new Set(assetIds(chain));
    return rows.filter((row) => ours.has(row.assetId));
  }

  async insert(tx: Transaction, transfers: NewTransfer[]): Promise<void> {
    if (transfers.length === 0) return;
    const { select, parameters } = batchOf(transfers, {
      id: ['uuid', ({ row }) => row.id],
      account_id: ['uuid', ({ observation }) => observation.owner.accountId],
      address_id: ['uuid', ({ observation }) => observation.owner.id],
      asset_id: ['integer', ({ row }) => row.assetId],
      status: ['transfer_status', ({ row }) => row.status],
      direction: ['transfer_direction', ({ row }) => row.direction],
      historical: ['boolean', ({ row }) => Number(row.historical)],
      event_index: ['bigint', ({ row }) => row.eventIndex],
      block_height: ['bigint', ({ row }) => row.blockHeight],
      counterparty_account_id: ['uuid', ({ observation }) => observation.counterpartyAccountId],
      replaces: ['uuid', ({ replaces }) => replaces],
      amount: ['numeric', ({ row }) => row.amount],
      tx_hash: ['text', ({ row }) => row.txHash],
      address: ['text', ({ row }) => row.address],
      block_hash: ['text', ({ row }) => row.blockHash],
      counterparty: ['text', ({ observation }) => observation.counterparty],
      memo: ['text', ({ observation }) => observation.memo?.value],
      memo_type: ['text', ({ observation }) => observation.memo?.type],
      block_ms: ['float8', ({ observation }) => observation.blockTimeMs],
      was_confirmed: ['boolean', ({ row }) => Number(row.wasConfirmed)],
    });
    const copied = `id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height,
      counterparty_account_id, replaces, amount, tx_hash, address, block_hash, counterparty, memo, memo_type`;
    await tx.query(
      `INSERT INTO transfers (${copied}, block_time, confirmed_at, reverted_at)
       SELECT ${copied}, coalesce(to_timestamp(block_ms / 1000), now()),
         CASE WHEN was_confirmed THEN now() END, CASE WHEN status = 'REVERTED' THEN now() END
       FROM (${select}) batch`,
      parameters,
    );
  }

  async update(tx: Transaction, rows: TransferRow[]): Promise<void> {
    if (rows.length === 0) return;
    const { select, parameters } = batchOf(rows, {
      id: ['uuid', (row) => row.id],
      status: ['transfer_status', (row) => row.status],
      historical: ['boolean', (row) => row.historical],
      block_height: ['bigint', (row) => row.blockHeight],
      block_hash: ['text', (row) => row.blockHash],
      was_confirmed: ['boolean', (row) => row.wasConfirmed],
    });
    await tx.query(
      `UPDATE transfers SET status = new.status, historical = new.historical,
         block_height = new.block_height, block_hash = new.block_hash,
         confirmed_at = coalesce(confirmed_at, CASE WHEN new.was_confirmed THEN now() END),
         reverted_at = CASE WHEN new.status = 'REVERTED' THEN now() END
       FROM (${select}) new WHERE transfers.id = new.id`,
      parameters,
    );
  }

  async liveHeights(sql: Sql, chain: Chain, { fromBlock, toBlock }: BlockRange): Promise<number[]> {
    const rows = await sql.query<{ height: number }>(
      `SELECT DISTINCT block_height AS height FROM transfers
       WHERE asset_id = ANY($1) AND block_height BETWEEN $2 AND $3 AND status <> 'REVERTED' ORDER BY 1`,
      [assetIds(chain), fromBlock, toBlock],
    );
    return rows.map(({ height }) => height);
  }

  hasSeenBelow(sql: Sql, addressId: string, height: number): Promise<boolean> {
    return sql.orm((orm) =>
      orm.existsBy(TransferEntity, {
        addressId,
        status: 'SEEN',
        historical: false,
        blockHeight: LessThan(height),
      }),
    );
  }

  /** With `min`, the planner goes to the index. Asked whether a row exists, it may scan the table for an asset that has none. */
  async anyOfAsset(sql: Sql, assetId: number): Promise<boolean> {
    return (await sql.orm((orm) => orm.minimum(TransferEntity, 'blockHeight', { assetId }))) !== null;
  }

  revertOrphans(tx: Transaction, chain: Chain, canonical: CanonicalBlock[]): Promise<Change[]> {
    return this.updateInBlocks(
      tx,
      chain,
      canonical,
      `status = 'REVERTED', reverted_at = now()`,
      `status <> 'REVERTED' AND block_hash IS DISTINCT FROM hash`,
    );
  }

  confirm(tx: Transaction, chain: Chain, canonical: CanonicalBlock[]): Promise<Change[]> {
    return this.updateInBlocks(
      tx,
      chain,
      canonical,
      `status = 'CONFIRMED', confirmed_at = now()`,
      `status = 'SEEN' AND block_hash = hash`,
    );
  }

  /** Clears `historical` on the live rows in these blocks that the `fromBlock` of their address and their asset now cover. */
  clearHistorical(tx: Transaction, of: HistoricalOf, { fromBlock, toBlock }: BlockRange): Promise<Change[]> {
    const [column, id] = 'addressId' in of ? ['address_id', of.addressId] : ['asset_id', of.assetId];
    return tx.query(
      `WITH changed AS (
         UPDATE transfers SET historical = false
         WHERE ${column} = $1 AND historical AND block_height BETWEEN $2 AND $3 AND status <> 'REVERTED'
           AND block_height >= (SELECT from_block FROM ${ADDRESSES_VIEW} a WHERE a.id = transfers.address_id)
           AND block_height >= (SELECT from_block FROM ${ASSETS_VIEW} asset WHERE asset.id = transfers.asset_id)
         RETURNING ${CHANGE}
       ) SELECT * FROM changed ORDER BY "blockHeight"`,
      [id, fromBlock, toBlock],
    );
  }

  private updateInBlocks(
    tx: Transaction,
    chain: Chain,
    blocks: CanonicalBlock[],
    set: string,
    where: string,
  ): Promise<Change[]> {
    const heights = blocks.map((block) => block.height);
    const { select, parameters } = batchOf(
      blocks,
      { height: ['bigint', (block) => block.height], hash: ['text', (block) => block.hash] },
      [assetIds(chain), heights],
    );
    return tx.query(
      `WITH changed AS (
         UPDATE transfers SET ${set} FROM (${select}) block
         WHERE asset_id = ANY($1) AND block_height = ANY($2) AND block_height = height AND ${where} RETURNING ${CHANGE}
       ) SELECT * FROM changed ORDER BY "blockHeight"`,
      parameters,
    );
  }
}
