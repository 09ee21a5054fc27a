import { Injectable } from '@nestjs/common';
import type { BlockRange, Chain } from '../../../domain';
import {
  firstRowsSql,
  queryOne,
  type Sql,
  STARTS_IN_REPLACED_SQL,
  type Transaction,
} from '../../../platform/database';
import { LowestFromBlockEntity } from './lowest-from-block.entity';

/** The index of a chain's addresses serves only statements that compare `seq`. */
const OF_CHAIN = 'chain_id = $1 AND seq > 0';

/** The `fromBlock`s of a chain's addresses, taken together. Writes need the chain's lock. */
@Injectable()
export class AddressStartsRepository {
  async noteFromBlock(tx: Transaction, chainId: string, fromBlock: number): Promise<void> {
    await tx.query(
      `INSERT INTO lowest_from_blocks AS old VALUES ($1, $2)
       ON CONFLICT (chain_id) DO UPDATE SET from_block = $2 WHERE old.from_block > $2`,
      [chainId, fromBlock],
    );
  }

  async lowestFromBlock(sql: Sql, chainId: string): Promise<number | null> {
    return (await sql.orm((orm) => orm.findOneBy(LowestFromBlockEntity, { chainId })))?.fromBlock ?? null;
  }

  async anyStartsIn(sql: Sql, chainId: string, { fromBlock, toBlock }: BlockRange): Promise<boolean> {
    const starting = await sql.query(
      `SELECT FROM addresses WHERE ${OF_CHAIN} AND (from_block BETWEEN $2 AND $3
         OR EXISTS (SELECT FROM jsonb_each_text(asset_from_blocks) WHERE value::bigint BETWEEN $2 AND $3)) LIMIT 1`,
      [chainId, fromBlock, toBlock],
    );
    return starting.length > 0;
  }

  /** Zero if the chain has no address. */
  async newestSeq(sql: Sql, chainId: string): Promise<number> {
    const newest = `SELECT seq FROM addresses WHERE ${OF_CHAIN} ORDER BY seq DESC`;
    return (await sql.query<{ seq: number }>(firstRowsSql(newest, 1), [chainId]))[0]?.seq ?? 0;
  }

  async existsOnChain(sql: Sql, chainId: string): Promise<boolean> {
    return (await this.newestSeq(sql, chainId)) > 0;
  }

  /** Looks at up to `limit` addresses in the order of registration. Gives the last one's place, or null if none is left. */
  async lowerFromBlocks(
    tx: Transaction,
    chainId: string,
    replaced: BlockRange,
    { afterSeq, throughSeq }: { afterSeq: number; throughSeq: number },
    limit: number,
  ): Promise<number | null> {
    const assetStarts =
      'FROM (SELECT key, value::bigint AS from_block FROM jsonb_each_text(asset_from_blocks)) added';
    const next = 'SELECT id, seq FROM addresses WHERE chain_id = $1 AND seq > $4 AND seq <= $5 ORDER BY seq';
    const lowered = `CASE WHEN ${STARTS_IN_REPLACED_SQL} THEN $2 ELSE from_block END`;
    const { lastSeq } = await queryOne<{ lastSeq: number | null }>(
      tx,
      `WITH batch AS (${firstRowsSql(next, '$6')}),
       changed AS (
         UPDATE addresses SET from_block = ${lowered}, disabled_from = CASE WHEN disabled_from > $2 THEN $2 ELSE disabled_from END,
           asset_from_blocks = (SELECT jsonb_object_agg(key, ${lowered}) ${assetStarts})
         WHERE id = ANY(ARRAY(SELECT id FROM batch))
           AND (${STARTS_IN_REPLACED_SQL} OR disabled_from > $2 OR EXISTS (SELECT ${assetStarts} WHERE ${STARTS_IN_REPLACED_SQL}))
       ), lowest AS (UPDATE lowest_from_blocks SET from_block = ${lowered} WHERE chain_id = $1)
       SELECT CASE WHEN count(*) = $6 THEN max(seq) END AS "lastSeq" FROM batch`,
      [chainId, replaced.fromBlock, replaced.toBlock, afterSeq, throughSeq, limit],
    );
    return lastSeq;
  }

  async noteAssetCatchUp(tx: Transaction, { id, revision }: Chain, fromBlock: number): Promise<void> {
    await tx.query('INSERT INTO asset_catch_ups VALUES ($1, $2, $3) ON CONFLICT DO NOTHING', [
      id,
      revision,
      fromBlock,
    ]);
  }

  async lowestAssetCatchUp(sql: Sql, chainId: string, sinceRevision: number): Promise<number | null> {
    const text =
      'SELECT min(from_block) AS lowest FROM asset_catch_ups WHERE chain_id = $1 AND revision >= $2';
    return (await queryOne<{ lowest: number | null }>(sql, text, [chainId, sinceRevision])).lowest;
  }
}
