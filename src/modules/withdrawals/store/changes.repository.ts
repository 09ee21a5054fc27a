import { Injectable } from '@nestjs/common';
import { batchOf, forEachSql, type Transaction } from '../../../platform/database';
import type { Link, Owed, StoredWithdrawal } from '../withdrawal';
import { WithdrawalEntity } from './withdrawal.entity';

interface LinkOf {
  withdrawal: { id: string };
  link: Link;
}

interface FirstAttempt {
  txHash: string;
  headHeight: number | null;
  alreadySent: boolean;
}

/** Writes withdrawals. Every write needs the lock `withdrawals`. */
@Injectable()
export class ChangesRepository {
  /** Makes withdrawals, each with this first attempt. */
  async insert(
    tx: Transaction,
    chainId: string,
    { txHash, headHeight, alreadySent }: FirstAttempt,
    owed: Owed[],
  ): Promise<void> {
    if (owed.length === 0) return;
    const { select, parameters } = batchOf(
      owed,
      {
        id: ['uuid', (each) => each.id],
        reference: ['text', (each) => each.reference],
        payee: ['text', (each) => each.to],
        asset_id: ['integer', (each) => each.assetId],
        asset: ['text', (each) => each.asset],
        amount: ['text', (each) => each.amount],
        raw_amount: ['text', (each) => each.rawAmount],
        memo: ['text', (each) => each.memo],
      },
      [chainId, (headHeight ?? -1) + 1, txHash, alreadySent ? null : headHeight],
    );
    await tx.query(
      `WITH made AS (
         INSERT INTO withdrawals (id, reference, payee, asset_id, asset, amount, raw_amount, memo, chain_id, since_height,
           offered_height)
         SELECT *, $1::text, $2::bigint, $4::bigint FROM (${select}) given RETURNING id
       ) INSERT INTO withdrawal_transactions (withdrawal_id, tx_hash, chain_id, is_attempt, result)
         SELECT id, $3, $1, true, 'OPEN' FROM made`,
      parameters,
    );
  }

  /** Gives the time at which the statuses that changed did so. */
  async update(tx: Transaction, withdrawals: StoredWithdrawal[]): Promise<Map<string, Date>> {
    const { select, parameters } = batchOf(withdrawals, {
      id: ['uuid', (each) => each.id],
      status: ['text', (each) => each.status],
      reason: ['text', (each) => each.reason],
      resolved_as_paid: ['boolean', (each) => each.resolvedAsPaid],
      since_height: ['bigint', (each) => each.sinceHeight],
      search_height: ['bigint', (each) => each.searchHeight],
      version: ['integer', (each) => each.version],
    });
    const located = forEachSql(
      `(${select}) given`,
      'SELECT given.*, ctid AS place FROM withdrawals WHERE id = given.id',
    );
    const rows = await tx.query<{ id: string; updatedAt: Date }>(
      `UPDATE withdrawals old SET status = new.status, reason = new.reason, resolved_as_paid = new.resolved_as_paid,
         since_height = new.since_height, search_height = new.search_height, version = new.version,
         updated_at = CASE WHEN new.status = old.status THEN updated_at ELSE now() END
       FROM (${located}) new WHERE old.ctid = new.place RETURNING old.id, updated_at AS "updatedAt"`,
      parameters,
    );
    return new Map(rows.map(({ id, updatedAt }) => [id, updatedAt]));
  }

  async putLinks(tx: Transaction, chainId: string, links: LinkOf[]): Promise<void> {
    if (links.length === 0) return;
    const { select, parameters } = batchOf(
      links,
      {
        withdrawal_id: ['uuid', ({ withdrawal }) => withdrawal.id],
        tx_hash: ['text', ({ link }) => link.txHash],
        is_attempt: ['boolean', ({ link }) => link.isAttempt],
        result: ['text', ({ link }) => link.result],
        height: ['bigint', ({ link }) => link.height],
        is_resolved: ['boolean', ({ link }) => link.isResolved],
      },
      [chainId],
    );
    await tx.query(
      `INSERT INTO withdrawal_transactions (withdrawal_id, tx_hash, is_attempt, result, height, is_resolved, chain_id)
       SELECT *, $1::text FROM (${select}) given
       ON CONFLICT (withdrawal_id, tx_hash) DO UPDATE SET is_attempt = excluded.is_attempt, result = excluded.result,
         height = excluded.height, is_resolved = excluded.is_resolved`,
      parameters,
    );
  }

  async dropLinks(tx: Transaction, links: LinkOf[]): Promise<void> {
    if (links.length === 0) return;
    const located = forEachSql(
      'unnest($1::uuid[], $2::text[]) given (id, hash)',
      `SELECT ctid FROM withdrawal_transactions WHERE withdrawal_id = given.id AND nullif(tx_hash = hash, false)`,
    );
    await tx.query(`DELETE FROM withdrawal_transactions WHERE ctid = ANY(ARRAY(${located}))`, [
      links.map(({ withdrawal }) => withdrawal.id),
      links.map(({ link }) => link.txHash),
    ]);
  }

  async eraseReference(tx: Transaction, id: string): Promise<void> {
    await tx.orm((orm) => orm.update(WithdrawalEntity, { id }, { reference: null }));
  }
}
