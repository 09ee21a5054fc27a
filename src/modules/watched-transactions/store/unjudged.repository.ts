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

  /**
   * Marks some as judged. They carry about `withdrawals` in all, or are a single one. Gives, by id, the chain's revision
   * under which each was looked up.
   */
  async take(tx: Transaction, chainId: string, withdrawals: number): Promise<Map<string, number | null>> {
    const oldest = `SELECT id, carries, unjudged_revision FROM watched_transactions WHERE chain_id = $1 AND is_unjudged
      ORDER BY updated_at FOR NO KEY UPDATE SKIP LOCKED`;
    const rows = await tx.query<{ id: string; revision: number | null }>(
      `WITH taken AS (
         SELECT id, unjudged_revision AS revision FROM (
           SELECT *, sum(carries) OVER (ROWS UNBOUNDED PRECEDING) - carries AS before
           FROM (${firstRowsSql(oldest, WATCHES_AT_ONCE)}) oldest
         ) counted WHERE before < $2
       ), marked AS (
         UPDATE watched_transactions SET is_unjudged = false, unjudged_revision = NULL WHERE id = ANY(ARRAY(SELECT id FROM taken))
       ) SELECT * FROM taken`,
      [chainId, withdrawals],
    );
    return new Map(rows.map(({ id, revision }) => [id, revision]));
  }
}
