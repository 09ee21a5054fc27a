import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan, MoreThan, Not } from 'typeorm';
import { givenOnly, msFromNow, queryOne, type Sql, type Transaction } from '../../../platform/database';
import { type Claimed, type Lease, Leases } from '../../../platform/jobs';
import type { ReconciliationState, Trigger } from '../reconciliation';
import { ReconciliationEntity } from './reconciliation.entity';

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
        SELECT FROM reconciliations other WHERE chain_id = reconciliations.chain_id AND finished_at IS NULL AND seq < reconciliations.seq)`,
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

  list(
    sql: Sql,
    filter: Partial<Pick<ReconciliationState, 'chainId' | 'status'>>,
    beforeSeq: number | undefined,
    take: number,
  ): Promise<ReconciliationState[]> {
    const where = givenOnly({ ...filter, seq: beforeSeq === undefined ? undefined : LessThan(beforeSeq) });
    return sql.orm((orm) => orm.find(ReconciliationEntity, { where, order: { seq: 'DESC' }, take }));
  }

  lastCompleted(sql: Sql, chainId: string): Promise<ReconciliationState | null> {
    const where = { chainId, status: In(['MATCHED', 'DIFFERS'] as const) };
    return sql.orm((orm) => orm.findOne(ReconciliationEntity, { where, order: { seq: 'DESC' } }));
  }

  hasNewer(sql: Sql, chainId: string, seq: number): Promise<boolean> {
    return sql.orm((orm) =>
      orm.existsBy(ReconciliationEntity, { chainId, seq: MoreThan(seq), status: Not('FAILED' as const) }),
    );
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
    const newest = (value: string, condition: string): string =>
      `(SELECT ${value} FROM reconciliations WHERE chain_id = chain AND ${condition} ORDER BY seq DESC LIMIT 1)`;
    return sql.query(
      `SELECT chain AS "chainId", coalesce(${newest('differing - accepted', "status IN ('MATCHED', 'DIFFERS')")}, 0) AS differences,
         coalesce(${newest("status = 'FAILED'", 'finished_at IS NOT NULL')}, false) AS "hasFailed"
       FROM unnest($1::text[]) chain`,
      [chainIds],
    );
  }
}
