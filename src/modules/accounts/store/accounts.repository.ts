import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { orderedId } from '../../../domain';
import { batchOf, givenOnly, queryOne, type Sql, type Transaction } from '../../../platform/database';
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

  /** The LIMIT makes each an index look-up. For thousands, the planner would otherwise read the whole table. */
  async findByRefs(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    if (externalRefs.length === 0) return new Map();
    const { select, parameters } = batchOf(externalRefs, { ref: ['text', (ref) => ref] });
    const rows = await tx.query<{ id: string; ref: string }>(
      `SELECT id, ref FROM (${select}) wanted, LATERAL (SELECT id FROM accounts WHERE external_ref = ref LIMIT 1) found`,
      parameters,
    );
    return new Map(rows.map(({ id, ref }) => [ref, id]));
  }

  async findOrCreate(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    if (externalRefs.length === 0) return new Map();
    const offered = externalRefs.map((ref): [ref: string, id: string] => [ref, orderedId()]);
    const { select, parameters } = batchOf(offered, {
      ref: ['text', ([ref]) => ref],
      id: ['uuid', ([, id]) => id],
    });
    // Sorted, so that two requests that share references cannot deadlock.
    const { created } = await queryOne<{ created: number }>(
      tx,
      `WITH created AS (
         INSERT INTO accounts (external_ref, id) SELECT ref, id FROM (${select}) batch ORDER BY ref COLLATE "C"
         ON CONFLICT (external_ref) DO NOTHING RETURNING 1
       ) SELECT count(*) AS created FROM created`,
      parameters,
    );
    return created === offered.length ? new Map(offered) : this.findByRefs(tx, externalRefs);
  }
}
