import { Injectable } from '@nestjs/common';
import { batchOf, epochMsSql, msFromNow, type Transaction } from '../../../platform/database';
import { type Claimed, IS_UNLEASED_SQL, Leases, SharedLook } from '../../../platform/jobs';
import { CHAINS_VIEW, type StoredAnswers } from '../../chains';
import type { WatchStep } from '../look-ups/next-step';
import type { DisputeState, WatchState, WatchTerms } from '../watch-state';

export interface DueWatch extends WatchState, WatchTerms {
  id: string;
  txHash: string;
  sinceHeight: number | null;
  startedAtMs: number;
  paid: boolean | null;
  dispute: DisputeState | null;
  /** The watch's time to live had ended when the look-up began. */
  overdue: boolean;
  sinceLastChangeMs: number;
}

export type CheckedWatch = WatchStep &
  Pick<DueWatch, 'id' | 'paid' | 'dispute' | 'sinceHeight'> & {
    delayMs: number;
    /** How long the watch is still looked up after it has ended. */
    lookedFor: '1 day' | 'ever' | null;
    /** What its withdrawals are judged by has changed. */
    needsJudging: boolean;
    /** Null if the endpoints did not differ this time. */
    disputeAnswers: StoredAnswers | null;
  };

const DUE = '(finished_at IS NULL OR look_until IS NOT NULL) AND next_check_at <= now()';

@Injectable()
export class LookUpsRepository {
  constructor(
    private readonly leases: Leases,
    private readonly look: SharedLook,
  ) {}

  /** The readable chains among these that have a watch to claim. */
  chainsWithDue(chainIds: string[]): Promise<string[]> {
    return this.look.ids(
      `SELECT id FROM ${CHAINS_VIEW} chain WHERE id = ANY($1) AND is_readable AND (
         SELECT true FROM watched_transactions WHERE chain_id = chain.id AND ${DUE} AND ${IS_UNLEASED_SQL}
         ORDER BY next_check_at LIMIT 1)`,
      [chainIds],
    );
  }

  claim(chainId: string, limit: number): Promise<Claimed<DueWatch>[]> {
    return this.leases.claim({
      table: 'watched_transactions',
      where: `chain_id = $1 AND ${DUE}`,
      parameters: [chainId],
      orderBy: 'next_check_at',
      limit,
      returning: `id, tx_hash AS "txHash", status, block_height AS "blockHeight", block_hash AS "blockHash", sender, nonce,
        request, replaced_by AS "replacedBy", error, execution, fee, paid, dispute, expect, given_from AS "givenFrom",
        given_nonce AS "givenNonce", given_inputs AS "givenInputs", given_deadline AS "givenDeadline",
        reference, self_contained AS "selfContained", is_signed AS "isSigned", carries, rival_hash AS "rivalHash", further,
        ended_height AS "endedHeight",
        since_height AS "sinceHeight", ${epochMsSql('created_at')} AS "startedAtMs",
        expires_at <= now() AS overdue, ${epochMsSql('now() - updated_at')} AS "sinceLastChangeMs"`,
    });
  }

  async save(tx: Transaction, watches: CheckedWatch[], ttlMs: number, revision: number): Promise<void> {
    const json = (value: object | null): string | null => value && JSON.stringify(value);
    const { select, parameters } = batchOf(
      watches,
      {
        id: ['uuid', (watch) => watch.id],
        status: ['text', (watch) => watch.status],
        block_height: ['bigint', (watch) => watch.blockHeight],
        block_hash: ['text', (watch) => watch.blockHash],
        sender: ['text', (watch) => watch.sender],
        nonce: ['bigint', (watch) => watch.nonce],
        request: ['jsonb', (watch) => json(watch.request)],
        replaced_by: ['text', (watch) => watch.replacedBy],
        rival_hash: ['text', (watch) => watch.rivalHash],
        further: ['jsonb', (watch) => json(watch.further)],
        ended_height: ['bigint', (watch) => watch.endedHeight],
        error: ['text', (watch) => watch.error],
        execution: ['jsonb', (watch) => json(watch.execution)],
        fee: ['jsonb', (watch) => json(watch.fee)],
        paid: ['boolean', (watch) => watch.paid],
        dispute: ['text', (watch) => watch.dispute],
        dispute_answers: ['jsonb', (watch) => json(watch.disputeAnswers)],
        since_height: ['bigint', (watch) => watch.sinceHeight],
        changed: ['boolean', (watch) => watch.changed],
        restarts_ttl: ['boolean', (watch) => watch.restartsTtl],
        looked_for: ['text', (watch) => watch.lookedFor],
        needs_judging: ['boolean', (watch) => watch.needsJudging],
        delay_ms: ['float8', (watch) => watch.delayMs],
      },
      [ttlMs, revision],
    );
    await tx.query(
      `UPDATE watched_transactions old SET status = new.status, block_height = new.block_height, block_hash = new.block_hash,
         sender = new.sender, nonce = new.nonce, request = new.request, replaced_by = new.replaced_by, error = new.error,
         execution = new.execution, fee = new.fee, paid = new.paid, dispute = new.dispute, since_height = new.since_height,
         rival_hash = new.rival_hash, further = new.further, ended_height = new.ended_height,
         is_unjudged = is_unjudged OR needs_judging,
         unjudged_revision = CASE WHEN needs_judging THEN least(unjudged_revision, $2) ELSE unjudged_revision END,
         dispute_answers = coalesce(new.dispute_answers, old.dispute_answers),
         version = version + changed::integer, updated_at = CASE WHEN changed THEN now() ELSE updated_at END,
         expires_at = CASE WHEN restarts_ttl THEN ${msFromNow('$1')} ELSE expires_at END,
         finished_at = CASE WHEN new.status NOT IN ('PENDING', 'INCLUDED') THEN coalesce(finished_at, now()) END,
         look_until = CASE looked_for WHEN 'ever' THEN 'infinity'
           WHEN '1 day' THEN coalesce(nullif(look_until, 'infinity'), now() + interval '1 day') END,
         next_check_at = CASE WHEN looked_for = '1 day' AND look_until <= now() THEN 'infinity'
           ELSE least(${msFromNow('delay_ms')}, CASE WHEN expires_at > now() THEN expires_at END) END,
         lease_epoch = NULL, lease_until = NULL
       FROM (${select}) new WHERE old.id = new.id`,
      parameters,
    );
  }
}
