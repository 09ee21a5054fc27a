import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../../../domain';
import { blockRangesSql, blockSpanSql, type Sql, type Transaction } from '../../../platform/database';
import { NOT_PARKED } from './unread-blocks.repository';

const SPAN = blockSpanSql('$2', '$3');

@Injectable()
export class DismissedBlocksRepository {
  /** Adds those blocks of the range that are unread now. */
  async addUnread(tx: Transaction, chainId: string, { fromBlock, toBlock }: BlockRange): Promise<void> {
    await tx.query(
      `INSERT INTO dismissed_blocks AS old (chain_id, blocks)
       SELECT chain_id, range_agg(part) FROM unread_blocks, unnest(blocks * ${SPAN}) part
       WHERE chain_id = $1 AND ${NOT_PARKED} GROUP BY 1
       ON CONFLICT (chain_id) DO UPDATE SET blocks = old.blocks + excluded.blocks`,
      [chainId, fromBlock, toBlock],
    );
  }

  async within(sql: Sql, chainId: string, { fromBlock, toBlock }: BlockRange): Promise<BlockRange[]> {
    const [row] = await sql.query<{ ranges: BlockRange[] }>(
      `SELECT ${blockRangesSql(`blocks * ${SPAN}`)} AS ranges FROM dismissed_blocks WHERE chain_id = $1`,
      [chainId, fromBlock, toBlock],
    );
    return row?.ranges ?? [];
  }
}
