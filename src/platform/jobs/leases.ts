import { Injectable } from '@nestjs/common';
import { Config } from '../config';
import { Database, msFromNow, Parameters, type Sql, type Transaction } from '../database';
import { SharedLook } from './shared-look';
import { withChildAbort } from './signals';

export const IS_UNLEASED_SQL = '(lease_until IS NULL OR lease_until < now())';

/** The right to write for some rows of a table that has `id`, `lease_epoch` and `lease_until`. */
export interface Lease {
  table: string;
  ids: string[];
  epoch: number;
}

interface ClaimQuery {
  table: string;
  /** The SQL condition for rows that are due. Its parameters start at $1. */
  where: string;
  parameters?: unknown[];
  orderBy: string;
  limit: number;
  /** Further assignments to make in the claiming statement. */
  set?: string;
  returning?: string;
}

export interface Claimed<Row> {
  row: Row;
  lease: Lease;
}

/** The lease ended and another replica took the work, or the work was cancelled. Nothing may be written for it. */
export class LeaseLostError extends Error {
  override readonly name = 'LeaseLostError';
}

/** The one way that replicas share background work. All times come from the database's clock. */
@Injectable()
export class Leases {
  private readonly leaseMs: number;

  constructor(
    private readonly db: Database,
    private readonly look: SharedLook,
    config: Config,
  ) {
    this.leaseMs = config.worker.leaseMs;
  }

  /** Leases rows that are due and free. All rows of one call get the same, new epoch. */
  async claim<Row extends { id: string }>(query: ClaimQuery): Promise<Claimed<Row>[]> {
    const { table, where, parameters = [], orderBy, limit, set, returning = 'id' } = query;
    const due = `FROM ${table} WHERE (${where}) AND ${IS_UNLEASED_SQL} ORDER BY ${orderBy}`;
    if (await this.look.rulesOut(`SELECT id ${due} LIMIT 1`, parameters)) return [];
    const rows = await this.db.query<Row & { leaseEpoch: number }>(
      `WITH due AS MATERIALIZED (SELECT id AS due_id ${due} LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)
       UPDATE ${table} SET lease_epoch = (SELECT nextval('lease_epochs')),
         lease_until = ${msFromNow(String(this.leaseMs))} ${set ? `, ${set}` : ''}
       FROM due WHERE id = due_id RETURNING ${returning}, lease_epoch AS "leaseEpoch"`,
      parameters,
    );
    return rows.map((row) => ({ row, lease: { table, ids: [row.id], epoch: row.leaseEpoch } }));
  }

  /** Renews the lease, and gives the ids that it still covers. In a transaction it also locks their rows. */
  async renew(sql: Sql, lease: Lease): Promise<string[]> {
    const parameters = new Parameters();
    const text = `${this.renewSql(parameters, lease)} RETURNING id`;
    return (await sql.query<{ id: string }>(text, parameters.values)).map(({ id }) => id);
  }

  /** An UPDATE that changes a row only while the lease is ours. A single statement is fenced by writing only if it did. */
  renewSql({ bind }: Parameters, { table, ids, epoch }: Lease): string {
    return `UPDATE ${table} SET lease_until = ${msFromNow(bind(this.leaseMs))}
      WHERE id = ANY(${bind(ids)}) AND lease_epoch = ${bind(epoch)}`;
  }

  /** Throws unless the lease is still ours. Call it before a transaction's first write: it then stays ours until the commit. */
  async fence(tx: Transaction, lease: Lease): Promise<void> {
    if ((await this.renew(tx, lease)).length === 0)
      throw new LeaseLostError(`A lease on ${lease.table} is lost.`);
  }

  /** Runs `work` in a transaction that is fenced by the lease. */
  commit<T>(lease: Lease, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.db.transaction(async (tx) => {
      await this.fence(tx, lease);
      return work(tx);
    });
  }

  async release(sql: Sql, { table, ids, epoch }: Lease): Promise<void> {
    await sql.query(
      `UPDATE ${table} SET lease_epoch = NULL, lease_until = NULL WHERE id = ANY($1) AND lease_epoch = $2`,
      [ids, epoch],
    );
  }

  /**
   * Keeps the lease alive while `work` runs, and then releases it. The signal that `work` gets also aborts when the
   * lease is lost. A job that stores its result in the commit that releases the lease passes that commit as `release`.
   * If `work` throws, the lease is released with nothing stored.
   */
  async withLease<T>(
    lease: Lease,
    aborted: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
    release: (result: T) => Promise<void> | void = () => this.release(this.db, lease),
  ): Promise<T> {
    const result = await this.keepAlive(lease, aborted, work).catch(async (error: unknown) => {
      await this.release(this.db, lease);
      throw error;
    });
    await release(result);
    return result;
  }

  private keepAlive<T>(
    lease: Lease,
    aborted: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    return withChildAbort(aborted, async (controller) => {
      const renew = async (): Promise<void> => {
        // If the renewal itself fails, carry on: the lease may still be ours, and `fence` checks before every write.
        const renewed = await this.renew(this.db, lease).catch(() => lease.ids);
        if (renewed.length === 0) controller.abort(new LeaseLostError(`A lease on ${lease.table} is lost.`));
        else if (!controller.signal.aborted) timer.refresh();
      };
      const timer = setTimeout(() => void renew(), this.leaseMs / 3);
      try {
        return await work(controller.signal);
      } finally {
        clearTimeout(timer);
      }
    });
  }
}
