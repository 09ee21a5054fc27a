import { Injectable } from '@nestjs/common';
import { groupBy } from '../../../domain';
import {
  batchOf,
  CHECKS_KEYS_BY_INDEX_SQL,
  filterSql,
  forEachSql,
  type Sql,
  type Transaction,
} from '../../../platform/database';

/** A final transaction that uses a nonce or an input of a watched one. */
export interface Rival {
  txHash: string;
  height: number;
  hash: string | null;
}

const WATCHES = `(${forEachSql('unnest($1::uuid[]) given', 'SELECT * FROM watched_transactions WHERE id = given')}) own`;

/** The other watches of the chain that share a nonce or an input with `own`. */
const SHARING = forEachSql(
  `(SELECT DISTINCT watch_id AS sharer FROM (${forEachSql(
    '(SELECT name AS spent FROM watch_spends WHERE watch_id = own.id OFFSET 0) spends',
    'SELECT watch_id FROM watch_spends WHERE name = spent',
  )}) sharers WHERE watch_id <> own.id) others`,
  `SELECT * FROM watched_transactions WHERE id = sharer AND ${filterSql('chain_id = own.chain_id')}`,
);

/** Finds the watches whose transactions stand in each other's way. */
@Injectable()
export class RelativesRepository {
  async setSpends(tx: Transaction, watches: { id: string; spends: string[] }[]): Promise<void> {
    if (watches.length === 0) return;
    await tx.query('DELETE FROM watch_spends WHERE watch_id = ANY($1)', [watches.map(({ id }) => id)]);
    const rows = watches.flatMap(({ id, spends }) => [...new Set(spends)].map((name) => ({ id, name })));
    if (rows.length === 0) return;
    const { select, parameters } = batchOf(rows, {
      watch_id: ['uuid', ({ id }) => id],
      name: ['text', ({ name }) => name],
    });
    await tx.query(
      `INSERT INTO watch_spends (watch_id, name) SELECT * FROM (${select}) given WHERE ${CHECKS_KEYS_BY_INDEX_SQL}`,
      parameters,
    );
  }

  /** By watch id. A transaction that was mined under the watch's own hash is the same one, and no rival. */
  async finalRivalsOf(sql: Sql, ids: string[]): Promise<Map<string, Rival[]>> {
    if (ids.length === 0) return new Map();
    const rivals = `SELECT own.id, tx_hash AS "txHash", block_height AS height, block_hash AS hash
      FROM (${SHARING}) other
      WHERE status IN ('CONFIRMED', 'FAILED') AND other.execution->>'minedAs' IS DISTINCT FROM own.tx_hash`;
    return groupBy(
      await sql.query<Rival & { id: string }>(forEachSql(WATCHES, rivals), [ids]),
      ({ id }) => id,
    );
  }

  /** For each of these watches that has any: the ids of those that share a nonce, an input or a replacement with it. */
  async of(sql: Sql, ids: string[]): Promise<Map<string, string[]>> {
    if (ids.length === 0) return new Map();
    const relatives = `SELECT own.id, array_agg(DISTINCT other.id::text) AS relatives FROM (
        SELECT id, chain_id FROM (${SHARING}) sharing
        UNION ALL SELECT id, chain_id FROM watched_transactions WHERE tx_hash = own.replaced_by COLLATE "C"
        UNION ALL SELECT id, chain_id FROM watched_transactions
          WHERE replaced_by = coalesce(own.replaced_by, own.tx_hash) COLLATE "default"
      ) other WHERE ${filterSql('other.id <> own.id AND other.chain_id = own.chain_id')} HAVING count(*) > 0`;
    const rows = await sql.query<{ id: string; relatives: string[] }>(forEachSql(WATCHES, relatives), [ids]);
    return new Map(rows.map((row) => [row.id, row.relatives]));
  }
}
