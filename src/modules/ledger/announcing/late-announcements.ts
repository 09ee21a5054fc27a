import { Injectable } from '@nestjs/common';
import type { BlockRange, Placement } from '../../../domain';
import { AddressBook } from '../../accounts';
import { ChainCatalog } from '../../chains';
import type { LedgerWriter } from '../ledger-writer';
import { AnnouncementsRepository, type PendingAnnouncement } from '../store/announcements.repository';
import type { HistoricalOf } from '../transfer';
import { isAnnounced, isNowCovered } from './announcement-rule';

/** Announces transfers that were stored silently. The caller's writer shows that it has the chain's lock. */
@Injectable()
export class LateAnnouncements {
  constructor(
    private readonly announcements: AnnouncementsRepository,
    private readonly addressBook: AddressBook,
    private readonly catalog: ChainCatalog,
  ) {}

  /** Call once a `fromBlock` that was lowered past these blocks is stored. A job does all batches but the first. */
  async announceHistorical(writer: LedgerWriter, of: HistoricalOf, blocks: BlockRange): Promise<void> {
    await this.announceBatch(writer, await this.announcements.add(writer.tx, writer.chain.id, of, blocks));
  }

  async continueAnnouncing(writer: LedgerWriter): Promise<void> {
    const pending = await this.announcements.oldest(writer.tx, writer.chain.id);
    if (pending) await this.announceBatch(writer, pending);
  }

  /** Announces a transaction's transfers at one address, whatever `fromBlock` and `minAmount` say. Gives their ids. */
  async announceTransaction(
    writer: LedgerWriter,
    addressId: string,
    { txHash, blockHash }: Placement,
  ): Promise<string[]> {
    const rows = await writer.transfersOf([{ txHash }]);
    const silent = rows.filter(
      (row) => row.addressId === addressId && row.blockHash === blockHash && !isAnnounced(row),
    );
    return writer.announce(silent, { historical: false, belowMinimum: false }, { isRecovery: true });
  }

  private async announceBatch(writer: LedgerWriter, pending: PendingAnnouncement): Promise<void> {
    const { tx, chain } = writer;
    const rows = await this.announcements.takeBatch(tx, pending);
    const addresses = await this.addressBook.findByIds(tx, [
      ...new Set(rows.map(({ addressId }) => addressId)),
    ]);
    const owners = new Map(addresses.map((owner) => [owner.id, owner]));
    // The writer's assets are from before this transaction, which may have lowered a `fromBlock`.
    const assets = await this.catalog.assetsOf(tx, chain.id);
    const covered = rows.filter(({ addressId, assetId, blockHeight }) => {
      const [owner, asset] = [owners.get(addressId), assets.find(({ id }) => id === assetId)];
      return owner && asset && isNowCovered(owner, asset, blockHeight);
    });
    await writer.announce(covered, { historical: false });
  }
}
