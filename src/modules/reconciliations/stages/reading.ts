import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database';
import type { BalanceReading, TimedBlock } from '../../../providers';
import { AddressBook } from '../../accounts';
import { firstAnnouncedBlock, takesAsset } from '../../ledger';
import { BEFORE_ALL_ITEMS, type Stage } from '../reconciliation';
import { ItemsRepository, type NewItem } from '../store/items.repository';
import type { Step } from './step';

const BALANCES_AT_ONCE = 6000;
/** A node may keep a block's state for less than a minute, and a reorg takes it away too. */
const FAILURES_BEFORE_NEWER_BLOCK = 2;

/** Asks the chain for the balances of the next few addresses. */
@Injectable()
export class Reading {
  constructor(
    private readonly db: Database,
    private readonly addressBook: AddressBook,
    private readonly items: ItemsRepository,
  ) {}

  async step(step: Step<'reading'>): Promise<void> {
    const { state, progress, chain, balances, call } = step;
    const assets = chain.assets.filter(({ id }) => progress.assetIds.includes(id));
    const limit = Math.ceil(BALANCES_AT_ONCE / Math.max(1, assets.length));
    const owners = await this.addressBook.activeAfter(this.db, chain.id, progress.lastSeq, limit);
    const holdings = owners.flatMap((owner) =>
      assets
        .filter((asset) => takesAsset(owner, asset))
        .map((asset) => ({ owner, address: owner.address, asset })),
    );
    const blocks = await this.blocksWithCurrent(step);
    const readings = holdings.length > 0 ? await balances.read(holdings, blocks.at(-1), call) : [];
    const items = holdings.map(({ owner, asset }, index): NewItem => {
      const reading = readings[index] as BalanceReading;
      return {
        ...reading,
        seq: owner.seq,
        addressId: owner.id,
        address: owner.address,
        assetId: asset.id,
        fromBlock: firstAnnouncedBlock(owner, asset),
      };
    });

    const points = [...blocks, ...readings].sort((a, b) => a.height - b.height);
    const [lowest, highest] = [points[0], points.at(-1)];
    const isHigher = highest && highest.height > (state.blockHeight ?? -1);
    const stage: Stage =
      owners.length === limit
        ? step.stage
        : { name: 'comparing', after: BEFORE_ALL_ITEMS, next: { name: 'opening', after: null } };
    await step.commit(async (tx) => {
      await this.items.insert(tx, state.id, items);
      return {
        ...(isHigher && { blockHeight: highest.height, blockTime: new Date(highest.timeMs) }),
        progress: {
          stage,
          blocks,
          lastSeq: owners.at(-1)?.seq ?? progress.lastSeq,
          lowestHeight:
            lowest && lowest.height < (progress.lowestHeight ?? Infinity)
              ? lowest.height
              : progress.lowestHeight,
        },
      };
    });
  }

  private async blocksWithCurrent({
    state,
    progress,
    balances,
    call,
  }: Step<'reading'>): Promise<TimedBlock[]> {
    const needsOne = progress.blocks.length === 0 || state.failures >= FAILURES_BEFORE_NEWER_BLOCK;
    return needsOne && balances.newestBlock
      ? [...progress.blocks, await balances.newestBlock(call)]
      : progress.blocks;
  }
}
