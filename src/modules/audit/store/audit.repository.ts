import { Injectable } from '@nestjs/common';
import type { Caller } from '../../../domain';
import { allOf, msFromNow, Parameters, type Sql, type Transaction } from '../../../platform/database';
import type { Action, AuditEntry, AuditFilter } from '../audit-entry';

type AuditPosition = [timeMs: number, seq: number];

@Injectable()
export class AuditRepository {
  async insert(sql: Pick<Sql, 'query'>, entries: [Caller, Action][]): Promise<void> {
    const { bind, values } = new Parameters();
    const rows = entries.map(([{ name, ip, requestId }, { action, targetId, before, after }]) =>
      [name, ip, requestId, action, targetId, JSON.stringify(before), JSON.stringify(after)].map(bind).join(),
    );
    await sql.query(
      `INSERT INTO audit_log (actor, ip, request_id, action, target_id, before, after) VALUES (${rows.join('), (')})`,
      values,
    );
  }

  async tableExists(sql: Pick<Sql, 'query'>): Promise<boolean> {
    return (await sql.query(`SELECT WHERE to_regclass('audit_log') IS NOT NULL`)).length > 0;
  }

  list(
    sql: Sql,
    { actor, action, targetId, from, to }: AuditFilter,
    before: AuditPosition | undefined,
    limit: number,
  ): Promise<(AuditEntry & { seq: number })[]> {
    const { bind, values } = new Parameters();
    const where = allOf(
      actor && `actor = ${bind(actor)}`,
      action && `action = ${bind(action)}`,
      targetId && `target_id = ${bind(targetId)}`,
      from && `at >= ${bind(from)}`,
      to && `at < ${bind(to)}`,
      before && `(at, seq) < (${bind(new Date(before[0]))}, ${bind(before[1])})`,
    );
    return sql.query(
      `SELECT seq, id, at, actor, ip, action, split_part(action, '.', 1) AS "targetType", target_id AS "targetId",
         before, after, request_id AS "requestId"
       FROM audit_log WHERE ${where} ORDER BY at DESC, seq DESC LIMIT ${bind(limit)}`,
      values,
    );
  }

  async removeFields(tx: Transaction, targetIds: string[], fields: string[]): Promise<void> {
    await tx.query(
      `UPDATE audit_log SET before = before - $2::text[], after = after - $2::text[]
       WHERE target_id = ANY($1) AND (before ?| $2 OR after ?| $2)`,
      [targetIds, fields],
    );
  }

  async prune(sql: Sql, retentionMs: number, limit: number): Promise<number> {
    const rows = await sql.query(
      `DELETE FROM audit_log WHERE id IN (
         SELECT id FROM audit_log WHERE at < ${msFromNow('$1')} ORDER BY at LIMIT $2 FOR UPDATE SKIP LOCKED
       ) RETURNING id`,
      [-retentionMs, limit],
    );
    return rows.length;
  }
}
