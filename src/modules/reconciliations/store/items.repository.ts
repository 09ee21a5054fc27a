import { Injectable } from '@nestjs/common';
import {
  allRowsSql,
  type BatchColumn,
  batchOf,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { BalanceReading } from '../../../providers';
import { ASSETS_VIEW } from '../../chains';
import type { Item, ItemPosition, Reread } from '../reconciliation';
import { ItemEntity } from './item.entity';
import { IS_COMPLETED, newestSql } from './reconciliations.repository';

export type NewItem = Pick<Item, 'seq' | 'assetId' | 'addressId' | 'address' | 'fromBlock'> & BalanceReading;

const COLUMNS = `seq, asset_id AS "assetId", address_id AS "addressId", address, block_height AS "blockHeight", block_time AS "blockTime",
  from_block AS "fromBlock", on_chain AS "onChain", expected, differs_since AS "differsSince", earliest,
  reread_from AS "rereadFrom", is_accepted AS "isAccepted"`;

const KEY = {
  seq: ['bigint', (item) => item.seq],
  asset_id: ['integer', (item) => item.assetId],
} satisfies Record<string, BatchColumn<Pick<Item, 'seq' | 'assetId'>>>;

/** The items of the reconciliation $1 after the position $2, $3. */
const AFTER = 'reconciliation_id = $1 AND (reconciliation_id, seq, asset_id) > ($1, $2::bigint, $3::bigint)';
const IN_ORDER = 'ORDER BY reconciliation_id, seq, asset_id';
const ALL = `SELECT * FROM reconciliation_items WHERE reconciliation_id = $1 ${IN_ORDER}`;

const OPENING_HEIGHT = 'least(block_height, greatest(from_block - 1, 0))';

@Injectable()
export class ItemsRepository {
  async insert(tx: Transaction, id: string, items: NewItem[]): Promise<void> {
    if (items.length === 0) return;
    const copied = {
      ...KEY,
      address_id: ['uuid', (item) => item.addressId],
      address: ['text', (item) => item.address],
      block_height: ['bigint', (item) => item.height],
      from_block: ['bigint', (item) => item.fromBlock],
      on_chain: ['numeric', (item) => item.amount?.toString()],
    } satisfies Record<string, BatchColumn<NewItem>>;
    const { select, parameters } = batchOf<NewItem>(
      items,
      { ...copied, time_ms: ['float8', (item) => item.timeMs] },
      [id],
    );
    const names = Object.keys(copied).join();
    await tx.query(
      `INSERT INTO reconciliation_items (reconciliation_id, ${names}, block_time) SELECT $1, ${names}, to_timestamp(time_ms / 1000) FROM (${select}) batch`,
      parameters,
    );
  }

  list(sql: Sql, id: string, after: ItemPosition, limit: number, addressIds?: string[]): Promise<Item[]> {
    return sql.query(
      firstRowsSql(
        `SELECT ${COLUMNS} FROM reconciliation_items WHERE ${AFTER} AND ${filterSql('$5::uuid[] IS NULL OR address_id = ANY($5)')} ${IN_ORDER}`,
        '$4',
      ),
      [id, ...after, limit, addressIds],
    );
  }

  listWithAssets(
    sql: Sql,
    id: string,
    after: ItemPosition,
    limit: number,
  ): Promise<(Item & { symbol: string; decimals: number })[]> {
    const page = firstRowsSql(`SELECT * FROM reconciliation_items WHERE ${AFTER} ${IN_ORDER}`, '$4');
    return sql.query(
      `SELECT ${COLUMNS}, symbol, decimals FROM (${page}) item,
         LATERAL (SELECT symbol, decimals FROM ${ASSETS_VIEW} asset WHERE id = asset_id) asset ${IN_ORDER}`,
      [id, ...after, limit],
    );
  }

  /** A reconciliation's items for the same balances as these. */
  findLike(sql: Sql, id: string, items: Item[]): Promise<Item[]> {
    const { select, parameters } = batchOf(items, KEY, [id]);
    return sql.query(withKeysSql(COLUMNS, select), parameters);
  }

  /** Stores the compared items, and deletes all others after one position and up to another. */
  async keepOnly(
    tx: Transaction,
    id: string,
    after: ItemPosition,
    last: ItemPosition,
    kept: Item[],
  ): Promise<void> {
    const { select, parameters } = batchOf<Item>(
      kept,
      {
        ...KEY,
        expected: ['numeric', (item) => item.expected],
        differs_since: ['bigint', (item) => item.differsSince],
        earliest: ['bigint', (item) => item.earliest],
        reread_from: ['bigint', (item) => item.rereadFrom],
      },
      [id, ...after, ...last],
    );
    await tx.query(
      `WITH kept AS (${select}), matched AS (
         DELETE FROM reconciliation_items WHERE ${AFTER} AND (reconciliation_id, seq, asset_id) <= ($1, $4::bigint, $5::bigint)
           AND seq BETWEEN $2 AND $4 AND (seq, asset_id) NOT IN (SELECT seq, asset_id FROM kept)
       )
       UPDATE reconciliation_items item SET expected = kept.expected, differs_since = kept.differs_since, earliest = kept.earliest,
         reread_from = kept.reread_from
       FROM kept WHERE (reconciliation_id, item.seq, item.asset_id) = ($1, kept.seq, kept.asset_id) AND item.seq BETWEEN $2 AND $4`,
      parameters,
    );
  }

  /** Highest first. An opening lies just before `fromBlock`, or where the balance was read if that is earlier. */
  byOpeningHeight(
    sql: Sql,
    id: string,
    after: [number, ...ItemPosition] | null,
    limit: number,
  ): Promise<(Item & { openingHeight: number })[]> {
    // Every item has an `expected` by now. Saying so, with the id as text, leads to the index by height.
    const highest = `SELECT ${COLUMNS}, ${OPENING_HEIGHT} AS "openingHeight" FROM reconciliation_items
      WHERE reconciliation_id::text = $1 AND on_chain IS NOT NULL AND expected IS NOT NULL
        AND ($3::bigint IS NULL OR (${OPENING_HEIGHT}, seq, asset_id) < ($3, $4::bigint, $5::integer))
      ORDER BY ${OPENING_HEIGHT} DESC, seq DESC, asset_id DESC`;
    return sql.query(firstRowsSql(highest, '$2'), [id, limit, ...(after ?? [null, null, null])]);
  }

  async rereadOfAll(sql: Sql, id: string): Promise<Reread | undefined> {
    return (await sql.query<Reread>(`${rereadsSql('NULL')} HAVING count(*) > 0`, [id]))[0];
  }

  rereadsOfEach(sql: Sql, id: string, limit: number): Promise<Reread[]> {
    const address = "json_build_object('id', address_id, 'address', address)";
    return sql.query(`${rereadsSql(address)} GROUP BY address_id, reconciliation_items.address LIMIT $2`, [
      id,
      limit,
    ]);
  }

  /** From which block each balance at these addresses is read again. */
  rereadsAt(
    sql: Sql,
    id: string,
    addresses: string[],
  ): Promise<{ address: string; assetId: number; fromBlock: number }[]> {
    return sql.query(
      forEachSql(
        'unnest($2::text[]) wanted',
        `SELECT address, asset_id AS "assetId", reread_from AS "fromBlock" FROM reconciliation_items
       WHERE address = wanted AND reread_from IS NOT NULL AND ${filterSql('reconciliation_id = $1')}`,
      ),
      [id, addresses],
    );
  }

  /** Sets each item to be read again from its `earliest` block, unless the first round began there already. */
  async extendRereads(tx: Transaction, id: string): Promise<void> {
    await tx.query(
      'UPDATE reconciliation_items SET reread_from = CASE WHEN earliest < reread_from THEN earliest END WHERE reconciliation_id = $1',
      [id],
    );
  }

  async markAccepted(tx: Transaction, id: string, items: Item[]): Promise<void> {
    const { select, parameters } = batchOf(items, KEY, [id]);
    await tx.query(
      `UPDATE reconciliation_items SET is_accepted = true WHERE ctid = ANY(ARRAY(${withKeysSql('ctid', select)}))`,
      parameters,
    );
  }

  async removeAll(tx: Transaction, reconciliationId: string): Promise<void> {
    await tx.orm((orm) => orm.delete(ItemEntity, { reconciliationId }));
  }

  /** Deletes the items of reconciliations that have failed, or that are old and have been followed by a completed one. */
  async prune(sql: Sql, keptMs: number, limit: number): Promise<number> {
    const lowestId = (condition: string): string =>
      `(SELECT reconciliation_id FROM reconciliation_items WHERE ${condition} ORDER BY reconciliation_id LIMIT 1)`;
    const unwanted = `SELECT id FROM reconciliations old WHERE id = with_items.id AND ${filterSql(
      `status = 'FAILED' OR (status = 'DIFFERS' AND finished_at < ${msFromNow('$1')} AND seq < ${newestSql('seq', 'old.chain_id', IS_COMPLETED)})`,
    )}`;
    const items = firstRowsSql(
      'SELECT ctid AS place FROM reconciliation_items WHERE reconciliation_id = old.id ORDER BY seq',
      '$2',
    );
    // Few reconciliations still have items, so the search hops from one of them to the next.
    const rows = await sql.query(
      `WITH RECURSIVE with_items (id) AS (
         SELECT ${lowestId('true')} UNION ALL SELECT ${lowestId('reconciliation_id > with_items.id')} FROM with_items WHERE id IS NOT NULL
       )
       DELETE FROM reconciliation_items
       WHERE ctid = ANY(ARRAY(${forEachSql(`(${forEachSql('with_items', unwanted)}) old`, items)} LIMIT $2)) RETURNING seq`,
      [-keptMs, limit],
    );
    return rows.length;
  }
}

/** SQL for the items of the reconciliation $1 that have the keys in a batch. */
function withKeysSql(columns: string, batch: string): string {
  return forEachSql(
    `(${batch}) wanted`,
    `SELECT ${columns} FROM reconciliation_items WHERE (reconciliation_id, seq, asset_id) = ($1, wanted.seq, wanted.asset_id)`,
  );
}

function rereadsSql(address: string): string {
  return `SELECT ${address} AS address, array_agg(DISTINCT asset_id) AS "assetIds", min(reread_from) AS "fromBlock"
    FROM (${allRowsSql(ALL)}) reconciliation_items WHERE reread_from IS NOT NULL`;
}
