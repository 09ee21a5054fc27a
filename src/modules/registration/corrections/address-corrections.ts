import { Injectable } from '@nestjs/common';
import {
  assetIdsOf,
  type Caller,
  type Chain,
  ConflictError,
  found,
  hasProvider,
  InvalidInputError,
  isFollowed,
  MAX_HEIGHT,
  requireConfirmedHeight,
  requireReachableFromBlock,
  stillPredatesUpgrade,
} from '../../../domain';
import {
  accountErased,
  AccountsService,
  type Address,
  AddressBook,
  AddressesService,
  type AddressSettings,
} from '../../accounts';
import { AuditLog, changedFields } from '../../audit';
import { ChainProgress, ChainsService } from '../../chains';
import { LateAnnouncements, Ledger, type LedgerWriter } from '../../ledger';
import { CatchUps } from '../../sync-runs';
import type { UpdateAddressDto } from '../api/registration.dto';
import type { AccountsBy } from '../item-accounts';
import { type AssetChoice, assetIdsNamed, chooseAssets } from './asset-choice';
import { CurrentHead } from './current-head';
import { formerAccountsAfter, type Heights } from './move';
import { accountsConcerned, requirePermission } from './permission';

/** One request, under its chain's lock. */
interface Correction {
  writer: LedgerWriter;
  addressId: string;
  before: AddressSettings;
  change: UpdateAddressDto;
  heights: Heights;
  /** The accounts that the change concerns, which are locked. */
  accounts: AccountsBy;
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
    private readonly currentHead: CurrentHead,
    private readonly ledger: Ledger,
    private readonly announcements: LateAnnouncements,
    private readonly catchUps: CatchUps,
    private readonly audit: AuditLog,
  ) {}

  async update(caller: Caller, addressId: string, change: UpdateAddressDto): Promise<Address> {
    const address = await this.addresses.get(addressId);
    const { chainId } = address;
    const head = needsHead(address, change)
      ? await this.currentHead.of(await this.chains.get(chainId))
      : null;
    return this.ledger.withChainLock(chainId, async (writer) => {
      const { tx, chain } = writer;
      const shown = await this.addresses.get(addressId, tx);
      const before = await this.addressBook.settings(tx, addressId);
      const accounts = await this.accounts.findByIds(tx, accountsConcerned(before, change), true);
      requirePermission(caller, change, accounts);
      const heights = {
        head: head ?? chain.headHeight ?? -1,
        highestStored: (await this.ledger.highestAt(tx, chain, addressId)) ?? -1,
      };
      await this.apply({ writer, addressId, before, change, heights, accounts });
      const updated = await this.addresses.get(addressId, tx);
      await this.audit.record(tx, caller, {
        action: 'address.update',
        targetId: addressId,
        ...changedFields(shown, updated),
      });
      return updated;
    });
  }

  private async apply(correction: Correction): Promise<void> {
    const { writer, addressId, before, change, heights, accounts } = correction;
    const { tx, chain } = writer;
    const { fromBlock = before.fromBlock, accountId = before.accountId } = change;
    // Drop the label of an erased account here, since an erasure that is under way would miss an address that moves
    // away.
    const wasErased = accounts.get(before.accountId)?.isErased;
    const { label = wasErased ? null : before.label } = change;
    requireReachableFromBlock(chain, change.accountFromBlock, 'accountFromBlock');
    const wasActive = before.disabledFrom === null;
    const isActive = change.status === undefined ? wasActive : change.status === 'ACTIVE';
    const isLowered = fromBlock < before.fromBlock;
    requireReachableFromBlock(chain, change.fromBlock);
    const { isErased } = found(accounts.get(accountId), 'account');
    if (isErased && (isActive || label || accountId !== before.accountId)) throw accountErased();
    if (isPolled(chain) && accountId !== before.accountId && change.accountFromBlock === undefined)
      throw blockRequired(chain, 'accountFromBlock', 'move an address');
    if (fromBlock > before.fromBlock) await this.requireNoneSeenBelow(correction, fromBlock);
    const { extendedIds, removedIds, ...assets } = assetsAfter(correction, fromBlock);
    const startOf = (assetId: number): number => Math.max(fromBlock, assets.assetFromBlocks?.[assetId] ?? 0);
    const unreadFrom = Math.min(
      await this.addressBook.missedFrom(tx, chain.id, before),
      isLowered ? fromBlock : Infinity,
    );
    await this.addressBook.changeSettings(tx, chain.id, addressId, {
      ...assets,
      accountId,
      formerAccounts: formerAccountsAfter(before, change, heights),
      label: label || null,
      fromBlock,
      disabledFrom: isActive
        ? null
        : Math.min(
            unreadFrom,
            ...extendedIds.map(startOf),
            await this.catchUps.suspend(tx, chain, { addressId, accountId: before.accountId }, fromBlock),
          ),
      disabledRevision: isActive ? null : chain.revision,
      predatesUpgrade: stillPredatesUpgrade(chain, before, fromBlock),
    });
    // A page that is being read for this address has the old assets, and would pass for one with the new.
    if (extendedIds.length + removedIds.length > 0) await this.progress.discardReadsInFlight(tx, chain.id);

    const blocks = { fromBlock, toBlock: MAX_HEIGHT };
    if (isLowered) await this.announcements.announceHistorical(writer, { addressId }, blocks);
    else
      for (const assetId of extendedIds)
        await this.announcements.announceHistorical(writer, { addressId, assetId }, blocks);
    if (!isActive) return;
    // The catch-up is for that asset alone, or it would announce what was dismissed of the others.
    for (const assetId of extendedIds)
      await this.catchUps.owe(tx, chain, startOf(assetId), 'ADDRESS_FROM_BLOCK', { addressId, assetId });
    if (isPolled(chain) && removedIds.length > 0)
      await this.catchUps.owe(tx, chain, fromBlock, 'ADDRESS_FROM_BLOCK', { addressId });
    if (Number.isFinite(unreadFrom))
      await this.catchUps.owe(tx, chain, unreadFrom, wasActive ? 'ADDRESS_FROM_BLOCK' : 'ADDRESS_ENABLED', {
        addressId,
      });
  }

  private async requireNoneSeenBelow({ writer, addressId }: Correction, fromBlock: number): Promise<void> {
    if (await this.ledger.hasSeenBelow(writer.tx, addressId, assetIdsOf(writer.chain), fromBlock))
      throw new ConflictError(
        'transfer_in_progress',
        'A transfer below that block has been announced as SEEN, and must be confirmed or reverted first.',
      );
  }
}

function assetsAfter(correction: Correction, addressFromBlock: number): AssetChoice {
  const { writer, before, change, heights } = correction;
  const { chain } = writer;
  const { assets, assetsFromBlock } = change;
  requireReachableFromBlock(chain, assetsFromBlock, 'assetsFromBlock');
  if ((assetsFromBlock ?? Infinity) < addressFromBlock)
    throw InvalidInputError.at(
      'assetsFromBlock',
      `is below the address's fromBlock, ${addressFromBlock}. Lower that too`,
    );
  // A bridge may have deposits that no poll has brought yet, so its next poll ends a removed asset.
  const toBlock = isPolled(chain) ? MAX_HEIGHT : Math.max(heights.head, heights.highestStored);
  const given = assetsFromBlock ?? change.fromBlock;
  const choice = chooseAssets(chain, before, {
    assetIds: assets === undefined ? before.assetIds : assetIdsNamed(chain, assets, before.assetIds),
    fromBlock: given ?? (isFollowed(chain.config) ? requireConfirmedHeight(chain) : heights.head) + 1,
    lowersEarlierOnes: assetsFromBlock !== undefined,
    toBlock,
  });
  if (isPolled(chain) && choice.extendedIds.length > 0 && given === undefined)
    throw blockRequired(chain, 'assetsFromBlock', 'add an asset');
  return choice;
}

function isPolled({ config }: Chain): boolean {
  return hasProvider(config) && !isFollowed(config);
}

/** A bridge's head is only as new as its last report, so it cannot stand for the present moment. */
function blockRequired(chain: Chain, field: string, action: string): InvalidInputError {
  const reason = 'since a bridge does not tell its newest block';
  return InvalidInputError.at(field, `is required to ${action} on ${chain.id}, ${reason}`);
}

/** A move and the removal of an asset count from the head. */
function needsHead(
  { accountId, assets: current }: Address,
  { assets, ...change }: UpdateAddressDto,
): boolean {
  const kept = assets?.map((symbol) => symbol.toLowerCase());
  const removes =
    kept !== undefined && (current?.some((symbol) => !kept.includes(symbol.toLowerCase())) ?? true);
  return removes || ((change.accountId ?? accountId) !== accountId && change.accountFromBlock === undefined);
}
