import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../../../domain';
import type { Sql, Transaction } from '../../../platform/database';
import { PendingRewindEntity } from './pending-rewind.entity';

export type PendingRewind = Omit<PendingRewindEntity, 'awaitsChain'>;

@Injectable()
export class PendingRewindsRepository {
  async add(tx: Transaction, rewind: Omit<PendingRewind, 'id'>): Promise<void> {
    await tx.orm((orm) => orm.insert(PendingRewindEntity, rewind));
  }

  oldest(sql: Sql, chainId: string): Promise<PendingRewind | null> {
    return sql.orm((orm) =>
      orm.findOne(PendingRewindEntity, { where: { chainId, awaitsChain: false }, order: { id: 'ASC' } }),
    );
  }

  /** Takes the place of an earlier resume that still waits. */
  async addResume(tx: Transaction, chainId: string, blocks: BlockRange): Promise<void> {
    await this.removeResume(tx, chainId);
    const resume = { chainId, ...blocks, awaitsChain: true, afterSeq: 0, throughSeq: 0 };
    await tx.orm((orm) => orm.insert(PendingRewindEntity, resume));
  }

  async resumedFrom(sql: Sql, chainId: string): Promise<number | undefined> {
    return (await sql.orm((orm) => orm.findOneBy(PendingRewindEntity, { chainId, awaitsChain: true })))
      ?.fromBlock;
  }

  async removeResume(tx: Transaction, chainId: string): Promise<void> {
    await tx.orm((orm) => orm.delete(PendingRewindEntity, { chainId, awaitsChain: true }));
  }

  async advance(tx: Transaction, id: number, afterSeq: number): Promise<void> {
    await tx.orm((orm) => orm.update(PendingRewindEntity, { id }, { afterSeq }));
  }

  async remove(tx: Transaction, id: number): Promise<void> {
    await tx.orm((orm) => orm.delete(PendingRewindEntity, { id }));
  }
}
