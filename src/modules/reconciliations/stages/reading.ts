import { Injectable } from '@nestjs/common';
import { type Asset, assetsInBalance, type Chain, comparedUnder, MAX_HEIGHT } from '../../../domain';
import { Database } from '../../../platform/database';
import type { BalanceReading, BalanceQuery, TimedBlock } from '../../../providers';
import { AddressBook, assetStartAt, type BareOwner, takesAsset } from '../../accounts';
import { ComparedBooks } from '../compared-books';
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
    private readonly books: ComparedBooks,
    private readonly items: ItemsRepository,
  ) {}

  async step(step: Step<'reading'>): Promise<void> {
    const { state, progress, chain, balances, call } = step;
    const assets = chain.assets.filter(
      ({ id }) => progress.assetIds.includes(id) && comparedUnder(chain, id) === id,
    );
    const limit = Math.ceil((balances.balancesAtOnce ?? BALANCES_AT_ONCE) / Math.max(1, assets.length));
    const owners = await this.addressBook.activeAfter(this.db, chain.id, progress.lastSeq, limit);
    const holdings = await this.holdingsOf(chain, owners, assets);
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
        fromBlock: firstComparedBlock(owner, assetsInBalance(chain, asset)),
      };
    });

    const highest = [...blocks, ...readings].sort((a, b) => a.height - b.height).at(-1);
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
        },
      };
    });
  }

  /** An address has a balance of an asset that it does not watch only if it once did, or a deposit was recovered. That is checked too. */
  private async holdingsOf(
    chain: Chain,
    owners: BareOwner[],
    assets: Asset[],
  ): Promise<(BalanceQuery & { owner: BareOwner })[]> {
    const all = owners.flatMap((owner) => assets.map((asset) => ({ owner, address: owner.address, asset })));
    const unwatched = all.filter(
      ({ owner, asset }) => !assetsInBalance(chain, asset).some((each) => takesAsset(owner, each)),
    );
    const keys = unwatched.map(({ address, asset }) => ({
      address,
      assetId: asset.id,
      blockHeight: MAX_HEIGHT,
    }));
    const standings = await this.db.transaction((tx) => this.books.standings(tx, chain, keys));
    const empty = new Set(unwatched.filter((_holding, index) => standings[index]?.expected === 0n));
    return all.filter((holding) => !empty.has(holding));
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

/** Where two assets share a balance, the address's earlier start counts, or the opening amount could hide a deposit. */
function firstComparedBlock(owner: BareOwner, assets: Asset[]): number {
  const starts = assets.flatMap((asset) => assetStartAt(owner, asset, 0) ?? []);
  return Math.max(
    owner.lowestFromBlock,
    starts.length > 0 ? Math.min(...starts) : 0,
    ...assets.map(({ fromBlock }) => fromBlock ?? 0),
  );
}
