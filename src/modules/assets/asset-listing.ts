import { Injectable } from '@nestjs/common';
import { type AssetConfig, type Chain, cursorsOf, fromBlockFault, stillPredatesUpgrade } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainFamilies } from '../../providers';
import { AddressBook } from '../accounts';
import { Books } from '../balances';
import { type AssetRecord, ChainCatalog, ParkedBlocks, type UnreadReason } from '../chains';
import { LateAnnouncements, Ledger, type LedgerWriter } from '../ledger';
import { ReconciliationsService } from '../reconciliations';
import { CatchUps } from '../sync-runs';
import { isSameOnChain, planAssetChanges, keepingLoweredFromBlock, type StoredAsset } from './asset-changes';

const DEFAULTS = { minAmount: null, reviewFrom: null, large: null, wrapped: false, fullName: null };

/** Stores assets, from the chains file or from the API, with the catch-up that each change calls for. */
@Injectable()
export class AssetListing {
  constructor(
    private readonly catalog: ChainCatalog,
    private readonly addressBook: AddressBook,
    private readonly ledger: Ledger,
    private readonly announcements: LateAnnouncements,
    private readonly books: Books,
    private readonly catchUps: CatchUps,
    private readonly parked: ParkedBlocks,
    private readonly families: ChainFamilies,
    private readonly reconciliations: ReconciliationsService,
  ) {}

  /** Like `apply`, for the chains file, which is applied again at every start. */
  async applyConfigured(writer: LedgerWriter, configured: AssetConfig[]): Promise<string[]> {
    const stored = await this.catalog.assetsOf(writer.tx, writer.chain.id);
    return this.apply(
      writer,
      configured.map((asset) => keepingLoweredFromBlock(asset, stored)),
    );
  }

  /** Makes the stored assets agree with these. Gives the mistakes that it found, and then the caller must roll back. */
  async apply(writer: LedgerWriter, wanted: AssetConfig[]): Promise<string[]> {
    const { tx, chain } = writer;
    const stored: StoredAsset[] = [];
    for (const asset of await this.catalog.assetsOf(tx, chain.id)) {
      stored.push({
        ...asset,
        hasTransfers:
          (await this.ledger.hasTransfersOf(tx, asset.id)) || (await this.books.hasAny(tx, asset.id)),
      });
    }
    const { inserts, updates, mistakes } = planAssetChanges(wanted, stored);
    const untouched = stored.filter((row) => !updates.some(({ before }) => before === row));
    const all = [...untouched, ...updates.map(({ after }) => after), ...inserts];
    // Stored assets stay listed when the file leaves them out, so check them together with the file's.
    const fault = this.families.of(chain.config).assetListFault?.(
      all.filter(({ enabled }) => enabled),
      chain.config,
    );
    if (fault !== undefined)
      mistakes.push(
        `${all.map(({ symbol }) => symbol).join(', ')}: ${fault}. An asset that was listed once stays listed until it has enabled: false`,
      );
    for (const { symbol, fromBlock } of wanted) {
      const tooHigh = fromBlockFault(chain, fromBlock);
      if (tooHigh !== undefined) mistakes.push(`${symbol}: fromBlock ${tooHigh}`);
    }
    if (mistakes.length > 0) return mistakes;

    for (const { before, after } of updates) await this.change(writer, before, after);
    for (const asset of inserts) await this.add(writer, asset);
    return [];
  }

  private async add({ tx, chain }: LedgerWriter, asset: AssetConfig): Promise<void> {
    const next = cursorsOf(chain).confirmed.height + 1;
    const { fromBlock = next, checkDecimals = true, enabled } = asset;
    const disabledFrom = enabled ? null : Math.min(fromBlock, next);
    const saved = await this.catalog.saveAsset(tx, chain.id, {
      ...DEFAULTS,
      ...asset,
      fromBlock,
      fromBlockBeforeReorg: null,
      checkDecimals,
      disabledFrom,
      predatesUpgrade: false,
    });
    if (enabled) await this.catchUp(tx, chain, saved.id, fromBlock, 'ASSET_FROM_BLOCK');
  }

  private async change(writer: LedgerWriter, before: AssetRecord, after: AssetConfig): Promise<void> {
    const { tx, chain } = writer;
    const { id } = before;
    const { fromBlock = before.fromBlock, checkDecimals = true, enabled } = after;
    const isLowered = fromBlock < before.fromBlock;
    // No block has been read for a contract that has just been corrected.
    const needsAllBlocks = isLowered || !isSameOnChain(before, after);
    const unreadFrom = Math.min(before.disabledFrom ?? Infinity, needsAllBlocks ? fromBlock : Infinity);
    const disabledFrom = enabled
      ? null
      : Math.min(unreadFrom, await this.catchUps.suspend(tx, chain, { assetId: id }, fromBlock));
    await this.catalog.saveAsset(tx, chain.id, {
      ...DEFAULTS,
      ...after,
      id,
      fromBlock,
      fromBlockBeforeReorg: fromBlock === before.fromBlock ? before.fromBlockBeforeReorg : null,
      checkDecimals,
      disabledFrom,
      predatesUpgrade: stillPredatesUpgrade(chain, before, fromBlock),
    });
    if (isLowered)
      await this.announcements.announceHistorical(
        writer,
        { assetId: id },
        { fromBlock, toBlock: before.fromBlock - 1 },
      );
    if (enabled && !before.enabled) await this.parked.release(tx, chain, id);
    if (enabled)
      await this.catchUp(tx, chain, id, unreadFrom, before.enabled ? 'ASSET_FROM_BLOCK' : 'ASSET_ENABLED');
    // Healing finds the wraps that were passed over. A catch-up would also store those that an adjustment stands for.
    // An upgrade from 0.1.0 marks the well-known tokens too, and must not start a read of all history.
    const hasPassedBlocks = (chain.confirmedHeight ?? -1) > (chain.upgradeHeight ?? -1);
    if (after.wrapped && !before.wrapped && hasPassedBlocks) await this.reconciliations.queue(tx, chain.id);
  }

  private async catchUp(
    tx: Transaction,
    chain: Chain,
    assetId: number,
    fromBlock: number,
    reason: UnreadReason,
  ): Promise<void> {
    if (fromBlock > cursorsOf(chain).confirmed.height) return;
    // Nothing before the earliest address's `fromBlock` could be announced.
    const first = Math.max(fromBlock, (await this.addressBook.lowestFromBlock(tx, chain.id)) ?? Infinity);
    if (!Number.isFinite(first)) return;
    await this.addressBook.noteAssetCatchUp(tx, chain, first);
    await this.catchUps.owe(tx, chain, first, reason, { assetId });
  }
}
