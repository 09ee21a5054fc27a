import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import {
  filterSql,
  msFromNow,
  pageSql,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Claimed, type Lease, Leases } from '../../../platform/jobs';
import type { ReconciliationState, Trigger } from '../reconciliation';
import { ReconciliationEntity } from './reconciliation.entity';

export const IS_COMPLETED = `status IN ('MATCHED', 'DIFFERS')`;

/** SQL for a value of a chain's newest reconciliation that meets a condition. */
export function newestSql(value: string, chainId: string, condition: string): string {
  return `(SELECT ${value} FROM reconciliations WHERE chain_id = ANY(ARRAY[${chainId}]) AND seq > 0 AND ${filterSql(condition)}
    ORDER BY chain_id DESC, seq DESC LIMIT 1)`;
}

@Injectable()
export class ReconciliationsRepository {
  constructor(private readonly leases: Leases) {}

  /** Gives the id of the chain's queued reconciliation. A request turns a scheduled one into a requested one. */
  async queue(sql: Sql, chainId: string, trigger: Trigger): Promise<string> {
    const { id } = await queryOne<{ id: string }>(
      sql,
      `INSERT INTO reconciliations AS old (chain_id, trigger) VALUES ($1, $2) ON CONFLICT (chain_id, status) WHERE finished_at IS NULL
       DO UPDATE SET trigger = CASE $2 WHEN 'REQUESTED' THEN $2 ELSE old.trigger END RETURNING id`,
      [chainId, trigger],
    );
    return id;
  }

  /** A queued reconciliation starts when its chain has none running. */
  claim(chainIds: string[], limit: number): Promise<Claimed<{ id: string; chainId: string }>[]> {
    return this.leases.claim({
      table: 'reconciliations',
      where: `finished_at IS NULL AND chain_id = ANY($1) AND next_try_at <= now() AND NOT EXISTS (
        SELECT FROM reconciliations other WHERE chain_id = reconciliations.chain_id AND finished_at IS NULL
          AND ${filterSql('seq < reconciliations.seq')})`,
      parameters: [chainIds],
      orderBy: 'next_try_at',
      limit,
      set: "status = 'RUNNING'",
      returning: 'id, chain_id AS "chainId"',
    });
  }

  find(sql: Sql, id: string): Promise<ReconciliationState | null> {
    return sql.orm((orm) => orm.findOneBy(ReconciliationEntity, { id }));
  }

  async lock(tx: Transaction, id: string): Promise<ReconciliationState | null> {
    await tx.query('SELECT FROM reconciliations WHERE id = $1 FOR NO KEY UPDATE', [id]);
    return this.find(tx, id);
  }

  async list(
    sql: Sql,
    filter: Partial<Pick<ReconciliationState, 'chainId' | 'status'>>,
    beforeSeq: number | undefined,
    take: number,
  ): Promise<ReconciliationState[]> {
    const { bind, values } = new Parameters();
    const where = `seq < ${bind(beforeSeq ?? Number.MAX_SAFE_INTEGER)}`;
    const keys = { status: filter.status, chain_id: filter.chainId };
    const page = await sql.query<{ id: string }>(
      pageSql(
        {
          select: 'SELECT id FROM reconciliations',
          keys,
          where,
          order: ['seq'],
          direction: 'DESC',
          limit: take,
        },
        bind,
      ),
      values,
    );
    const ids = page.map(({ id }) => id);
    return sql.orm((orm) =>
      orm.find(ReconciliationEntity, { where: { id: In(ids) }, order: { seq: 'DESC' } }),
    );
  }

  async lastCompleted(sql: Sql, chainId: string): Promise<ReconciliationState | null> {
    const text = `SELECT ${newestSql('id', '$1::text', IS_COMPLETED)} AS id`;
    const { id } = await queryOne<{ id: string | null }>(sql, text, [chainId]);
    return id === null ? null : this.find(sql, id);
  }

  async hasNewer(sql: Sql, chainId: string, seq: number): Promise<boolean> {
    const text = `SELECT WHERE ${newestSql('seq', '$1::text', `status <> 'FAILED'`)} > $2`;
    return (await sql.query(text, [chainId, seq])).length > 0;
  }

  async update(tx: Transaction, id: string, change: Partial<ReconciliationState>): Promise<void> {
    await tx.orm((orm) => orm.update(ReconciliationEntity, { id }, change));
  }

  async postpone(sql: Sql, { ids, epoch }: Lease, ms: number): Promise<void> {
    await sql.query(
      `UPDATE reconciliations SET next_try_at = ${msFromNow('$3')} WHERE id = ANY($1) AND lease_epoch = $2`,
      [ids, epoch, ms],
    );
  }

  /** Also ends the lease, so that nothing more is stored. False if there was nothing to cancel. */
  async cancel(sql: Sql, id: string, lastError: string): Promise<boolean> {
    const { affected } = await sql.orm((orm) =>
      orm.update(
        ReconciliationEntity,
        { id, finishedAt: IsNull() },
        { status: 'FAILED', lastError, finishedAt: () => 'now()', leaseEpoch: null, leaseUntil: null },
      ),
    );
    return affected === 1;
  }

  latestResults(
    sql: Sql,
    chainIds: string[],
  ): Promise<{ chainId: string; differences: number; hasFailed: boolean }[]> {
    return sql.query(
      `SELECT chain AS "chainId", coalesce(${newestSql('differing - accepted', 'chain', IS_COMPLETED)}, 0) AS differences,
         coalesce(${newestSql("status = 'FAILED'", 'chain', 'finished_at IS NOT NULL')}, false) AS "hasFailed"
       FROM unnest($1::text[]) chain`,
      [chainIds],
    );
  }
}
