import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../../platform/database';
import { PendingRewindEntity } from './pending-rewind.entity';

export type PendingRewind = PendingRewindEntity;

@Injectable()
export class PendingRewindsRepository {
  async add(tx: Transaction, rewind: Omit<PendingRewindEntity, 'id'>): Promise<void> {
    await tx.orm((orm) => orm.insert(PendingRewindEntity, rewind));
  }

  oldest(sql: Sql, chainId: string): Promise<PendingRewindEntity | null> {
    return sql.orm((orm) => orm.findOne(PendingRewindEntity, { where: { chainId }, order: { id: 'ASC' } }));
  }

  async advance(tx: Transaction, id: number, afterSeq: number): Promise<void> {
    await tx.orm((orm) => orm.update(PendingRewindEntity, { id }, { afterSeq }));
  }

  async remove(tx: Transaction, id: number): Promise<void> {
    await tx.orm((orm) => orm.delete(PendingRewindEntity, { id }));
  }
}
