import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { msFromNow, Parameters, type Transaction } from '../../../platform/database';
import type { PollResult, Position } from '../chain-position';
import { ChainEntity } from './chain.entity';
import { moveScannedSql } from './cursor-sql';

/** The columns of `chains` that change as a chain is read. Most new values depend on the old ones, so this is SQL. */
@Injectable()
export class ChainProgressRepository {
  async moveCursors(tx: Transaction, id: string, { scanned, confirmed, head }: Position): Promise<void> {
    const parameters = new Parameters();
    const { bind, values } = parameters;
    const height = bind(confirmed.height);
    await tx.query(
      `${moveScannedSql(parameters, scanned, head)},
         confirmed_at = CASE WHEN confirmed_height >= ${height} THEN confirmed_at ELSE now() END,
         confirmed_height = ${height}, confirmed_hash = ${bind(confirmed.hash)}
       WHERE id = ${bind(id)}`,
      values,
    );
  }

  async setHead(tx: Transaction, id: string, headHeight: number): Promise<void> {
    await tx.query(
      `UPDATE chains SET head_moved_at = CASE WHEN head_height >= $2 THEN head_moved_at ELSE now() END, head_height = $2
       WHERE id = $1`,
      [id, headHeight],
    );
  }

  async lowerUpgradeHeight(tx: Transaction, id: string, upgradeHeight: number): Promise<void> {
    await tx.orm((orm) =>
      orm.update(ChainEntity, { id, upgradeHeight: MoreThan(upgradeHeight) }, { upgradeHeight }),
    );
  }

  async halt(tx: Transaction, id: string, lastError: string): Promise<void> {
    await tx.orm((orm) => orm.update(ChainEntity, { id }, { status: 'HALTED', lastError }));
  }

  async setProviderError(tx: Transaction, id: string, error: string | null): Promise<void> {
    await tx.query(
      `UPDATE chains SET status = $2, last_error = $3
       WHERE id = $1 AND status <> 'HALTED' AND (status, last_error) IS DISTINCT FROM ($2, $3)`,
      [id, error === null ? 'UP' : 'DOWN', error],
    );
  }

  async recordPoll(
    tx: Transaction,
    id: string,
    { head, error, isDown }: PollResult,
    stallAfterMs: number,
  ): Promise<void> {
    const headIsSame = `head_height IS NOT DISTINCT FROM coalesce($2, head_height)`;
    const stalled = `(${headIsSame} AND head_moved_at < ${msFromNow('$5')})`;
    await tx.query(
      `UPDATE chains SET head_height = coalesce($2, head_height),
         head_moved_at = CASE WHEN ${headIsSame} THEN head_moved_at ELSE now() END,
         status = CASE WHEN $4 OR ${stalled} THEN 'DOWN' WHEN $3::text IS NULL THEN 'UP' ELSE status END,
         last_error = coalesce($3, CASE WHEN ${stalled} THEN 'The head of the chain has stopped moving.' END)
       WHERE id = $1 AND status <> 'HALTED'`,
      [id, head, error, isDown, -stallAfterMs],
    );
  }
}
