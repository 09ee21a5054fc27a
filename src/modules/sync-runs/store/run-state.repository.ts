import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../../../domain';
import {
  blockRangesSql,
  blockSpanSql,
  epochMsSql,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Claimed, Leases } from '../../../platform/jobs';
import type { Outcome } from '../../ledger';
import type { PassMemory } from '../account-pass/account-pass';
import type { Run } from '../run';
import type { AfterTurn, Backoffs } from '../worker/after-turn';

export interface RunState extends Pick<Run, 'id' | 'targetType' | 'targetId' | 'purpose' | 'automatic'> {
  failureAttempts: number;
  progressed: boolean;
  requested: boolean;
  memory: PassMemory | null;
  backoffs: Backoffs;
  blocksLeft: BlockRange[];
  blocksLost: number;
  lostBecause: string | null;
  lastError: string | null;
  createdAt: Date;
  /** The database's time when this was read. */
  now: number;
}

const STATE = `id, target_type AS "targetType", target_id AS "targetId", failure_attempts AS "failureAttempts", progressed,
  purpose, automatic, lost_because AS "lostBecause",
  (requested_own OR requested_from IS NOT NULL) AS requested, pass_memory AS memory, backoffs,
  ${blockRangesSql('blocks_left')} AS "blocksLeft", blocks_lost AS "blocksLost", last_error AS "lastError",
  created_at AS "createdAt", ${epochMsSql('clock_timestamp()')} AS now`;

@Injectable()
export class RunStateRepository {
  constructor(private readonly leases: Leases) {}

  /** A run whose replica died is still RUNNING, and due as soon as its lease ends. */
  claim(automatic: boolean, limit: number): Promise<Claimed<RunState>[]> {
    return this.leases.claim({
      table: 'sync_runs',
      where: 'finished_at IS NULL AND automatic = $1 AND next_attempt_at <= now()',
      parameters: [automatic],
      orderBy: 'next_attempt_at',
      limit,
      set: `status = 'RUNNING', started_at = coalesce(started_at, now())`,
      returning: STATE,
    });
  }

  state(sql: Sql, id: string): Promise<RunState> {
    return queryOne(sql, `SELECT ${STATE} FROM sync_runs WHERE id = $1`, [id]);
  }

  /** `outcomes` is null when no page was stored. */
  async recordStep(
    tx: Transaction,
    id: string,
    outcomes: (Outcome | null)[] | null,
    memory: PassMemory | null,
  ): Promise<void> {
    const changed = outcomes?.filter((outcome) => outcome && outcome.result !== 'NO_CHANGE').length;
    await tx.query(
      `UPDATE sync_runs SET progressed = progressed OR $2, events_seen = events_seen + $3,
         events_changed = events_changed + $4, pass_memory = $5 WHERE id = $1`,
      [id, outcomes !== null, outcomes?.length ?? 0, changed ?? 0, memory],
    );
  }

  /** Takes blocks off a chain run, and counts them by their `fate`. */
  async takeOffBlocks(
    tx: Transaction,
    id: string,
    { fromBlock, toBlock }: BlockRange,
    fate: 'done' | 'skipped' | 'lost',
    lostBecause?: string,
  ): Promise<void> {
    const counter = `blocks_${fate}`;
    const span = blockSpanSql('$2', '$3');
    await tx.query(
      `UPDATE sync_runs SET blocks_left = blocks_left - ${span},
         lost_because = coalesce(lost_because, $4),
         ${counter} = ${counter} + (SELECT coalesce(sum(upper(part) - lower(part)), 0) FROM unnest(blocks_left * ${span}) part)
       WHERE id = $1`,
      [id, fromBlock, toBlock, lostBecause],
    );
  }

  async requeue(
    tx: Transaction,
    id: string,
    next: AfterTurn & { kind: 'requeue' },
    error: string | null,
    failed: boolean,
  ): Promise<void> {
    await tx.query(
      `UPDATE sync_runs SET status = 'QUEUED', last_requeue_reason = $2, next_attempt_at = to_timestamp($3::float8 / 1000),
         failure_attempts = $4, backoffs = $5, last_error = $6, progressed = progressed AND NOT $7,
         lease_epoch = NULL, lease_until = NULL
       WHERE id = $1`,
      [id, next.reason, next.at, next.failureAttempts, next.backoffs, error, failed],
    );
  }
}
