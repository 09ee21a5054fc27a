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
  /** For a request that works through any number of batches, and has no lock that deposits need. */
  restartTimeLimit(): void;
}

/** For a statement that always yields a row, such as an aggregate or a plain INSERT with RETURNING. */
export async function queryOne<Row>(sql: Sql, text: string, parameters?: unknown[]): Promise<Row> {
  const [row] = await sql.query<Row>(text, parameters);
  if (row === undefined) throw new Error('A statement that must yield a row yielded none.');
  return row;
}

/** Drops the conditions that are undefined, which TypeORM refuses in a `where`. */
export function givenOnly<Where extends object>(where: Where): Where {
  return Object.fromEntries(Object.entries(where).filter(([, value]) => value !== undefined)) as Where;
}

/** SQL for the database's time plus a parameter's milliseconds. */
export function msFromNow(parameter: string): string {
  return `now() + ${parameter}::float8 * interval '1 millisecond'`;
}

/** SQL for a time as milliseconds since 1970. */
export function epochMsSql(time: string): string {
  return `(extract(epoch FROM ${time}) * 1000)::float8`;
}

/** Collects the parameters of a statement that is put together from parts. */
export class Parameters {
  readonly values: unknown[] = [];

  /** Gives the value's placeholder. */
  readonly bind = (value: unknown): string => `$${this.values.push(value)}`;
}

/** SQL for all of the conditions that are given. */
export function allOf(...conditions: (string | false | undefined)[]): string {
  return conditions.filter(Boolean).join(' AND ') || 'true';
}
