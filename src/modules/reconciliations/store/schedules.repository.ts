import { Injectable } from '@nestjs/common';
import { msFromNow, type Sql, type Transaction } from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import { ScheduleEntity } from './schedule.entity';

export interface Interval {
  chainId: string;
  everyMs: number;
}

@Injectable()
export class SchedulesRepository {
  /** Leaves out the intervals that are still running. */
  notRunning(sql: Sql, intervals: Interval[]): Promise<Interval[]> {
    return sql.query(
      `SELECT id AS "chainId", ms AS "everyMs" FROM unnest($1::text[], $2::float8[]) wanted (id, ms)
       WHERE NOT EXISTS (SELECT FROM reconciliation_schedules WHERE chain_id = wanted.id AND since > ${msFromNow('-ms')})`,
      [intervals.map(({ chainId }) => chainId), intervals.map(({ everyMs }) => everyMs)],
    );
  }

  /** Whether a reconciliation is due, which then starts the next interval. The first is due one interval after the first call. */
  async takeIfDue(tx: Transaction, chainId: string, everyMs: number): Promise<boolean> {
    const due = await tx.query(
      `WITH chain AS (SELECT * FROM ${CHAINS_VIEW} chain WHERE id = $1 AND is_readable AND confirmed_height IS NOT NULL),
       begun AS (INSERT INTO reconciliation_schedules (chain_id, first_height) SELECT id, confirmed_height FROM chain ON CONFLICT DO NOTHING)
       UPDATE reconciliation_schedules SET since = now() FROM chain
       WHERE chain_id = chain.id AND since <= ${msFromNow('$2')}
         AND NOT EXISTS (SELECT FROM reconciliations WHERE chain_id = $1 AND finished_at IS NULL)
       RETURNING chain_id`,
      [chainId, -everyMs],
    );
    return due.length > 0;
  }

  async firstHeight(sql: Sql, chainId: string): Promise<number | null> {
    return (await sql.orm((orm) => orm.findOneBy(ScheduleEntity, { chainId })))?.firstHeight ?? null;
  }
}
