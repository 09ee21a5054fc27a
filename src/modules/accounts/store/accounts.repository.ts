import { Injectable } from '@nestjs/common';
import type { AccountRole } from '../../../domain';
import {
  allOf,
  batchOf,
  filterSql,
  firstRowsSql,
  forEachSql,
  pageSql,
  Parameters,
  queryOne,
  spellingsInAnyCase,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { AccountState, NewAccount } from '../account';
import { AccountEntity } from './account.entity';

/** Keeps an erasure, a new name or a new role out until the transaction ends. An address's foreign key takes the same lock. */
const SHARED_LOCK = 'FOR KEY SHARE';
const STATE = 'id, role, erased_at IS NOT NULL AS "isErased"';

interface AccountCriteria {
  externalRefs?: string[];
  role?: AccountRole;
}

export type ListedAccount = Omit<AccountEntity, 'erasingAfterSeq'>;

const MANY_IDS = 200;

@Injectable()
export class AccountsRepository {
  async create(tx: Transaction, account: NewAccount): Promise<void> {
    await tx.orm((orm) => orm.insert(AccountEntity, account));
  }

  find(sql: Sql, id: string): Promise<AccountEntity | null> {
    return sql.orm((orm) => orm.findOneBy(AccountEntity, { id }));
  }

  list(
    sql: Sql,
    { externalRefs, role }: AccountCriteria,
    afterSeq: number,
    limit: number,
  ): Promise<ListedAccount[]> {
    const { bind, values } = new Parameters();
    const select =
      'SELECT id, seq, external_ref AS "externalRef", role, erased_at AS "erasedAt", created_at AS "createdAt" FROM accounts';
    const after = `seq > ${bind(afterSeq)}`;
    const hasRole = (): string | undefined => role && `role = ${bind(role)}`;
    if (externalRefs) {
      const named = forEachSql(
        `unnest(${bind(externalRefs)}::text[]) wanted`,
        `${select} WHERE external_ref = wanted AND ${filterSql(allOf(after, hasRole()))}`,
      );
      return sql.query(`${named} ORDER BY seq LIMIT ${bind(limit)}`, values);
    }
    // Customers are nearly all accounts, so their role has no index.
    const isOwn = role !== undefined && role !== 'CUSTOMER';
    const where = allOf(after, isOwn ? `role <> 'CUSTOMER'` : filterSql(allOf(hasRole())));
    const keys = { role: isOwn ? role : undefined };
    return sql.query(pageSql({ select, keys, where, order: ['seq'], direction: 'ASC', limit }, bind), values);
  }

  refsInAnyCase(sql: Sql, externalRef: string): Promise<string[]> {
    return spellingsInAnyCase(sql, 'accounts', 'external_ref', externalRef);
  }

  async lock(tx: Transaction, id: string): Promise<AccountEntity | null> {
    await tx.query('SELECT FROM accounts WHERE id = $1 FOR UPDATE', [id]);
    return this.find(tx, id);
  }

  async update(tx: Transaction, id: string, fields: Omit<NewAccount, 'id'>): Promise<void> {
    await tx.orm((orm) => orm.update(AccountEntity, { id }, fields));
  }

  async findByIds(tx: Transaction, ids: string[], locks: boolean): Promise<Map<string, AccountState>> {
    if (ids.length === 0) return new Map();
    const rows = await tx.query<AccountState>(
      forEachSql(
        'unnest($1::uuid[]) wanted',
        `SELECT ${STATE} FROM accounts WHERE id = wanted ${locks ? SHARED_LOCK : ''}`,
      ),
      [ids],
    );
    return new Map(rows.map((account) => [account.id, account]));
  }

  /** May name other accounts too: for a rescan's thousands of ids, it is cheaper to read all of the few that are our own. */
  async rolesOtherThanCustomer(sql: Sql, ids: string[]): Promise<Map<string, AccountRole>> {
    if (ids.length === 0) return new Map();
    const own = `SELECT id, role FROM accounts WHERE role <> 'CUSTOMER'`;
    type Row = Pick<AccountEntity, 'id' | 'role'>;
    const all =
      ids.length > MANY_IDS
        ? await sql.query<Row>(firstRowsSql(`${own} AND id IS NOT NULL ORDER BY id`, MANY_IDS))
        : undefined;
    const rows =
      all && all.length < MANY_IDS
        ? all
        : await sql.query<Row>(forEachSql('unnest($1::uuid[]) wanted', `${own} AND id = wanted`), [
            [...new Set(ids)],
          ]);
    return new Map(rows.map(({ id, role }) => [id, role]));
  }

  async findByRefs(
    tx: Transaction,
    externalRefs: string[],
    locks: boolean,
  ): Promise<Map<string, AccountState>> {
    if (externalRefs.length === 0) return new Map();
    const { select, parameters } = batchOf(externalRefs, { ref: ['text', (ref) => ref] });
    const rows = await tx.query<AccountState & { ref: string }>(
      forEachSql(
        `(${select}) wanted`,
        `SELECT ${STATE}, ref FROM accounts WHERE external_ref = ref ${locks ? SHARED_LOCK : ''}`,
      ),
      parameters,
    );
    return new Map(rows.map((account) => [account.ref, account]));
  }

  /** Creates the accounts whose reference is free, and counts them. */
  async createMissing(tx: Transaction, accounts: NewAccount[]): Promise<number> {
    if (accounts.length === 0) return 0;
    const { select, parameters } = batchOf(accounts, {
      ref: ['text', (each) => each.externalRef],
      id: ['uuid', (each) => each.id],
      role: ['text', (each) => each.role],
    });
    // Sorted, so that two requests that share references cannot deadlock.
    const { created } = await queryOne<{ created: number }>(
      tx,
      `WITH created AS (
         INSERT INTO accounts (external_ref, id, role) SELECT ref, id, role FROM (${select}) batch ORDER BY ref COLLATE "C"
         ON CONFLICT (external_ref) DO NOTHING RETURNING 1
       ) SELECT count(*) AS created FROM created`,
      parameters,
    );
    return created;
  }
}
