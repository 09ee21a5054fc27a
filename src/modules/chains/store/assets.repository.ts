import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Asset, AssetConfig } from '../../../domain';
import type { Sql, Transaction } from '../../../platform/database';
import { AssetEntity } from './asset.entity';

@Injectable()
export class AssetsRepository {
  async ofChain(sql: Sql, chainId: string): Promise<Asset[]> {
    const rows = await sql.orm((orm) => orm.find(AssetEntity, { where: { chainId }, order: { id: 'ASC' } }));
    return rows.map(({ id, symbol, contract, native, decimals, enabled }) => ({
      id,
      symbol,
      contract,
      native,
      decimals,
      enabled,
    }));
  }

  findByIds(sql: Sql, ids: number[]): Promise<AssetEntity[]> {
    return sql.orm((orm) => orm.findBy(AssetEntity, { id: In(ids) }));
  }

  async insert(tx: Transaction, chainId: string, asset: AssetConfig): Promise<void> {
    await tx.orm((orm) => orm.insert(AssetEntity, { ...asset, chainId }));
  }

  async update(tx: Transaction, { id, ...asset }: Asset): Promise<void> {
    await tx.orm((orm) => orm.update(AssetEntity, { id }, asset));
  }
}
