import { Injectable } from '@nestjs/common';
import { allOf, batchOf, Parameters, type Sql, type Transaction } from '../../../platform/database';
import type { NewAdjustment, Scope } from '../balance';
import type { AdjustmentEntity } from './adjustment.entity';
import { CHAIN_OF_BALANCE, isInScopeSql, OWNER } from './balance-sql';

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

  list(sql: Sql, scope: Scope, beforeSeq: number | undefined, limit: number): Promise<AdjustmentRow[]> {
    const { bind, values } = new Parameters();
    const where = allOf(
      `asset_id = ANY(${bind(scope.assets.map(({ asset }) => asset.id))})`,
      isInScopeSql(scope, CHAIN_OF_BALANCE, bind),
      beforeSeq !== undefined && `seq < ${bind(beforeSeq)}`,
    );
    return sql.query(
      `SELECT id, seq, "addressId", "accountId", asset_id AS "assetId", address, amount AS "rawAmount", block_height AS "blockHeight",
         block_time AS "blockTime", reconciliation_id AS "reconciliationId", reason, created_by AS "createdBy", created_at AS "createdAt"
       FROM (SELECT * FROM adjustments b WHERE ${where} ORDER BY seq DESC LIMIT ${bind(limit)}) b, ${OWNER} ORDER BY seq DESC`,
      values,
    );
  }
}
