import { Injectable } from '@nestjs/common';
import { In, MoreThan } from 'typeorm';
import { type AccountRole, orderedId } from '../../../domain';
import {
  batchOf,
  forEachSql,
  givenOnly,
  queryOne,
  spellingsInAnyCase,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { AccountEntity } from './account.entity';

/** Keeps an erasure or a new name out until the transaction ends. An address's foreign key takes the same lock. */
const SHARED_LOCK = 'FOR KEY SHARE';

@Injectable()
export class AccountsRepository {
  create(sql: Sql, externalRef: string | null): Promise<AccountEntity> {
    return sql.orm((orm) =>
      orm.save(orm.create(AccountEntity, { externalRef, erasedAt: null }), { transaction: false }),
    );
  }

  find(sql: Sql, id: string): Promise<AccountEntity | null> {
    return sql.orm((orm) => orm.findOneBy(AccountEntity, { id }));
  }

  list(sql: Sql, externalRefs: string[] | undefined, after: number, take: number): Promise<AccountEntity[]> {
    const where = givenOnly({ seq: MoreThan(after), externalRef: externalRefs && In(externalRefs) });
    return sql.orm((orm) => orm.find(AccountEntity, { where, order: { seq: 'ASC' }, take }));
  }

  refsInAnyCase(sql: Sql, externalRef: string): Promise<string[]> {
    return spellingsInAnyCase(sql, 'accounts', 'external_ref', externalRef);
  }

  async lock(tx: Transaction, id: string): Promise<AccountEntity | null> {
    await tx.query('SELECT FROM accounts WHERE id = $1 FOR UPDATE', [id]);
    return this.find(tx, id);
  }

  async rename(tx: Transaction, id: string, externalRef: string | null): Promise<void> {
    await tx.orm((orm) => orm.update(AccountEntity, { id }, { externalRef }));
  }

  async findErased(tx: Transaction, ids: string[], locks: boolean): Promise<Map<string, boolean>> {
    if (ids.length === 0) return new Map();
    const rows = await tx.query<{ id: string; isErased: boolean }>(
      `SELECT id, erased_at IS NOT NULL AS "isErased" FROM accounts WHERE id = ANY($1) ${locks ? SHARED_LOCK : ''}`,
      [ids],
    );
    return new Map(rows.map(({ id, isErased }) => [id, isErased]));
  }

  async rolesOtherThanCustomer(sql: Sql, ids: string[]): Promise<Map<string, AccountRole>> {
    if (ids.length === 0) return new Map();
    const rows = await sql.query<{ id: string; role: AccountRole }>(
      forEachSql(
        'unnest($1::uuid[]) wanted',
        `SELECT id, role FROM accounts WHERE id = wanted AND role <> 'CUSTOMER'`,
      ),
      [ids],
    );
    return new Map(rows.map(({ id, role }) => [id, role]));
  }

  async findByRefs(tx: Transaction, externalRefs: string[], locks: boolean): Promise<Map<string, string>> {
    if (externalRefs.length === 0) return new Map();
    const { select, parameters } = batchOf(externalRefs, { ref: ['text', (ref) => ref] });
    const rows = await tx.query<{ id: string; ref: string }>(
      forEachSql(
        `(${select}) wanted`,
        `SELECT id, ref FROM accounts WHERE external_ref = ref ${locks ? SHARED_LOCK : ''}`,
      ),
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
    return created === offered.length ? new Map(offered) : this.findByRefs(tx, externalRefs, true);
  }
}
