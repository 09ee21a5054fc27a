import { Injectable } from '@nestjs/common';
import { allRowsSql, filterSql, queryOne, type Sql } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import type { AddressBlocks } from '../../chains';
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

  /** What the runs of addresses and accounts have left for each of the chain's active addresses. */
  leftByAddress(sql: Sql, chainId: string): Promise<AddressBlocks[]> {
    const unfinished = `SELECT * FROM sync_runs WHERE finished_at IS NULL AND automatic = false
      AND next_attempt_at IS NOT NULL ORDER BY next_attempt_at`;
    return sql.query(
      `SELECT address_id AS "addressId", next_block AS "fromBlock", row.to_block AS "toBlock"
       FROM (${allRowsSql(unfinished)}) run, (SELECT $1::text AS id) chain, unnest('{PENDING,WAITING}'::text[]) wanted,
         LATERAL (${allRowsSql(onChainSql('*', 'status = wanted', 'run.id'))}) row
       WHERE purpose = 'REQUESTED' AND next_block <= row.to_block
         AND (SELECT active FROM ${ADDRESSES_VIEW} a WHERE id = address_id)`,
      [chainId],
    );
  }
}
