import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { BlockRange } from '../../../domain';
import { type Sql, STARTS_IN_REPLACED_SQL, type Transaction } from '../../../platform/database';
import { AssetEntity } from './asset.entity';

@Injectable()
export class AssetsRepository {
  ofChain(sql: Sql, chainId: string): Promise<AssetEntity[]> {
    return sql.orm((orm) => orm.find(AssetEntity, { where: { chainId }, order: { id: 'ASC' } }));
  }

  findByIds(sql: Sql, ids: number[]): Promise<AssetEntity[]> {
    return sql.orm((orm) => orm.findBy(AssetEntity, { id: In(ids) }));
  }

  save(tx: Transaction, asset: Omit<AssetEntity, 'id'> & { id?: number }): Promise<AssetEntity> {
    return tx.orm((orm) => orm.save(orm.create(AssetEntity, asset), { transaction: false }));
  }

  /** Makes disabled assets catch up from this block, or from their own `fromBlock` if that is later. */
  async lowerDisabledFrom(tx: Transaction, chainId: string, height: number): Promise<void> {
    await tx.query(
      `UPDATE assets SET disabled_from = greatest(from_block, $2) WHERE chain_id = $1 AND disabled_from > greatest(from_block, $2)`,
      [chainId, height],
    );
  }

  async lowerFromBlocks(tx: Transaction, chainId: string, replaced: BlockRange): Promise<void> {
    const parameters = [chainId, replaced.fromBlock, replaced.toBlock];
    await tx.query(
      `UPDATE assets SET from_block_before_reorg = from_block
       WHERE chain_id = $1 AND from_block_before_reorg IS NULL AND ${STARTS_IN_REPLACED_SQL}`,
      parameters,
    );
    await tx.query(
      `UPDATE assets SET from_block = CASE WHEN ${STARTS_IN_REPLACED_SQL} THEN $2 ELSE from_block END,
         disabled_from = CASE WHEN disabled_from > $2 THEN $2 ELSE disabled_from END
       WHERE chain_id = $1`,
      parameters,
    );
  }
}
