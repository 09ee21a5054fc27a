import { Injectable } from '@nestjs/common';
import type { BlockRange, Placement } from '../../../domain';
import type { Sql, Transaction } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import type { Change } from '../ingestion/transfer-plan';
import type { HistoricalOf } from '../transfer';
import { CHANGE } from './ingestion.repository';
import { PendingAnnouncementEntity } from './pending-announcement.entity';

const TRANSFERS_AT_ONCE = 1000;
const BEFORE_ALL_IDS = '00000000-0000-0000-0000-000000000000';

export type PendingAnnouncement = PendingAnnouncementEntity;

/** Clears what keeps stored transfers from being announced. Writes need the chain's lock. */
@Injectable()
export class AnnouncementsRepository {
  add(
    tx: Transaction,
    chainId: string,
    { addressId, assetId }: HistoricalOf,
    blocks: BlockRange,
  ): Promise<PendingAnnouncement> {
    const pending = {
      chainId,
      addressId: addressId ?? null,
      assetId: assetId ?? null,
      ...blocks,
      afterId: BEFORE_ALL_IDS,
    };
    return tx.orm((orm) => orm.save(orm.create(PendingAnnouncementEntity, pending), { transaction: false }));
  }

  oldest(tx: Transaction, chainId: string): Promise<PendingAnnouncement | null> {
    return tx.orm((orm) =>
      orm.findOne(PendingAnnouncementEntity, { where: { chainId }, order: { id: 'ASC' } }),
    );
  }

  async chainIds(sql: Sql): Promise<string[]> {
    const rows = await sql.query<{ id: string }>('SELECT DISTINCT chain_id AS id FROM pending_announcements');
    return rows.map(({ id }) => id);
  }

  /** Looks at the next few historical rows, and clears the flag on those that their address and their asset now cover. */
  async clearSomeHistorical(
    tx: Transaction,
    pending: PendingAnnouncement,
    quorum: number,
  ): Promise<Change[]> {
    const { id, addressId, assetId, fromBlock, afterId, toBlock } = pending;
    const batch = await tx.query<{ id: string; height: number }>(
      `SELECT id, block_height AS height FROM transfers
       WHERE ${addressId === null ? 'asset_id' : 'address_id'} = $1 AND historical
         AND (block_height, id) > ($2, $3) AND block_height <= $4
       ORDER BY block_height, id LIMIT ${TRANSFERS_AT_ONCE}`,
      [addressId ?? assetId, fromBlock, afterId, toBlock],
    );
    const last = batch[TRANSFERS_AT_ONCE - 1];
    if (last)
      await tx.orm((orm) =>
        orm.update(PendingAnnouncementEntity, { id }, { fromBlock: last.height, afterId: last.id }),
      );
    else await tx.orm((orm) => orm.delete(PendingAnnouncementEntity, { id }));

    const isWatched = `EXISTS (SELECT FROM ${ADDRESSES_VIEW} a WHERE a.id = transfers.address_id AND block_height >= a.from_block AND (
      (coalesce(asset_id = ANY(asset_ids), true) AND block_height >= coalesce((asset_from_blocks ->> asset_id::text)::bigint, 0))
      OR EXISTS (SELECT FROM jsonb_to_recordset(former_assets) former ("assetId" integer, "fromBlock" bigint, "toBlock" bigint)
                 WHERE "assetId" = asset_id AND block_height BETWEEN "fromBlock" AND "toBlock")) OFFSET 0)`;
    return tx.query(
      announceSql(
        'historical = false',
        `id = ANY($2) AND coalesce(asset_id = $3, true) AND ${isWatched}
         AND block_height + 0 >= (SELECT from_block FROM ${ASSETS_VIEW} asset WHERE asset.id = transfers.asset_id)`,
      ),
      [quorum, batch.map((row) => row.id), assetId],
    );
  }

  /** Clears all that keeps a transaction's live rows at one address from being announced. */
  clearFlagsOfTransaction(
    tx: Transaction,
    addressId: string,
    { txHash, blockHash }: Placement,
    quorum: number,
  ): Promise<Change[]> {
    return tx.query(
      announceSql(
        'historical = false, below_minimum = false',
        'tx_hash = $2 AND block_hash IS NOT DISTINCT FROM $3 AND address_id = $4 AND (historical OR below_minimum)',
      ),
      [quorum, txHash, blockHash, addressId],
    );
  }
}

/**
 * SQL that clears flags which kept rows from being announced. A confirmed row that fewer endpoints than the quorum, $1,
 * have verified goes back to `SEEN` and is held. That is safe because it was never announced.
 */
function announceSql(assignments: string, condition: string): string {
  const isUnverified = `status = 'CONFIRMED' AND (coalesce(verified_by, 0) < $1 OR hold IS NOT NULL)`;
  const ifUnverified = (column: string, value: string): string =>
    `${column} = CASE WHEN ${isUnverified} THEN ${value} ELSE ${column} END`;
  return `WITH changed AS (
      UPDATE transfers SET ${assignments}, ${ifUnverified('status', "'SEEN'")}, ${ifUnverified('confirmed_at', 'NULL')},
        ${ifUnverified('hold', "coalesce(hold, 'AWAITING_QUORUM')")}, ${ifUnverified('held_at', 'now()')}, ${ifUnverified('next_check_at', 'now()')}
      WHERE ${condition} AND status <> 'REVERTED' RETURNING ${CHANGE}
    ) SELECT * FROM changed ORDER BY "blockHeight"`;
}
