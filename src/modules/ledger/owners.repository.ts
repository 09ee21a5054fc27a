import { Injectable } from '@nestjs/common';
import { columnsOf, type Sql } from '../../platform/database';
import type { Movement } from '../../providers';
import { type Owner, Owners, routingMemo } from './observation';

const COLUMNS = `id, account_id AS "accountId", address, memo, asset_id AS "assetId", from_block AS "fromBlock",
  disabled_from IS NULL AS active`;

/** Matches what a chain holds against the registered addresses. There is no list in memory that could go stale. */
@Injectable()
export class OwnersRepository {
  async ofAddresses(sql: Sql, chainId: string, addresses: Iterable<string>): Promise<Owners> {
    return new Owners(await this.bare(sql, chainId, addresses));
  }

  async ofMovements(sql: Sql, chainId: string, movements: Movement[]): Promise<Owners> {
    const parties = new Set<string>();
    for (const { from, to } of movements) {
      if (from !== null) parties.add(from);
      if (to !== null) parties.add(to);
    }
    const bare = await this.bare(sql, chainId, parties);
    const owners = new Owners(bare);

    const payees = movements
      .filter(({ to, memo }) => routingMemo(memo) && owners.bare(to))
      .map(({ to, memo }) => ({ to, memo: routingMemo(memo) }));
    if (payees.length === 0) return owners;
    const withMemo = await sql.query<Owner>(
      `SELECT ${COLUMNS} FROM addresses
       WHERE chain_id = $1 AND (address, memo) IN (SELECT unnest($2::text[]), unnest($3::text[]))`,
      [chainId, ...columnsOf(payees, 'to', 'memo')],
    );
    return new Owners([...bare, ...withMemo]);
  }

  async bare(sql: Sql, chainId: string, addresses: Iterable<string>): Promise<Owner[]> {
    const list = [...addresses];
    if (list.length === 0) return [];
    return sql.query(
      `SELECT ${COLUMNS} FROM addresses WHERE address = ANY($2) AND chain_id = $1 AND memo = ''`,
      [chainId, list],
    );
  }
}
