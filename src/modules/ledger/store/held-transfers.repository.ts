import { Injectable } from '@nestjs/common';
import type { Chain, Hold } from '../../../domain';
import {
  allRowsSql,
  batchOf,
  epochMsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  msFromNow,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Claimed, Leases } from '../../../platform/jobs';
import { ASSETS_VIEW, CHAINS_VIEW, type Evidence, type StoredAnswers } from '../../chains';
import { DISPUTED_WATCHES_VIEW } from '../../watched-transactions';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { OpenDispute } from '../verification/dispute-log';
import { ROW_COLUMNS } from './ingestion.repository';

const MAX_WAIT_MS = 60_000;
/** A block's balances never change, and each check of them fetches the block again. */
const MAX_BALANCE_WAIT_MS = 60 * 60_000;
/** How long a coin waits for a failing endpoint's balances, before it may be believed without them. */
const OVERDUE_AFTER = `interval '10 minutes'`;
const IS_HELD_BY_BALANCE = `(hold = 'AWAITING_BALANCE' OR (hold = 'DISPUTED' AND dispute_evidence IS NOT DISTINCT FROM 'BALANCE'))`;

export interface HeldRow extends TransferRow {
  /** Endpoints have verified the transfer, and only its address's balance has not borne it out. */
  isHeldByBalance: boolean;
  isOverdue: boolean;
}

/** An open dispute about a transfer or a watch. */
export interface DisputeRow {
  id: string;
  isWatch: boolean;
  chainId: string;
  txHash: string;
  evidence: Evidence;
  /** Null until the next check, for a dispute that an earlier release opened. */
  answers: StoredAnswers | null;
}

export interface CheckFault {
  chainId: string;
  error: string;
  failingMs: number;
}

export const HELD_SQL = `(${forEachSql(
  `${ASSETS_VIEW} asset`,
  allRowsSql('SELECT * FROM transfers WHERE asset_id = asset.id AND hold IS NOT NULL ORDER BY next_check_at'),
)})`;

/** SQL for a chain's held transfers that are to be looked at now. Above the confirmed cursor, the follower will. */
function dueSql(chainId: string, limit: string): string {
  const isConfirmed = `block_height <= (SELECT confirmed_height FROM ${CHAINS_VIEW} chain WHERE id = ${chainId} AND is_readable)`;
  const due = `SELECT ${ROW_COLUMNS}, next_check_at, ${IS_HELD_BY_BALANCE} AS "isHeldByBalance",
      held_at < now() - ${OVERDUE_AFTER} AS "isOverdue"
    FROM transfers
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

  due(sql: Sql, chain: Chain, limit: number): Promise<HeldRow[]> {
    return sql.query(`SELECT due.* ${dueSql('$1', '$2')} ORDER BY next_check_at LIMIT $2`, [chain.id, limit]);
  }

  /**
   * Schedules the next check of the rows that are still held, and counts them. Checks that call endpoints grow rarer
   * with time.
   */
  async postpone(tx: Transaction, rows: TransferRow[], pollIntervalMs: number): Promise<number> {
    if (rows.length === 0) return 0;
    const maxMs = `CASE WHEN ${IS_HELD_BY_BALANCE} AND check_error IS NULL THEN ${MAX_BALANCE_WAIT_MS} ELSE ${MAX_WAIT_MS} END`;
    const waitMs = `CASE WHEN hold = 'AWAITING_CONFIRMATIONS' THEN $2::float8
      ELSE greatest($2, least(${epochMsSql('now() - held_at')} / 8, ${maxMs})) END`;
    const held = await tx.query(
      `UPDATE transfers SET next_check_at = ${msFromNow(`(${waitMs})`)}
       WHERE id = ANY($1) AND ${filterSql('hold IS NOT NULL')} RETURNING id`,
      [rows.map(({ id }) => id), pollIntervalMs],
    );
    return held.length;
  }

  /** Makes the held transfers of an asset in one block due at once. */
  async hurry(tx: Transaction, { assetId, blockHeight }: TransferRow): Promise<void> {
    const inBlock = `SELECT id FROM transfers WHERE asset_id = $1 AND block_height = $2 AND ${filterSql('hold IS NOT NULL')}`;
    await tx.query(`UPDATE transfers SET next_check_at = now() WHERE id = ANY(ARRAY(${inBlock}))`, [
      assetId,
      blockHeight,
    ]);
  }

  /** An endpoint that gave no answer this time keeps its earlier one. */
  async noteDisputes(tx: Transaction, disputes: OpenDispute[]): Promise<void> {
    const stored = disputes.filter(({ transferId }) => transferId !== null);
    if (stored.length === 0) return;
    const { select, parameters } = batchOf(stored, {
      id: ['uuid', (each) => each.transferId],
      evidence: ['text', (each) => each.evidence],
      answers: ['jsonb', (each) => JSON.stringify(each.answers)],
    });
    await tx.query(
      `UPDATE transfers SET dispute_evidence = evidence,
         dispute_answers = CASE WHEN dispute_evidence = evidence THEN dispute_answers || answers ELSE answers END
       FROM (${select}) new WHERE transfers.id = new.id`,
      parameters,
    );
  }

  /** Sets or clears why the checks of these rows come to nothing. */
  async noteFaults(tx: Transaction, faults: { id: string; error: string | null }[]): Promise<void> {
    if (faults.length === 0) return;
    const { select, parameters } = batchOf(faults, {
      id: ['uuid', (each) => each.id],
      error: ['text', (each) => each.error],
    });
    await tx.query(
      `UPDATE transfers SET check_error = error,
         failing_since = CASE WHEN error IS NOT NULL THEN coalesce(failing_since, now()) END
       FROM (${select}) new WHERE transfers.id = new.id AND ${filterSql('check_error IS DISTINCT FROM error')}`,
      parameters,
    );
  }

  /** For each chain, the fault that has lasted longest. A dispute has an alert of its own. */
  faults(sql: Sql): Promise<CheckFault[]> {
    return sql.query(
      `SELECT DISTINCT ON (chain_id) chain_id AS "chainId", check_error AS error,
         ${epochMsSql('now() - failing_since')} AS "failingMs"
       FROM ${HELD_SQL} held JOIN ${ASSETS_VIEW} asset ON asset.id = asset_id
       WHERE check_error IS NOT NULL AND hold <> 'DISPUTED' ORDER BY chain_id, failing_since`,
    );
  }

  disputes(sql: Sql, chainIds: string[], afterId: string, limit: number): Promise<DisputeRow[]> {
    return sql.query(
      `SELECT id, is_watch AS "isWatch", chain_id AS "chainId", tx_hash AS "txHash", evidence, dispute_answers AS answers FROM (
         SELECT held.id, false AS is_watch, chain_id, tx_hash, coalesce(dispute_evidence, 'TRANSACTION') AS evidence, dispute_answers
         FROM ${HELD_SQL} held JOIN ${ASSETS_VIEW} asset ON asset.id = asset_id WHERE hold = 'DISPUTED'
         UNION ALL SELECT id, true, chain_id, tx_hash, 'TRANSACTION', dispute_answers FROM ${DISPUTED_WATCHES_VIEW} watch
       ) disputes WHERE chain_id = ANY($1) AND id > $2 ORDER BY id LIMIT $3`,
      [chainIds, afterId, limit],
    );
  }

  counts(sql: Sql): Promise<{ chainId: string; hold: Hold; count: number }[]> {
    return sql.query(
      `SELECT chain_id AS "chainId", hold, count(*) FROM ${HELD_SQL} held JOIN ${ASSETS_VIEW} asset ON asset.id = asset_id GROUP BY 1, 2`,
    );
  }
}
