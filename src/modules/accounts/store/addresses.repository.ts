import { Injectable } from '@nestjs/common';
import {
  batchOf,
  CHECKS_KEYS_BY_INDEX_SQL,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';
import type { AddressKey, AddressSettings, BareOwner, NewAddress, Owner } from '../address';
import type { Registration } from '../filter/address-filter';
import { AddressEntity } from './address.entity';

const OWNER_COLUMNS = `id, account_id AS "accountId", chain_id AS "chainId", address, memo, asset_ids AS "assetIds",
  asset_from_blocks AS "assetFromBlocks", former_assets AS "formerAssets", former_accounts AS "formerAccounts",
  from_block AS "fromBlock", disabled_from IS NULL AS active, predates_upgrade AS "predatesUpgrade"`;

/** The addresses in $2 that are registered without a memo on the chain $1. */
const BARE = `address = ANY($2) AND chain_id = $1 AND memo = ''`;
const DUE_FOR_SYNC = 'disabled_from IS NULL AND next_sync_at <= now()';

@Injectable()
export class AddressesRepository {
  constructor(private readonly look: SharedLook) {}

  find(sql: Sql, id: string): Promise<AddressEntity | null> {
    return sql.orm((orm) => orm.findOneBy(AddressEntity, { id }));
  }

  async update(tx: Transaction, id: string, settings: AddressSettings): Promise<void> {
    await tx.orm((orm) => orm.update(AddressEntity, { id }, settings));
  }

  async insert(tx: Transaction, addresses: NewAddress[]): Promise<void> {
    if (addresses.length === 0) return;
    const { select, parameters } = batchOf(addresses, {
      id: ['uuid', (each) => each.id],
      account_id: ['uuid', (each) => each.accountId],
      chain_id: ['text', (each) => each.chainId],
      address: ['text', (each) => each.address],
      memo: ['text', (each) => each.memo],
      asset_ids: ['integer[]', ({ assetIds }) => assetIds && `{${assetIds.join()}}`],
      label: ['text', (each) => each.label],
      from_block: ['bigint', (each) => each.fromBlock],
      sync_in_ms: ['float8', (each) => each.firstSyncInMs],
    });
    const copied = 'id, account_id, chain_id, address, memo, asset_ids, label, from_block';
    await tx.query(
      `INSERT INTO addresses (${copied}, next_sync_at) SELECT ${copied}, ${msFromNow('sync_in_ms')} FROM (${select}) batch
       WHERE ${CHECKS_KEYS_BY_INDEX_SQL}`,
      parameters,
    );
  }

  findByIds(sql: Sql, ids: string[]): Promise<Owner[]> {
    return sql.query(
      forEachSql('unnest($1::uuid[]) wanted', `SELECT ${OWNER_COLUMNS} FROM addresses WHERE id = wanted`),
      [ids],
    );
  }

  activeAfter(sql: Sql, chainId: string, seq: number, limit: number): Promise<BareOwner[]> {
    const bare = `SELECT * FROM addresses WHERE chain_id = $1 AND seq > $2 AND ${filterSql(`memo = '' AND disabled_from IS NULL`)} ORDER BY seq`;
    return sql.query(
      `SELECT seq, ${OWNER_COLUMNS},
         (SELECT min(from_block) FROM addresses WHERE (address, chain_id) = (bare.address, bare.chain_id)) AS "lowestFromBlock"
       FROM (${firstRowsSql(bare, '$3')}) bare`,
      [chainId, seq, limit],
    );
  }

  async findByKeys(sql: Sql, keys: AddressKey[]): Promise<Owner[]> {
    if (keys.length === 0) return [];
    const { select, parameters } = batchOf(keys, {
      address: ['text', (key) => key.address],
      chain_id: ['text', (key) => key.chainId],
      memo: ['text', (key) => key.memo],
    });
    const found = forEachSql(
      `(${select}) wanted`,
      `SELECT ${OWNER_COLUMNS} FROM addresses WHERE (address, chain_id, memo) = (wanted.address, wanted.chain_id, wanted.memo)`,
    );
    return sql.query(`SELECT DISTINCT * FROM (${found}) owners`, parameters);
  }

  async findBare(sql: Sql, chainId: string, addresses: string[]): Promise<Owner[]> {
    if (addresses.length === 0) return [];
    return sql.query(`SELECT ${OWNER_COLUMNS} FROM addresses WHERE ${BARE}`, [chainId, addresses]);
  }

  async notWatchingAll(sql: Sql, chainId: string, addresses: string[]): Promise<string[]> {
    if (addresses.length === 0) return [];
    const rows = await sql.query<{ address: string }>(
      `SELECT unnest($2::text[]) AS address EXCEPT SELECT address FROM addresses
       WHERE ${BARE} AND ${filterSql('disabled_from IS NULL AND asset_ids IS NULL')}`,
      [chainId, addresses],
    );
    return rows.map(({ address }) => address);
  }

  /**
   * The ends of the addresses that were registered after `seq`, padded and joined, since a million rows would be slow to
   * send. `last` is the newest of them, and `startId` the id of the one at `seq`.
   */
  suffixesAfter(
    sql: Sql,
    chainId: string,
    seq: number,
    length: number,
    limit: number,
  ): Promise<{ suffixes: string; last: Registration | null; startId: string | null }> {
    const newer = 'SELECT seq, address FROM addresses WHERE chain_id = $1 AND seq > $2 ORDER BY seq';
    return queryOne(
      sql,
      `SELECT suffixes, (SELECT id FROM addresses WHERE chain_id = $1 AND seq = $2) AS "startId",
         (SELECT json_build_object('seq', seq, 'id', id) FROM addresses WHERE chain_id = $1 AND seq = last_seq) AS last
       FROM (
         SELECT coalesce(string_agg(lpad(right(address, $3), $3), ''), '') AS suffixes, max(seq) AS last_seq
         FROM (${firstRowsSql(newer, '$4')}) newer
       ) page`,
      [chainId, seq, length, limit],
    );
  }

  async anyIsDisabled(sql: Sql, ids: string[]): Promise<boolean> {
    if (ids.length === 0) return false;
    const disabled = `SELECT FROM addresses WHERE id = ANY($1) AND ${filterSql('disabled_from IS NOT NULL')}`;
    return (await sql.query(disabled, [ids])).length > 0;
  }

  chainsDueForSync(chainIds: string[]): Promise<string[]> {
    const due = `SELECT chain_id FROM addresses WHERE chain_id = wanted AND ${DUE_FOR_SYNC} ORDER BY next_sync_at`;
    return this.look.ids(forEachSql('unnest($1::text[]) wanted', firstRowsSql(due, 1)), [chainIds]);
  }

  /** The next sync comes up to a tenth early, so that addresses which once fell due together drift apart. */
  async takeDueForSync(tx: Transaction, chainId: string, everyMs: number, limit: number): Promise<string[]> {
    const due = `SELECT id FROM addresses WHERE chain_id = $1 AND ${DUE_FOR_SYNC}
      ORDER BY next_sync_at FOR NO KEY UPDATE SKIP LOCKED`;
    const rows = await tx.query<{ id: string }>(
      `UPDATE addresses SET next_sync_at = ${msFromNow('(1 - random() / 10) * $2')}
       WHERE id = ANY(ARRAY(${firstRowsSql(due, '$3')})) RETURNING id`,
      [chainId, everyMs, limit],
    );
    return rows.map(({ id }) => id);
  }
}
