import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { givenOnly, type Sql, type Transaction } from '../../../platform/database';
import { AccountEntity } from './account.entity';

@Injectable()
export class AccountsRepository {
  create(sql: Sql, externalRef: string | null): Promise<AccountEntity> {
    return sql.orm((orm) => orm.save(orm.create(AccountEntity, { externalRef }), { transaction: false }));
  }

  find(sql: Sql, id: string): Promise<AccountEntity | null> {
    return sql.orm((orm) => orm.findOneBy(AccountEntity, { id }));
  }

  list(sql: Sql, externalRef: string | undefined, after: number, take: number): Promise<AccountEntity[]> {
    const where = givenOnly({ seq: MoreThan(after), externalRef });
    return sql.orm((orm) => orm.find(AccountEntity, { where, order: { seq: 'ASC' }, take }));
  }

  async findIds(tx: Transaction, ids: string[]): Promise<Set<string>> {
    const rows =
      ids.length > 0
        ? await tx.query<{ id: string }>('SELECT id FROM accounts WHERE id = ANY($1)', [ids])
        : [];
    return new Set(rows.map(({ id }) => id));
  }

  async findOrCreate(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    const ids = new Map<string, string>();
    const collect = async (text: string): Promise<void> => {
      // Sorted, so that two requests that share references cannot deadlock.
      const missing = externalRefs.filter((ref) => !ids.has(ref)).sort();
      const rows = missing.length > 0 ? await tx.query<{ id: string; ref: string }>(text, [missing]) : [];
      for (const { id, ref } of rows) ids.set(ref, id);
    };
    await collect(
      `INSERT INTO accounts (external_ref) SELECT unnest($1::text[])
       ON CONFLICT (external_ref) DO NOTHING RETURNING id, external_ref AS ref`,
    );
    await collect('SELECT id, external_ref AS ref FROM accounts WHERE external_ref = ANY($1)');
    return ids;
  }
}
