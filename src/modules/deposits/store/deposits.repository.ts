import { Injectable } from '@nestjs/common';
import {
  type BatchColumn,
  batchOf,
  epochMsSql,
  forEachSql,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { DepositRow } from '../deposit';

export const ROW_COLUMNS = `id, transfer_id AS "transferId", account_id AS "accountId", status, reason, amount AS "rawAmount",
  CASE WHEN sender IS NULL THEN '[]' ELSE jsonb_build_array(sender) || coalesce(other_senders, '[]') END AS senders,
  ${epochMsSql('block_time')} AS "blockTimeMs", recovered, version, asset_id AS "assetId", credits, ruling`;

const COLUMNS = {
  id: ['uuid', (row) => row.id],
  transfer_id: ['uuid', (row) => row.transferId],
  account_id: ['uuid', (row) => row.accountId],
  asset_id: ['integer', (row) => row.assetId],
  status: ['deposit_status', (row) => row.status],
  version: ['integer', (row) => row.version],
  credits: ['integer', (row) => row.credits],
  recovered: ['boolean', (row) => row.recovered],
  amount: ['numeric', (row) => row.rawAmount],
  sender: ['text', (row) => row.senders[0]],
  other_senders: ['jsonb', ({ senders }) => (senders.length > 1 ? JSON.stringify(senders.slice(1)) : null)],
  reason: ['text', (row) => row.reason],
  ruling: ['jsonb', ({ ruling }) => ruling && JSON.stringify(ruling)],
} satisfies Record<string, BatchColumn<DepositRow>>;
const NAMES = Object.keys(COLUMNS);
const BLOCK_MS: BatchColumn<{ blockTimeMs: number }> = ['float8', (row) => row.blockTimeMs];
const BLOCK_TIME = 'to_timestamp(block_ms / 1000)';

interface Writes {
  inserts: DepositRow[];
  updates: DepositRow[];
  /** By withdrawal id, a transfer's id. */
  creditedWithdrawals: Map<string, string>;
}

/** SQL for the deposits with these ids, which must differ. */
export function withIdsSql(ids: string): string {
  return `(${forEachSql(`unnest(${ids}::uuid[]) wanted`, 'SELECT * FROM deposits WHERE id = wanted')})`;
}

@Injectable()
export class DepositsRepository {
  async findAll(sql: Sql, ids: string[]): Promise<DepositRow[]> {
    if (ids.length === 0) return [];
    return sql.query(`SELECT ${ROW_COLUMNS} FROM ${withIdsSql('$1')} deposits`, [[...new Set(ids)]]);
  }

  async save(tx: Transaction, { inserts, updates, creditedWithdrawals }: Writes): Promise<void> {
    await this.insert(tx, inserts);
    await this.update(tx, updates);
    await this.indexOtherSenders(
      tx,
      inserts.concat(updates).filter(({ senders }) => senders.length > 1),
    );
    await this.noteWithdrawals(tx, [...creditedWithdrawals]);
  }

  private async insert(tx: Transaction, deposits: DepositRow[]): Promise<void> {
    if (deposits.length === 0) return;
    const { select, parameters } = batchOf<DepositRow>(deposits, { ...COLUMNS, block_ms: BLOCK_MS });
    await tx.query(
      `INSERT INTO deposits (${NAMES.join()}, block_time) SELECT ${NAMES.join()}, ${BLOCK_TIME} FROM (${select}) batch`,
      parameters,
    );
  }

  private async update(tx: Transaction, deposits: DepositRow[]): Promise<void> {
    if (deposits.length === 0) return;
    const { select, parameters } = batchOf<DepositRow>(deposits, { ...COLUMNS, block_ms: BLOCK_MS });
    const changes = NAMES.filter((name) => name !== 'id').map((name) => `${name} = new.${name}`);
    await tx.query(
      `UPDATE deposits SET ${changes.join()}, block_time = ${BLOCK_TIME} FROM (${select}) new WHERE deposits.id = new.id`,
      parameters,
    );
  }

  private async indexOtherSenders(tx: Transaction, deposits: DepositRow[]): Promise<void> {
    if (deposits.length === 0) return;
    const rows = deposits.flatMap(({ id, blockTimeMs, senders }) =>
      senders.slice(1).map((sender) => ({ id, blockTimeMs, sender })),
    );
    const { select, parameters } = batchOf<(typeof rows)[number]>(rows, {
      sender: ['text', (row) => row.sender],
      id: ['uuid', (row) => row.id],
      block_ms: BLOCK_MS,
    });
    await tx.query(
      `INSERT INTO deposit_senders (sender, id, block_time) SELECT sender, id, ${BLOCK_TIME} FROM (${select}) batch ON CONFLICT DO NOTHING`,
      parameters,
    );
  }

  private async noteWithdrawals(
    tx: Transaction,
    pairs: [withdrawalId: string, transferId: string][],
  ): Promise<void> {
    if (pairs.length === 0) return;
    const { select, parameters } = batchOf(pairs, {
      withdrawal_id: ['uuid', ([id]) => id],
      transfer_id: ['uuid', ([, id]) => id],
    });
    await tx.query(
      `INSERT INTO credited_withdrawals ${select} ON CONFLICT (withdrawal_id) DO UPDATE SET transfer_id = excluded.transfer_id`,
      parameters,
    );
  }
}
