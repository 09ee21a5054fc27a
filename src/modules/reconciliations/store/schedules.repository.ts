import { Injectable } from '@nestjs/common';
import { msFromNow, type Sql, type Transaction } from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import { ScheduleEntity } from './schedule.entity';

@Injectable()
export class SchedulesRepository {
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
