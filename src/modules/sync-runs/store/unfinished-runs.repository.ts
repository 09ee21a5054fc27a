import { Injectable } from '@nestjs/common';
import { allRowsSql, filterSql, queryOne, type Sql } from '../../../platform/database';
import { onChainSql } from './run-addresses.repository';

/** The lowest block that the unfinished runs which somebody asked for may have left. Null if there is no such run. */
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

  /** The run of an account has no `from_block`, and may have too many addresses to ask each for its own. */
  async lowestOnChain(sql: Sql, chainId: string): Promise<number | null> {
    const unfinished = `SELECT * FROM sync_runs WHERE finished_at IS NULL AND automatic = false
      AND next_attempt_at IS NOT NULL ORDER BY next_attempt_at`;
    const hasAddress = (status: string): string =>
      `(${onChainSql('true', `status = '${status}'`, 'run.id')} LIMIT 1)`;
    const text = `SELECT min(CASE target_type WHEN 'CHAIN' THEN lower(blocks_left) ELSE coalesce(from_block, 0) END) AS lowest
      FROM (${allRowsSql(unfinished)}) run, (SELECT $1::text AS id) chain
      WHERE purpose = 'REQUESTED' AND (target_id = chain.id OR ${hasAddress('PENDING')} OR ${hasAddress('WAITING')})`;
    return (await queryOne<{ lowest: number | null }>(sql, text, [chainId])).lowest;
  }
}
