import { Injectable } from '@nestjs/common';
import {
  assetIdsOf,
  type Caller,
  ConflictError,
  hasProvider,
  isFollowed,
  MAX_HEIGHT,
  requireConfirmedHeight,
  requireReachableFromBlock,
} from '../../../domain';
import {
  AccountsService,
  type Address,
  AddressBook,
  AddressesService,
  type AddressSettings,
} from '../../accounts';
import { AuditLog, changedFields } from '../../audit';
import { ChainProgress, ChainsService, UnreadBlocks } from '../../chains';
import { Ledger, type LedgerWriter } from '../../ledger';
import { CatchUps } from '../../sync-runs';
import type { UpdateAddressDto } from '../api/registration.dto';
import { type AssetChoice, assetIdsNamed, chooseAssets, requireAssetsStartWithAddress } from './asset-choice';
import { CurrentHead } from './current-head';

/** One request, under its chain's lock. */
interface Correction {
  writer: LedgerWriter;
  addressId: string;
  before: AddressSettings;
  change: UpdateAddressDto;
}

/** Changes a registered address, and queues the catch-up that this calls for in the same transaction. */
@Injectable()
export class AddressCorrections {
  constructor(
    private readonly accounts: AccountsService,
    private readonly addresses: AddressesService,
    private readonly addressBook: AddressBook,
    private readonly chains: ChainsService,
    private readonly progress: ChainProgress,
    private readonly unread: UnreadBlocks,
    private readonly currentHead: CurrentHead,
    private readonly ledger: Ledger,
    private readonly catchUps: CatchUps,
    private readonly audit: AuditLog,
  ) {}

  async update(caller: Caller, addressId: string, change: UpdateAddressDto): Promise<Address> {
    const { chainId, accountId } = await this.addresses.get(addressId);
    const moves = (change.accountId ?? accountId) !== accountId;
    const head = moves ? await this.currentHead.of(await this.chains.get(chainId)) : null;
    return this.ledger.withChainLock(chainId, async (writer) => {
      const { tx } = writer;
      const shown = await this.addresses.get(addressId, tx);
      await this.apply(
        { writer, addressId, before: await this.addressBook.settings(tx, addressId), change },
        head,
      );
      const updated = await this.addresses.get(addressId, tx);
      await this.audit.record(tx, caller, {
        action: 'address.update',
        targetId: addressId,
        ...changedFields(shown, updated),
      });
      return updated;
    });
  }

  private async apply(correction: Correction, head: number | null): Promise<void> {
    const { writer, addressId, before, change } = correction;
    const { tx, chain } = writer;
    const { label = before.label, fromBlock = before.fromBlock, accountId = before.accountId } = change;
    const wasActive = before.disabledFrom === null;
    const isActive = change.status === undefined ? wasActive : change.status === 'ACTIVE';
    const isLowered = fromBlock < before.fromBlock;
    requireReachableFromBlock(chain, change.fromBlock);
    if (isActive || label || accountId !== before.accountId)
      await this.accounts.requireNotErased(tx, accountId);
    if (fromBlock > before.fromBlock)
      await this.requireNoneSeen(correction, assetIdsOf(chain), fromBlock, 'below that block');
    const { extendedIds, removedIds, ...assets } = await this.assetsAfter(correction, fromBlock);
    const assetStarts = extendedIds.map((id) => Math.max(fromBlock, assets.assetFromBlocks?.[id] ?? 0));

    const unreadFrom = Math.min(
      await this.addressBook.missedFrom(tx, chain.id, before),
      isLowered ? fromBlock : Infinity,
      ...assetStarts,
    );
    await this.addressBook.changeSettings(tx, chain.id, addressId, {
      ...assets,
      accountId,
      formerAccounts:
        accountId === before.accountId ? before.formerAccounts : await this.afterMove(correction, head),
      label: label || null,
      fromBlock,
      disabledFrom: isActive
        ? null
        : Math.min(unreadFrom, await this.unread.suspend(tx, chain, { addressId }, fromBlock)),
      disabledRevision: isActive ? null : chain.revision,
      // Whoever lowers it to before the upgrade asks for what is found there.
      predatesUpgrade: before.predatesUpgrade && !(isLowered && fromBlock <= (chain.upgradeHeight ?? -1)),
    });
    // A page that is being read for this address has the old assets, and would pass for one with the new.
    if (extendedIds.length + removedIds.length > 0) await this.progress.discardReadsInFlight(tx, chain.id);

    const blocks = { fromBlock, toBlock: MAX_HEIGHT };
    if (isLowered) await writer.announceHistorical({ addressId }, blocks);
    else for (const assetId of extendedIds) await writer.announceHistorical({ addressId, assetId }, blocks);
    if (isActive && Number.isFinite(unreadFrom))
      await this.catchUps.owe(tx, chain, unreadFrom, wasActive ? 'ADDRESS_FROM_BLOCK' : 'ADDRESS_ENABLED', {
        addressId,
      });
  }

  private async assetsAfter(correction: Correction, fromBlock: number): Promise<AssetChoice> {
    const { writer, before, change } = correction;
    const { chain } = writer;
    const { assets, assetsFromBlock } = change;
    requireReachableFromBlock(chain, assetsFromBlock, 'assetsFromBlock');
    requireAssetsStartWithAddress(assetsFromBlock, fromBlock);
    const assetIds = assets === undefined ? before.assetIds : assetIdsNamed(chain, assets, before);
    const now = (isFollowed(chain.config) ? requireConfirmedHeight(chain) : (chain.headHeight ?? -1)) + 1;
    const start = assetsFromBlock ?? change.fromBlock ?? now;
    const choice = chooseAssets(chain, before, assetIds, start, assetsFromBlock !== undefined);
    // A bridge is asked only about watched assets, so the end of such a transfer would never be heard.
    if (hasProvider(chain.config) && !isFollowed(chain.config))
      await this.requireNoneSeen(correction, choice.removedIds, MAX_HEIGHT, 'of an asset that is left out');
    return choice;
  }

  /** The old account keeps all blocks up to the head, and so all that is stored. */
  private async afterMove(
    { writer, addressId, before }: Correction,
    head: number | null,
  ): Promise<AddressSettings['formerAccounts']> {
    const { tx, chain } = writer;
    const earlier = before.formerAccounts ?? [];
    const known = Math.max(head ?? -1, chain.headHeight ?? -1, earlier.at(-1)?.toBlock ?? -1);
    const toBlock = await this.ledger.highestAt(tx, chain, addressId, known);
    return [...earlier, { accountId: before.accountId, toBlock }];
  }

  private async requireNoneSeen(
    { writer, addressId }: Correction,
    assetIds: number[],
    below: number,
    which: string,
  ): Promise<void> {
    if (await this.ledger.hasSeenBelow(writer.tx, addressId, assetIds, below))
      throw new ConflictError(
        'transfer_in_progress',
        `A transfer ${which} has been announced as SEEN, so its end will be announced too.`,
      );
  }
}
