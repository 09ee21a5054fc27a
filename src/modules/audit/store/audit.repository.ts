import { Injectable } from '@nestjs/common';
import type { Caller } from '../../../domain';
import {
  allOf,
  allRowsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  pageSql,
  Parameters,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { Action, AuditEntry, AuditFilter } from '../audit-entry';

type AuditPosition = [timeMs: number, seq: number];

/** The expression of the index `audit_log_by_text`. No entry has two different such texts. */
const TEXT = `coalesce(after ->> 'reference', before ->> 'reference', after ->> 'reason')`;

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
    const isBeforeEnd = to && `at < ${bind(to)}`;
    const where = allOf(
      from && `at >= ${bind(from)}`,
      before
        ? `(at, seq) < (${bind(new Date(before[0]))}, ${bind(before[1])}) AND ${filterSql(allOf(isBeforeEnd))}`
        : isBeforeEnd,
    );
    const select = `SELECT seq, id, at, actor, ip, action, split_part(action, '.', 1) AS "targetType", target_id AS "targetId",
      before, after, request_id AS "requestId" FROM audit_log`;
    const keys = { target_id: targetId, actor, action };
    return sql.query(
      pageSql({ select, keys, where, order: ['at', 'seq'], direction: 'DESC', limit }, bind),
      values,
    );
  }

  async removeFields(tx: Transaction, targetIds: string[], fields: string[]): Promise<void> {
    const ofTarget = allRowsSql('SELECT id FROM audit_log WHERE target_id = wanted ORDER BY at, seq');
    await tx.query(
      `UPDATE audit_log SET before = before - $2::text[], after = after - $2::text[]
       WHERE id = ANY(ARRAY(${forEachSql('unnest($1::text[]) wanted', ofTarget)})) AND (before ?| $2 OR after ?| $2)`,
      [targetIds, fields],
    );
  }

  async removeText(tx: Transaction, text: string): Promise<number> {
    const named = allRowsSql(`SELECT id FROM audit_log WHERE ${TEXT} = ANY($1) ORDER BY ${TEXT}`);
    const rows = await tx.query(
      `UPDATE audit_log SET before = before - 'reference', after = after - 'reference' - 'reason'
       WHERE id = ANY(ARRAY(${named})) RETURNING id`,
      [[text]],
    );
    return rows.length;
  }

  async prune(sql: Sql, retentionMs: number, limit: number): Promise<number> {
    const expired = `SELECT id FROM audit_log WHERE at < ${msFromNow('$1')} ORDER BY at FOR UPDATE SKIP LOCKED`;
    const rows = await sql.query(
      `DELETE FROM audit_log WHERE id = ANY(ARRAY(${firstRowsSql(expired, '$2')})) RETURNING id`,
      [-retentionMs, limit],
    );
    return rows.length;
  }
}
