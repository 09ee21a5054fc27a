import { Injectable } from '@nestjs/common';
import {
  type BlockRange,
  type Caller,
  type Chain,
  coversBlock,
  cursorsOf,
  found,
  InvalidInputError,
  spanOf,
} from '../../../domain';
import { Config } from '../../../platform/config';
import { Database, type Sql, type Transaction } from '../../../platform/database';
import { AuditLog } from '../../audit';
import { ChainAnnouncer } from '../chain-announcer';
import { ChainsService } from '../chains.service';
import { AssetsRepository } from '../store/assets.repository';
import { DismissedBlocksRepository } from '../store/dismissed-blocks.repository';
import {
  UnreadBlocksRepository,
  type UnreadFilter,
  type UnreadPart,
} from '../store/unread-blocks.repository';
import { ParkedBlocks } from './parked-blocks';
import {
  ALL_BLOCKS,
  type BlocksRead,
  type Gap,
  UNREADABLE,
  type UnreadReason,
  type UnreadScope,
} from './unread';

/**
 * Tracks the blocks that the follower has passed and that must still be read. Whatever makes blocks need reading
 * records them here in its own transaction, and only the commit that has read them removes them. Every method that
 * takes a transaction needs the chain's lock.
 */
@Injectable()
export class UnreadBlocks {
  private readonly firstRetryMs: number;

  constructor(
    private readonly db: Database,
    private readonly unread: UnreadBlocksRepository,
    private readonly dismissed: DismissedBlocksRepository,
    private readonly assets: AssetsRepository,
    private readonly parked: ParkedBlocks,
    private readonly announcer: ChainAnnouncer,
    private readonly chains: ChainsService,
    private readonly audit: AuditLog,
    config: Config,
  ) {
    this.firstRetryMs = Math.min(config.runs.retry.baseDelayMs, config.runs.retry.maxDelayMs);
  }

  async record(
    tx: Transaction,
    chainId: string,
    blocks: BlockRange,
    reason: UnreadReason,
    { addressId = null, assetId = null }: UnreadScope = {},
  ): Promise<void> {
    const part = {
      ...blocks,
      addressId,
      assetId,
      reason,
      awaitsRescan: reason === 'CATCH_UP_DEFERRED',
      lastError: null,
    };
    await this.unread.add(tx, chainId, [part], this.firstRetryMs);
    // The catch-up will leave out disabled assets, so they need these blocks when they are enabled again.
    if (addressId !== null) await this.parked.parkAddress(tx, chainId, { ...blocks, addressId }, assetId);
    else if (assetId === null) await this.assets.lowerDisabledFrom(tx, chainId, blocks.fromBlock);
  }

  /** Records blocks that the follower passes without having read them. */
  async recordGaps(tx: Transaction, chainId: string, gaps: Gap[]): Promise<void> {
    for (const gap of gaps) {
      const justBefore = { fromBlock: gap.fromBlock - 1, toBlock: gap.fromBlock - 1 };
      const neighbours = await this.unread.partsIn(tx, chainId, justBefore);
      const continuesOne = neighbours.some(
        (part) => part.reason === UNREADABLE && part.addressId === null && part.assetId === gap.assetId,
      );
      const unreadable = asGap({ ...gap, addressId: null, awaitsRescan: false }, gap);
      await this.unread.add(tx, chainId, [unreadable], this.firstRetryMs);
      if (!continuesOne) await this.announcer.announceGap(tx, chainId, gap);
    }
  }

  /** Call in the commit that stores a page. What the page could not read stays, as a gap. */
  async markRead(tx: Transaction, chain: Chain, read: BlocksRead): Promise<void> {
    if (!chain.hasUnread) return;
    const { kind, addressId } = read.purpose;
    const filter: UnreadFilter = {
      addressId,
      assetIds: read.assetIds,
      awaitsRescan: kind === 'rescan' ? undefined : false,
    };
    // Blocks that were deferred while a rescan was under way wait for the next one.
    const stillUnread =
      kind === 'rescan'
        ? await this.unread.partsIn(tx, chain.id, read, { ...filter, reason: 'CATCH_UP_DEFERRED' })
        : [];
    const newGaps: Gap[] = [];
    for (const gap of read.gaps) {
      const parts = (await this.unread.partsIn(tx, chain.id, gap, filter)).filter(
        ({ assetId, reason }) =>
          reason !== 'CATCH_UP_DEFERRED' &&
          (assetId === null || gap.assetId === null || assetId === gap.assetId),
      );
      stillUnread.push(...parts.map((part) => asGap(part, gap)));
      const fresh = parts.filter(({ reason }) => reason !== UNREADABLE);
      if (fresh.length > 0) newGaps.push({ ...gap, ...spanOf(fresh) });
    }
    await this.unread.replace(tx, chain.id, read, filter, stillUnread, this.firstRetryMs);
    for (const gap of newGaps) await this.announcer.announceGap(tx, chain.id, gap);
  }

  /** A rescan was asked for, so deferred blocks among these are from now on read like any others, even if it fails. */
  async stopDeferring(tx: Transaction, chainId: string, blocks: BlockRange): Promise<void> {
    const filter = { reason: 'CATCH_UP_DEFERRED' } as const;
    const deferred = await this.unread.partsIn(tx, chainId, blocks, filter);
    const instead = deferred.map((part): UnreadPart => ({
      ...part,
      reason: 'ADDRESS_FROM_BLOCK',
      awaitsRescan: false,
    }));
    if (instead.length > 0)
      await this.unread.replace(tx, chainId, blocks, filter, instead, this.firstRetryMs);
  }

  /**
   * Call when an address or an asset is disabled. Reads will leave it out from now on, so this takes off what is unread
   * for it alone, and gives the block from which it must catch up when it is enabled again.
   */
  async suspend(
    tx: Transaction,
    chain: Chain,
    target: { addressId: string } | { assetId: number },
    fromBlock: number,
  ): Promise<number> {
    const lowest = await this.unread.lowest(tx, chain.id, target, fromBlock);
    // Blocks that await a rescan stay listed, since the catch-up will not announce what it finds in them.
    if ('addressId' in target) await this.dropFor(tx, chain.id, [target.addressId]);
    else
      await this.unread.replace(tx, chain.id, ALL_BLOCKS, {
        assetIds: [target.assetId],
        awaitsRescan: false,
      });
    return Math.min(lowest ?? Infinity, cursorsOf(chain).confirmed.height + 1);
  }

  /** Like `suspend`, for many addresses that will catch up from their `fromBlock` if they are enabled again. */
  dropFor(tx: Transaction, chainId: string, addressIds: string[]): Promise<void> {
    return this.unread.removeFor(tx, chainId, addressIds);
  }

  /** The confirmed cursor has gone back to this height, so the follower reads all above it again. */
  leaveToFollower(tx: Transaction, chainId: string, height: number): Promise<void> {
    return this.unread.replace(tx, chainId, { ...ALL_BLOCKS, fromBlock: height + 1 }, {});
  }

  /**
   * Gives a predicate: whether a block of the range is unread for an asset, and does not await a rescan. With
   * `addressId`, only that address's unread blocks count.
   */
  async owedIn(
    tx: Transaction,
    chainId: string,
    range: BlockRange,
    addressId?: string,
  ): Promise<(each: { blockHeight: number; asset: { id: number } }) => boolean> {
    const byAsset = await this.unread.blocksByAsset(tx, chainId, range, { addressId, awaitsRescan: false });
    return ({ blockHeight, asset }) =>
      byAsset.some(
        ({ assetId, blocks }) => (assetId ?? asset.id) === asset.id && coversBlock(blocks, blockHeight),
      );
  }

  /** Whether any block up to this height is unread or a gap, for any address. */
  anyUpTo(sql: Sql, chainId: string, height: number): Promise<boolean> {
    return this.unread.anyIn(sql, chainId, { fromBlock: 0, toBlock: height });
  }

  /** For whom a block is unread or a gap: for all addresses, or for one of these. */
  scopesAt(
    sql: Sql,
    chainId: string,
    height: number,
    addressIds: string[],
  ): Promise<Required<UnreadScope>[]> {
    return this.unread.scopesAt(sql, chainId, height, addressIds);
  }

  /** The blocks of a range whose catch-up waits until all memos are registered. */
  deferredIn(tx: Transaction, chainId: string, range: BlockRange): Promise<BlockRange[]> {
    return this.unread.blocksIn(tx, chainId, range, { reason: 'CATCH_UP_DEFERRED' });
  }

  /** The parts of a range that are unread or a gap for all addresses, and do not await a rescan. Lowest first. */
  async owedToAllIn(chainId: string, range: BlockRange): Promise<UnreadPart[]> {
    const parts = await this.unread.partsIn(this.db, chainId, range, { awaitsRescan: false });
    return parts.filter(({ addressId }) => addressId === null);
  }

  /** What a catch-up of the whole chain still has to read of a range. Undefined if nothing. */
  async firstOwedIn(
    chainId: string,
    range: BlockRange,
  ): Promise<(BlockRange & { assetIds?: number[] }) | undefined> {
    const parts = await this.owedToAllIn(chainId, range);
    const [first] = parts;
    if (!first) return undefined;
    const { fromBlock, toBlock } = first;
    const assetIds = parts.filter((part) => part.fromBlock <= toBlock).map(({ assetId }) => assetId);
    return { fromBlock, toBlock, assetIds: assetIds.every((id) => id !== null) ? assetIds : undefined };
  }

  /** Stores why the catch-up of a chain or an address is failing, for the API to show. */
  noteError(target: { chainId: string } | { addressId: string }, error: string): Promise<void> {
    return this.unread.noteError(this.db, target, error);
  }

  dismissedIn(sql: Sql, chainId: string, range: BlockRange): Promise<BlockRange[]> {
    return this.dismissed.within(sql, chainId, range);
  }

  /** Gives blocks up for good, whatever they are unread for. */
  async dismiss(caller: Caller, chainId: string, blocks: BlockRange, reason: string): Promise<Chain> {
    if (blocks.toBlock < blocks.fromBlock)
      throw InvalidInputError.at('toBlock', 'must not be below fromBlock');
    await this.chains.withLocks([chainId], async (tx, [chain]) => {
      found(chain, 'chain');
      const unread = await this.unread.blocksIn(tx, chainId, blocks, {});
      await this.dismissed.addUnread(tx, chainId, blocks);
      await this.unread.replace(tx, chainId, blocks, {});
      await this.audit.record(tx, caller, {
        action: 'chain.dismiss_unread',
        targetId: chainId,
        before: { unread },
        after: { ...blocks, reason },
      });
    });
    return this.chains.get(chainId);
  }
}

function asGap(
  { fromBlock, toBlock, addressId, assetId, awaitsRescan }: Omit<UnreadPart, 'reason' | 'lastError'>,
  gap: Gap,
): UnreadPart {
  return {
    fromBlock,
    toBlock,
    addressId,
    assetId: assetId ?? gap.assetId,
    awaitsRescan,
    reason: UNREADABLE,
    lastError: gap.reason,
  };
}
