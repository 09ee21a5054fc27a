import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import type { Sql, Transaction } from '../../platform/database';
import { Account } from './account.entity';

@Injectable()
export class AccountsRepository {
  create(sql: Sql, externalRef: string | null): Promise<Account> {
    return sql.orm((orm) => orm.save(orm.create(Account, { externalRef }), { transaction: false }));
  }

  find(sql: Sql, id: string): Promise<Account | null> {
    return sql.orm((orm) => orm.findOneBy(Account, { id }));
  }

  list(sql: Sql, externalRef: string | undefined, after: number, take: number): Promise<Account[]> {
    const where = { seq: MoreThan(after), ...(externalRef !== undefined && { externalRef }) };
    return sql.orm((orm) => orm.find(Account, { where, order: { seq: 'ASC' }, take }));
  }

  async existing(tx: Transaction, ids: string[]): Promise<Set<string>> {
    const rows =
      ids.length > 0
        ? await tx.query<{ id: string }>('SELECT id FROM accounts WHERE id = ANY($1)', [ids])
        : [];
    return new Set(rows.map(({ id }) => id));
  }

  /** The ids of the accounts with these references, created where there are none. */
  async ensure(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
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
