import { Injectable } from '@nestjs/common';
import { allRowsSql, batchOf, Parameters, type Sql, type Transaction } from '../../../platform/database';
import type { NewAdjustment, Scope } from '../balance';
import type { AdjustmentEntity } from './adjustment.entity';
import { OWNER, pageInScopeSql } from './scope-sql';

type AdjustmentRow = Omit<AdjustmentEntity, 'amount'> & { accountId: string; rawAmount: string };

@Injectable()
export class AdjustmentsRepository {
  async insert(tx: Transaction, adjustments: NewAdjustment[]): Promise<void> {
    if (adjustments.length === 0) return;
    const { select, parameters } = batchOf(adjustments, {
      address_id: ['uuid', (each) => each.addressId],
      address: ['text', (each) => each.address],
      asset_id: ['integer', (each) => each.assetId],
      amount: ['numeric', (each) => String(each.amount)],
      block_height: ['bigint', (each) => each.blockHeight],
      block_time: ['timestamptz', (each) => each.blockTime.toISOString()],
      reconciliation_id: ['uuid', (each) => each.reconciliationId],
      reason: ['text', (each) => each.reason],
      created_by: ['text', (each) => each.createdBy],
    });
    await tx.query(
      `INSERT INTO adjustments (address_id, address, asset_id, amount, block_height, block_time, reconciliation_id, reason, created_by) ${select}`,
      parameters,
    );
  }

  async eraseReason(tx: Transaction, reason: string): Promise<number> {
    const named = allRowsSql('SELECT id FROM adjustments WHERE reason = ANY($1) ORDER BY reason');
    const rows = await tx.query(
      `UPDATE adjustments SET reason = '(erased)' WHERE id = ANY(ARRAY(${named})) RETURNING id`,
      [[reason]],
    );
    return rows.length;
  }

  async list(sql: Sql, scope: Scope, beforeSeq: number | undefined, limit: number): Promise<AdjustmentRow[]> {
    if (scope.assets.length === 0) return [];
    const { bind, values } = new Parameters();
    const where = `seq < ${bind(beforeSeq ?? Number.MAX_SAFE_INTEGER)}`;
    const page = await pageInScopeSql(
      sql,
      scope,
      { table: 'adjustments', where: () => where, order: 'seq DESC', limit },
      bind,
    );
    return sql.query(
      `SELECT id, seq, "addressId", "accountId", asset_id AS "assetId", address, amount AS "rawAmount", block_height AS "blockHeight",
         block_time AS "blockTime", reconciliation_id AS "reconciliationId", reason, created_by AS "createdBy", created_at AS "createdAt"
       FROM (${page}) b, ${OWNER} ORDER BY seq DESC`,
      values,
    );
  }
}
