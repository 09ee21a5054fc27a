import type { EntityManager } from 'typeorm';

/** What a repository runs on: the pool, or one transaction. */
export interface Sql {
  /** Gives the rows of any statement, also of an UPDATE with RETURNING. */
  query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]>;
  /** Plain reads and writes through TypeORM entities. */
  orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T>;
}

export interface Transaction extends Sql {
  /** Runs after the transaction's other statements, just before COMMIT. */
  beforeCommit(step: () => Promise<void>): void;
  afterCommit(effect: () => void): void;
}

/** For a statement that always yields a row, such as an aggregate or a plain INSERT with RETURNING. */
export async function queryOne<Row>(sql: Sql, text: string, parameters?: unknown[]): Promise<Row> {
  const [row] = await sql.query<Row>(text, parameters);
  if (row === undefined) throw new Error('A statement that must yield a row yielded none.');
  return row;
}

/** Turns rows into one array a key, in the order of `keys`, as parameters for `unnest`. */
export function columnsOf<Row>(rows: readonly Row[], ...keys: (keyof Row)[]): unknown[][] {
  return keys.map((key) => rows.map((row) => row[key]));
}

/** SQL for the database's time plus a parameter's milliseconds. */
export function msFromNow(parameter: string): string {
  return `now() + ${parameter}::float8 * interval '1 millisecond'`;
}

const ADVISORY_LOCKS = { migrations: 1, configuration: 2, users: 3, runQueue: 4, watchCap: 5, outbox: 6 };
/** Keeps our locks apart from those of other programs in the same database. */
const LOCK_SPACE = 0x61_73_79_6e;

export function advisoryLockSql(name: keyof typeof ADVISORY_LOCKS): string {
  return `SELECT pg_advisory_xact_lock(${LOCK_SPACE}, ${ADVISORY_LOCKS[name]})`;
}
