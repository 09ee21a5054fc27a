import { Injectable } from '@nestjs/common';
import type { Chain, Hold } from '../../../domain';
import {
  allRowsSql,
  epochMsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Claimed, Leases } from '../../../platform/jobs';
import { ASSETS_VIEW, CHAINS_VIEW } from '../../chains';
import type { TransferRow } from '../ingestion/transfer-plan';
import { ROW_COLUMNS } from './ingestion.repository';

const MAX_WAIT_MS = 60_000;

export const HELD_SQL = `(${forEachSql(
  `${ASSETS_VIEW} asset`,
  allRowsSql('SELECT * FROM transfers WHERE asset_id = asset.id AND hold IS NOT NULL ORDER BY next_check_at'),
)})`;

/** SQL for a chain's held transfers that are to be looked at now. Above the confirmed cursor, the follower will. */
function dueSql(chainId: string, limit: string): string {
  const isConfirmed = `block_height <= (SELECT confirmed_height FROM ${CHAINS_VIEW} chain WHERE id = ${chainId} AND is_readable)`;
  const due = `SELECT ${ROW_COLUMNS}, next_check_at FROM transfers
    WHERE asset_id = listed.id AND hold IS NOT NULL AND next_check_at <= now() AND ${filterSql(isConfirmed)} ORDER BY next_check_at`;
  return `FROM ${ASSETS_VIEW} listed, LATERAL (${firstRowsSql(due, limit)}) due WHERE listed.chain_id = ${chainId}`;
}

@Injectable()
export class HeldTransfersRepository {
  constructor(private readonly leases: Leases) {}

  async addLeases(sql: Sql, chainIds: string[]): Promise<void> {
    await sql.query(
      'INSERT INTO hold_leases (id) SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING',
      [chainIds],
    );
  }

  /** Leases the chains among these that have a held transfer due. */
  claimChains(chainIds: string[], limit: number): Promise<Claimed<{ id: string }>[]> {
    return this.leases.claim({
      table: 'hold_leases',
      where: `id = ANY($1) AND EXISTS (SELECT ${dueSql('hold_leases.id', '1')})`,
      parameters: [chainIds],
      orderBy: 'id',
      limit,
    });
  }

  due(sql: Sql, chain: Chain, limit: number): Promise<TransferRow[]> {
    return sql.query(`SELECT due.* ${dueSql('$1', '$2')} ORDER BY next_check_at LIMIT $2`, [chain.id, limit]);
  }

  /**
   * Schedules the next check of the rows that are still held, and counts them. Checks that call endpoints grow rarer
   * with time.
   */
  async postpone(tx: Transaction, rows: TransferRow[], pollIntervalMs: number): Promise<number> {
    if (rows.length === 0) return 0;
    const waitMs = `CASE WHEN hold = 'AWAITING_CONFIRMATIONS' THEN $2::float8
      ELSE greatest($2, least(${epochMsSql('now() - held_at')} / 8, ${MAX_WAIT_MS})) END`;
    const held = await tx.query(
      `UPDATE transfers SET next_check_at = ${msFromNow(`(${waitMs})`)}
       WHERE id = ANY($1) AND ${filterSql('hold IS NOT NULL')} RETURNING id`,
      [rows.map(({ id }) => id), pollIntervalMs],
    );
    return held.length;
  }

  counts(sql: Sql): Promise<{ chainId: string; hold: Hold; count: number }[]> {
    return sql.query(
      `SELECT chain_id AS "chainId", hold, count(*) FROM ${HELD_SQL} held JOIN ${ASSETS_VIEW} asset ON asset.id = asset_id GROUP BY 1, 2`,
    );
  }
}
