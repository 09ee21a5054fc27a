import { Injectable } from '@nestjs/common';
import type { Chain } from '../../../domain';
import { allRowsSql, filterSql, queryOne, type Sql } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import type { AddressBlocks } from '../../chains';
import type { TargetType } from '../run';
import { onChainSql } from './run-addresses.repository';

/** The blocks that the unfinished runs which somebody asked for may have left. The lowest is null if there is no such run. */
@Injectable()
export class UnfinishedRunsRepository {
  async lowestForAddress(
    sql: Sql,
    chainId: string,
    accountId: string,
    addressId: string,
  ): Promise<number | null> {
    const text = `SELECT min(CASE target_type WHEN 'CHAIN' THEN lower(blocks_left) ELSE 0 END) AS lowest
      FROM (VALUES ('CHAIN', $1), ('ACCOUNT', $2), ('ADDRESS', $3)) target (type, id), LATERAL (
        SELECT target_type, blocks_left FROM sync_runs WHERE target_type = target.type AND target_id = target.id
          AND finished_at IS NULL AND ${filterSql(`purpose = 'REQUESTED'`)} OFFSET 0) run`;
    return (await queryOne<{ lowest: number | null }>(sql, text, [chainId, accountId, addressId])).lowest;
  }

  /** Looks only at the runs of the whole chain. */
  async lowestOnChain(sql: Sql, chainId: string): Promise<number | null> {
    const text = `SELECT min(lower(blocks_left)) AS lowest FROM sync_runs
      WHERE target_type = 'CHAIN' AND target_id = $1 AND finished_at IS NULL AND ${filterSql(`purpose = 'REQUESTED'`)}`;
    return (await queryOne<{ lowest: number | null }>(sql, text, [chainId])).lowest;
  }

  /** What the runs of addresses and accounts have left for each of the chain's active addresses, or are yet to start on. */
  leftByAddress(sql: Sql, chain: Chain): Promise<AddressBlocks[]> {
    const unfinished = `SELECT * FROM sync_runs WHERE finished_at IS NULL AND automatic = false
      AND next_attempt_at IS NOT NULL ORDER BY next_attempt_at`;
    const started = `SELECT address_id, next_block, row.to_block
      FROM (SELECT $1::text AS id) chain, unnest('{PENDING,WAITING}'::text[]) wanted,
        LATERAL (${allRowsSql(onChainSql('*', 'status = wanted', 'run.id'))}) row
      WHERE (SELECT active FROM ${ADDRESSES_VIEW} a WHERE id = address_id)`;
    const requested = (column: string, type: TargetType): string =>
      `SELECT id, least(requested_from, CASE WHEN requested_own THEN from_block END), $2::bigint
       FROM (${allRowsSql(`SELECT * FROM ${ADDRESSES_VIEW} a WHERE ${column} = CASE
         WHEN target_type = '${type}' AND (requested_own OR requested_from IS NOT NULL) THEN target_id::uuid END`)}) a
       WHERE ${filterSql('chain_id = $1 AND active')}`;
    // One statement, since a run that starts turns its request into rows.
    return sql.query(
      `SELECT address_id AS "addressId", next_block AS "fromBlock", owed.to_block AS "toBlock"
       FROM (${allRowsSql(unfinished)}) run,
         LATERAL (${started} UNION ALL ${requested('id', 'ADDRESS')} UNION ALL ${requested('account_id', 'ACCOUNT')}) owed
       WHERE purpose = 'REQUESTED' AND next_block <= owed.to_block`,
      [chain.id, chain.confirmedHeight],
    );
  }
}
