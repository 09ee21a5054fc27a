import { Injectable } from '@nestjs/common';
import { queryOne, type Sql, takeAdvisoryLock, type Transaction } from '../../../platform/database';
import { BalanceChangeEntity } from './balance-change.entity';
import { CHANGING_COLUMNS, foldedSql } from './balance-sql';

/** A row has one statement's changes of one asset. */
const ROWS_AT_ONCE = 200;

/** Moves changes from the journal into the balances, under the balances' lock, which every write to them must take. */
@Injectable()
export class BalanceChangesRepository {
  any(sql: Sql): Promise<boolean> {
    return sql.orm((orm) => orm.exists(BalanceChangeEntity));
  }

  /** True if more changes may be left. */
  async foldSome(tx: Transaction): Promise<boolean> {
    return (
      (await this.fold(
        tx,
        'id = ANY(ARRAY(SELECT id FROM balance_changes ORDER BY id LIMIT $1))',
        ROWS_AT_ONCE,
      )) === ROWS_AT_ONCE
    );
  }

  async foldAll(tx: Transaction, assetIds: number[]): Promise<void> {
    await this.fold(tx, 'asset_id = ANY($1)', assetIds);
  }

  private async fold(tx: Transaction, condition: string, parameter: unknown): Promise<number> {
    await takeAdvisoryLock(tx, 'balances');
    // The sort ends all look-ups before the first insert. Planned for a tiny table, each would scan what was inserted so far.
    const { count } = await queryOne<{ count: number }>(
      tx,
      `WITH taken AS (DELETE FROM balance_changes WHERE ${condition} RETURNING *), stored AS (
         INSERT INTO balances (asset_id, address, ${CHANGING_COLUMNS})
         SELECT asset_id, address, ${CHANGING_COLUMNS} FROM (${foldedSql('taken')}) folded ORDER BY asset_id + 0, address
         ON CONFLICT (asset_id, address) DO UPDATE SET (${CHANGING_COLUMNS}) = (${CHANGING_COLUMNS.replaceAll(/\w+/g, 'excluded.$&')})
       ) SELECT count(*) FROM taken`,
      [parameter],
    );
    return count;
  }
}
