import { Injectable } from '@nestjs/common';
import type { ChainState } from '../../../domain';
import { epochMsSql, type Sql, type Transaction } from '../../../platform/database';
import { ChainEntity } from './chain.entity';

/** Plain SQL, because every commit of transfers runs this query. Its order is the one in which chains must be locked. */
const STATES = `SELECT id, enabled, status, last_error AS "lastError", head_height AS "headHeight",
    scanned_height AS "scannedHeight", scanned_hash AS "scannedHash", scanned_at AS "scannedAt",
    confirmed_height AS "confirmedHeight", confirmed_hash AS "confirmedHash", revision, upgrade_height AS "upgradeHeight",
    dialects_height AS "dialectsHeight", ${epochMsSql('now() - head_moved_at')} AS "headStillMs",
    (SELECT true FROM unread_blocks WHERE chain_id = chains.id ORDER BY coalesce(address_id::text, '') LIMIT 1) IS NOT NULL AS "hasUnread"
  FROM chains WHERE id = ANY($1) ORDER BY id COLLATE "C"`;

export type ChainIdentity = Pick<ChainEntity, 'family' | 'network'>;

@Injectable()
export class ChainsRepository {
  findStates(sql: Sql, ids: string[]): Promise<ChainState[]> {
    return sql.query(STATES, [ids]);
  }

  lockStates(tx: Transaction, ids: string[]): Promise<ChainState[]> {
    return tx.query(`${STATES} FOR NO KEY UPDATE`, [ids]);
  }

  headHeights(sql: Sql): Promise<Pick<ChainEntity, 'id' | 'headHeight'>[]> {
    return sql.orm((orm) => orm.find(ChainEntity, { select: { id: true, headHeight: true } }));
  }

  /** Gives the chain's row, locked. */
  async insertIfMissing(tx: Transaction, id: string, identity: ChainIdentity): Promise<ChainEntity> {
    await tx.orm((orm) =>
      orm
        .createQueryBuilder()
        .insert()
        .into(ChainEntity)
        .values({ id, ...identity })
        .orIgnore()
        .execute(),
    );
    await this.lockStates(tx, [id]);
    return tx.orm((orm) => orm.findOneByOrFail(ChainEntity, { id }));
  }

  async setIdentity(tx: Transaction, id: string, identity: ChainIdentity): Promise<void> {
    await tx.orm((orm) => orm.update(ChainEntity, { id }, identity));
  }

  /** Also restarts the clock of the idle gauge, so that the time it was disabled raises no alert. */
  async setEnabled(sql: Sql, id: string, enabled: boolean): Promise<void> {
    await sql.orm((orm) =>
      orm.update(ChainEntity, { id, enabled: !enabled }, { enabled, scannedAt: () => 'now()' }),
    );
  }

  async raiseRevision(tx: Transaction, id: string): Promise<void> {
    await tx.orm((orm) => orm.increment(ChainEntity, { id }, 'revision', 1));
  }
}
