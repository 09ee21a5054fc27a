import { Injectable } from '@nestjs/common';
import { IsNull, LessThan, MoreThan, MoreThanOrEqual, Not } from 'typeorm';
import type { CanonicalBlock } from '../../../domain';
import { batchOf, type Sql, type Transaction } from '../../../platform/database';
import { ChainBlockEntity } from './chain-block.entity';

@Injectable()
export class ChainBlocksRepository {
  /** Adds hashes, and drops those below the highest one at or under `floor`. */
  async keep(tx: Transaction, chainId: string, blocks: CanonicalBlock[], floor: number): Promise<void> {
    if (blocks.length === 0) return;
    const { select, parameters } = batchOf(
      blocks,
      { height: ['bigint', (block) => block.height], hash: ['text', (block) => block.hash] },
      [chainId, floor],
    );
    await tx.query(
      `WITH dropped AS (
         DELETE FROM chain_blocks WHERE chain_id = $1
           AND height < (SELECT max(height) FROM chain_blocks WHERE chain_id = $1 AND height <= $2)
       )
       INSERT INTO chain_blocks SELECT $1, height, hash FROM (${select}) batch ON CONFLICT DO NOTHING`,
      parameters,
    );
  }

  async noteReader(tx: Transaction, chainId: string, height: number, readBy: number): Promise<void> {
    await tx.orm((orm) => orm.update(ChainBlockEntity, { chainId, height }, { readBy }));
  }

  /** The last blocks of the pages that were read at the head, from this height on, lowest first. */
  pageEnds(sql: Sql, chainId: string, height: number, take: number): Promise<ChainBlockEntity[]> {
    const where = { chainId, height: MoreThanOrEqual(height), readBy: Not(IsNull()) };
    return sql.orm((orm) => orm.find(ChainBlockEntity, { where, order: { height: 'ASC' }, take }));
  }

  below(sql: Sql, chainId: string, height: number, take: number): Promise<CanonicalBlock[]> {
    return sql.orm((orm) =>
      orm.find(ChainBlockEntity, {
        where: { chainId, height: LessThan(height) },
        order: { height: 'DESC' },
        take,
      }),
    );
  }

  /** Like `below`, without the heights that had no block. */
  hashesBelow(sql: Sql, chainId: string, height: number, take: number): Promise<CanonicalBlock[]> {
    const where = { chainId, height: LessThan(height), hash: Not(IsNull()) };
    return sql.orm((orm) => orm.find(ChainBlockEntity, { where, order: { height: 'DESC' }, take }));
  }

  async forgetAbove(tx: Transaction, chainId: string, height: number): Promise<void> {
    await tx.orm((orm) => orm.delete(ChainBlockEntity, { chainId, height: MoreThan(height) }));
  }
}
