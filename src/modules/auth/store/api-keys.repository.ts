import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import type { Sql, Transaction } from '../../../platform/database';
import { ApiKeyEntity } from './api-key.entity';

@Injectable()
export class ApiKeysRepository {
  create(tx: Transaction, key: Omit<ApiKeyEntity, 'id' | 'seq' | 'createdAt'>): Promise<ApiKeyEntity> {
    return tx.orm((orm) => orm.save(orm.create(ApiKeyEntity, key), { transaction: false }));
  }

  find(sql: Sql, where: { id: string } | { digest: string }): Promise<ApiKeyEntity | null> {
    return sql.orm((orm) => orm.findOneBy(ApiKeyEntity, where));
  }

  list(sql: Sql, afterSeq: number, take: number): Promise<ApiKeyEntity[]> {
    return sql.orm((orm) =>
      orm.find(ApiKeyEntity, { where: { seq: MoreThan(afterSeq) }, order: { seq: 'ASC' }, take }),
    );
  }

  async markUsed(sql: Sql, id: string): Promise<void> {
    await sql.query(
      'UPDATE api_keys SET last_used_at = now() WHERE id = (SELECT id FROM api_keys WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED)',
      [id],
    );
  }

  async remove(tx: Transaction, id: string): Promise<boolean> {
    return Boolean((await tx.orm((orm) => orm.delete(ApiKeyEntity, { id }))).affected);
  }
}
