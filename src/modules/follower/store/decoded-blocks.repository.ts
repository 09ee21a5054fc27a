import { Injectable } from '@nestjs/common';
import { Between, LessThanOrEqual, MoreThan } from 'typeorm';
import type { BlockRange } from '../../../domain';
import { batchOf, type Sql } from '../../../platform/database';
import { DecodedBlockEntity } from './decoded-block.entity';

type Scope = Pick<DecodedBlockEntity, 'chainId' | 'assetIds'>;
type Row = Omit<DecodedBlockEntity, keyof Scope>;

@Injectable()
export class DecodedBlocksRepository {
  async add(sql: Sql, { chainId, assetIds }: Scope, rows: Row[]): Promise<void> {
    const { select, parameters } = batchOf(
      rows,
      {
        height: ['bigint', (row) => row.height],
        hash: ['text', (row) => row.hash],
        parent_hash: ['text', (row) => row.parentHash],
        time_ms: ['bigint', (row) => row.timeMs],
        entries: ['text', (row) => row.entries],
        notes: ['text', (row) => row.notes],
        read_by: ['integer', (row) => row.readBy],
      },
      [chainId, assetIds],
    );
    await sql.query(
      `INSERT INTO decoded_blocks (chain_id, asset_ids, height, hash, parent_hash, time_ms, entries, notes, read_by)
       SELECT $1, $2, height, hash, parent_hash, time_ms, entries, notes, read_by
       FROM (${select}) batch ON CONFLICT DO NOTHING`,
      parameters,
    );
  }

  within(sql: Sql, scope: Scope, { fromBlock, toBlock }: BlockRange): Promise<Row[]> {
    return sql.orm((orm) =>
      orm.findBy(DecodedBlockEntity, { ...scope, height: Between(fromBlock, toBlock) }),
    );
  }

  async nextHeight(sql: Sql, scope: Scope, above: number): Promise<number | null> {
    const row = await sql.orm((orm) =>
      orm.findOne(DecodedBlockEntity, {
        select: { height: true },
        where: { ...scope, height: MoreThan(above) },
        order: { height: 'ASC' },
      }),
    );
    return row?.height ?? null;
  }

  async forgetUpTo(sql: Sql, chainId: string, height: number): Promise<void> {
    await sql.orm((orm) => orm.delete(DecodedBlockEntity, { chainId, height: LessThanOrEqual(height) }));
  }
}
