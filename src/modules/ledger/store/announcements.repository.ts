import { Injectable } from '@nestjs/common';
import type { BlockRange } from '../../../domain';
import { firstRowsSql, type Transaction } from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { HistoricalOf } from '../transfer';
import { PendingAnnouncementEntity } from './pending-announcement.entity';
import { AFTER_ALL_IDS, BEFORE_ALL_IDS } from './id-bounds';

const TRANSFERS_AT_ONCE = 1000;

export type PendingAnnouncement = PendingAnnouncementEntity;

type SilentRow = Pick<TransferRow, 'id' | 'addressId' | 'assetId' | 'blockHeight' | 'txHash'>;

/** Finds the stored transfers that a lowered `fromBlock` may announce. Writes need the chain's lock. */
@Injectable()
export class AnnouncementsRepository {
  constructor(private readonly look: SharedLook) {}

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

  chainIds(): Promise<string[]> {
    return this.look.ids('SELECT DISTINCT chain_id FROM pending_announcements');
  }

  /** The next few historical transfers of a pending announcement, which is moved past them or ended. */
  async takeBatch(tx: Transaction, pending: PendingAnnouncement): Promise<SilentRow[]> {
    const { id, addressId, assetId, fromBlock, afterId, toBlock } = pending;
    const next = `SELECT id, address_id AS "addressId", asset_id AS "assetId", block_height AS "blockHeight", tx_hash AS "txHash"
       FROM transfers WHERE ${addressId === null ? 'asset_id' : 'address_id'} = $1 AND historical
         AND (block_height, id) > ($2, $3) AND (block_height, id) <= ($4, '${AFTER_ALL_IDS}')
       ORDER BY block_height, id`;
    const batch = await tx.query<SilentRow>(firstRowsSql(next, TRANSFERS_AT_ONCE), [
      addressId ?? assetId,
      fromBlock,
      afterId,
      toBlock,
    ]);
    const last = batch[TRANSFERS_AT_ONCE - 1];
    if (last)
      await tx.orm((orm) =>
        orm.update(PendingAnnouncementEntity, { id }, { fromBlock: last.blockHeight, afterId: last.id }),
      );
    else await tx.orm((orm) => orm.delete(PendingAnnouncementEntity, { id }));
    return batch.filter((row) => (assetId ?? row.assetId) === row.assetId);
  }
}
