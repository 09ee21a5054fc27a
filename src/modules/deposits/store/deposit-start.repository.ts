import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../../platform/database';

const WAITING = 'SELECT FROM deposit_start WHERE NOT is_started';

@Injectable()
export class DepositStartRepository {
  async isWaiting(sql: Sql): Promise<boolean> {
    return (await sql.query(WAITING)).length > 0;
  }

  async lockIfWaiting(tx: Transaction): Promise<boolean> {
    return (await tx.query(`${WAITING} FOR SHARE`)).length > 0;
  }

  /** False if deposits had been started before. */
  async start(tx: Transaction): Promise<boolean> {
    return (
      (await tx.query('UPDATE deposit_start SET is_started = true WHERE NOT is_started RETURNING true'))
        .length > 0
    );
  }
}
