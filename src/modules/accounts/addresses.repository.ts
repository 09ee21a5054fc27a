import { Injectable } from '@nestjs/common';
import { batchOf, columnsOf, msFromNow, queryOne, type Sql, type Transaction } from '../../platform/database';
import type { AddressDto } from './addresses.dto';

const VIEW = `id, account_id AS "accountId", chain_id AS "chainId", address, nullif(memo, '') AS memo,
  (SELECT symbol FROM assets WHERE id = asset_id) AS asset, label, from_block AS "fromBlock",
  CASE WHEN disabled_from IS NULL THEN 'ACTIVE' ELSE 'DISABLED' END AS status, created_at AS "createdAt"`;

export interface AddressKey {
  chainId: string;
  address: string;
  /** Empty on the bare address. */
  memo: string;
}

export interface NewAddress extends AddressKey {
  id: string;
  accountId: string;
  assetId: number | null;
  label: string | null;
  fromBlock: number;
  /** On bridge chains, and on push chains, which may become bridges. */
  firstSyncInMs: number | null;
}

export type StoredAddress = Omit<NewAddress, 'label' | 'firstSyncInMs'>;

export interface AddressSettings {
  label: string | null;
  fromBlock: number;
  /** Null while active. Else the first block that has to be read when it is enabled again. */
  disabledFrom: number | null;
}

type Listed = AddressDto & { seq: number };

@Injectable()
export class AddressesRepository {
  /** Gives the ids of those that were new. */
  async insert(tx: Transaction, addresses: NewAddress[]): Promise<Set<string>> {
    const { select, parameters } = batchOf(addresses, {
      id: ['uuid', (each) => each.id],
      account_id: ['uuid', (each) => each.accountId],
      chain_id: ['text', (each) => each.chainId],
      address: ['text', (each) => each.address],
      memo: ['text', (each) => each.memo],
      asset_id: ['integer', (each) => each.assetId],
      label: ['text', (each) => each.label],
      from_block: ['bigint', (each) => each.fromBlock],
      sync_in_ms: ['float8', (each) => each.firstSyncInMs],
    });
    const copied = 'id, account_id, chain_id, address, memo, asset_id, label, from_block';
    const rows = await tx.query<{ id: string }>(
      `INSERT INTO addresses (${copied}, next_sync_at) SELECT ${copied}, ${msFromNow('sync_in_ms')} FROM (${select}) batch
       ON CONFLICT (address, chain_id, memo) DO NOTHING RETURNING id`,
      parameters,
    );
    return new Set(rows.map(({ id }) => id));
  }

  async findByKeys(tx: Transaction, keys: AddressKey[]): Promise<StoredAddress[]> {
    if (keys.length === 0) return [];
    return tx.query(
      `SELECT id, account_id AS "accountId", chain_id AS "chainId", address, memo, asset_id AS "assetId", from_block AS "fromBlock"
       FROM addresses WHERE (address, chain_id, memo) IN (SELECT unnest($1::text[]), unnest($2::text[]), unnest($3::text[]))`,
      columnsOf(keys, 'address', 'chainId', 'memo'),
    );
  }

  async find(sql: Sql, id: string): Promise<AddressDto | undefined> {
    return (await sql.query<AddressDto>(`SELECT ${VIEW} FROM addresses WHERE id = $1`, [id]))[0];
  }

  ofAccount(sql: Sql, accountId: string, after: number, limit: number): Promise<Listed[]> {
    return sql.query(
      `SELECT seq, ${VIEW} FROM addresses WHERE account_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
      [accountId, after, limit],
    );
  }

  search(
    sql: Sql,
    spellings: string[],
    filter: Partial<AddressKey>,
    after: number,
    limit: number,
  ): Promise<Listed[]> {
    return sql.query(
      `SELECT seq, ${VIEW} FROM addresses
       WHERE address = ANY($1) AND ($2::text IS NULL OR chain_id = $2) AND ($3::text IS NULL OR memo = $3) AND seq > $4
       ORDER BY seq LIMIT $5`,
      [spellings, filter.chainId, filter.memo, after, limit],
    );
  }

  settings(tx: Transaction, id: string): Promise<AddressSettings> {
    return queryOne(
      tx,
      'SELECT label, from_block AS "fromBlock", disabled_from AS "disabledFrom" FROM addresses WHERE id = $1',
      [id],
    );
  }

  update(
    tx: Transaction,
    id: string,
    { label, fromBlock, disabledFrom }: AddressSettings,
  ): Promise<AddressDto> {
    return queryOne(
      tx,
      `UPDATE addresses SET label = $2, from_block = $3, disabled_from = $4 WHERE id = $1 RETURNING ${VIEW}`,
      [id, label, fromBlock, disabledFrom],
    );
  }

  /**
   * The blocks from `height` to the old confirmed cursor were replaced, so what they hold now was mined after these
   * addresses were registered or disabled. A cut-over that still lies ahead is left alone.
   */
  async lowerDuties(
    tx: Transaction,
    chainId: string,
    height: number,
    confirmedHeight: number,
  ): Promise<void> {
    await tx.query(
      `UPDATE addresses SET from_block = CASE WHEN from_block <= $3 THEN least(from_block, $2) ELSE from_block END,
         disabled_from = CASE WHEN disabled_from > $2 THEN $2 ELSE disabled_from END
       WHERE chain_id = $1 AND ((from_block > $2 AND from_block <= $3) OR disabled_from > $2)`,
      [chainId, height, confirmedHeight + 1],
    );
  }
}
