import { Injectable } from '@nestjs/common';
import { firstRowsSql, type Transaction } from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';

const WATCHES_AT_ONCE = 100;

/** The attempts whose withdrawals have yet to be judged by their latest state. */
@Injectable()
export class UnjudgedRepository {
  constructor(private readonly look: SharedLook) {}

  chainsAmong(chainIds: string[]): Promise<string[]> {
    return this.look.ids(
      `SELECT listed FROM unnest($1::text[]) listed WHERE (
         SELECT true FROM watched_transactions WHERE chain_id = listed AND is_unjudged ORDER BY updated_at LIMIT 1)`,
      [chainIds],
    );
  }

  /** Marks some as judged, and gives their ids. They carry about `withdrawals` in all, or are a single one. */
  async take(tx: Transaction, chainId: string, withdrawals: number): Promise<string[]> {
    const oldest = `SELECT id, carries FROM watched_transactions WHERE chain_id = $1 AND is_unjudged
      ORDER BY updated_at FOR NO KEY UPDATE SKIP LOCKED`;
    const rows = await tx.query<{ id: string }>(
      `UPDATE watched_transactions SET is_unjudged = false WHERE id = ANY(ARRAY(
         SELECT id FROM (
           SELECT id, sum(carries) OVER (ROWS UNBOUNDED PRECEDING) - carries AS before
           FROM (${firstRowsSql(oldest, WATCHES_AT_ONCE)}) oldest
         ) counted WHERE before < $2
       )) RETURNING id`,
      [chainId, withdrawals],
    );
    return rows.map(({ id }) => id);
  }
}
