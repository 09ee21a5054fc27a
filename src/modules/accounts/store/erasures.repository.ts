import { Injectable } from '@nestjs/common';
import { IsNull, MoreThan, Not } from 'typeorm';
import type { Chain } from '../../../domain';
import { allRowsSql, filterSql, type Sql, type Transaction } from '../../../platform/database';
import { AccountEntity } from './account.entity';
import { AddressEntity } from './address.entity';

@Injectable()
export class ErasuresRepository {
  async begin(tx: Transaction, id: string): Promise<void> {
    await tx.query(
      'UPDATE accounts SET external_ref = NULL, erased_at = coalesce(erased_at, now()), erasing_after_seq = 0 WHERE id = $1',
      [id],
    );
  }

  async unfinished(sql: Sql): Promise<string[]> {
    const rows = await sql.query<{ id: string }>(
      allRowsSql('SELECT id FROM accounts WHERE erasing_after_seq IS NOT NULL ORDER BY id'),
    );
    return rows.map(({ id }) => id);
  }

  /** Null ends the erasure. */
  async advance(sql: Sql, id: string, erasingAfterSeq: number | null): Promise<void> {
    await sql.orm((orm) =>
      orm.update(AccountEntity, { id, erasingAfterSeq: Not(IsNull()) }, { erasingAfterSeq }),
    );
  }

  addressesAfter(
    sql: Sql,
    accountId: string,
    seq: number,
    take: number,
  ): Promise<Pick<AddressEntity, 'id' | 'seq' | 'chainId'>[]> {
    const select = { id: true, seq: true, chainId: true };
    return sql.orm((orm) =>
      orm.find(AddressEntity, {
        select,
        where: { accountId, seq: MoreThan(seq) },
        order: { seq: 'ASC' },
        take,
      }),
    );
  }

  async formerAddressIds(sql: Sql, accountId: string): Promise<string[]> {
    const rows = await sql.query<{ id: string }>('SELECT id FROM addresses WHERE former_accounts @> $1', [
      JSON.stringify([{ accountId }]),
    ]);
    return rows.map(({ id }) => id);
  }

  /** Disables the addresses that are still the account's, and takes their labels off. Gives their ids. */
  async eraseAddresses(
    tx: Transaction,
    accountId: string,
    ids: string[],
    chain: Chain | undefined,
  ): Promise<string[]> {
    // An address may later be moved to another account and enabled. It then catches up from its `fromBlock` at the
    // latest.
    const rows = await tx.query<{ id: string }>(
      `UPDATE addresses SET label = NULL, disabled_from = least(disabled_from, from_block, $3),
         disabled_revision = CASE WHEN disabled_from IS NULL THEN $4 ELSE disabled_revision END
       WHERE id = ANY($2) AND ${filterSql('account_id = $1')} RETURNING id`,
      [accountId, ids, chain && (chain.confirmedHeight ?? -1) + 1, chain?.revision],
    );
    return rows.map(({ id }) => id);
  }
}
