import { Injectable } from '@nestjs/common';
import {
  type Caller,
  type Chain,
  ConflictError,
  hasProvider,
  isFollowed,
  requireEnabled,
} from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { type Address, AddressBook, AddressesService, type AddressSettings } from '../accounts';
import { ActionLog } from '../audit';
import { ChainsService } from '../chains';
import { Ledger } from '../ledger';
import { RunQueue } from '../sync-runs';
import type { RegisterAddressDto, UpdateAddressDto } from './api/registration.dto';
import { addressTaken, Registrar } from './registrar';

/** Registers or changes one address, and queues the catch-up that this calls for in the same transaction. */
@Injectable()
export class RegistrationService {
  constructor(
    private readonly db: Database,
    private readonly registrar: Registrar,
    private readonly addresses: AddressesService,
    private readonly addressBook: AddressBook,
    private readonly chains: ChainsService,
    private readonly ledger: Ledger,
    private readonly runs: RunQueue,
    private readonly actions: ActionLog,
  ) {}

  async register(caller: Caller, accountId: string, item: RegisterAddressDto): Promise<Address> {
    const address = await this.db.transaction(async (tx) => {
      const [registration] = await this.registrar.register(tx, [{ ...item, accountId }]);
      if (registration?.kind === 'refused') throw registration.error;
      if (registration?.kind !== 'created') throw addressTaken('is already registered');
      const { id, fromBlock } = registration.address;
      if (registration.catchUpTo !== null)
        await this.runs.queueCatchUp(tx, { targetType: 'ADDRESS', targetId: id, fromBlock });
      return this.addresses.get(id, tx);
    });
    this.actions.record(caller, 'address.register', address.id);
    return address;
  }

  async update(caller: Caller, id: string, change: UpdateAddressDto): Promise<Address> {
    const address = await this.addresses.get(id);
    const updated = await this.ledger.withChainLock(address.chainId, async (writer) => {
      const { tx, chain } = writer;
      const before = await this.addressBook.settings(tx, id);
      const { label = before.label, fromBlock = before.fromBlock } = change;
      const isLowered = fromBlock < before.fromBlock;
      if (isLowered) await writer.announceHistorical(id, fromBlock);
      if (fromBlock > before.fromBlock && (await this.ledger.hasSeenBelow(tx, id, fromBlock))) {
        const detail =
          'A transfer below that block has been announced as SEEN, so its end will be announced too.';
        throw new ConflictError('transfer_in_progress', detail);
      }

      const unreadFrom = Math.min(before.disabledFrom ?? Infinity, isLowered ? fromBlock : Infinity);
      const isActive =
        change.status === undefined ? before.disabledFrom === null : change.status === 'ACTIVE';
      if (isActive) await this.catchUp(tx, chain, id, unreadFrom);
      const disabledFrom = isActive
        ? null
        : Math.min(unreadFrom, await this.firstUnreadBlock(tx, chain, address, before));
      await this.addressBook.changeSettings(tx, id, { label: label || null, fromBlock, disabledFrom });
      return this.addresses.get(id, tx);
    });
    this.actions.record(caller, 'address.update', id);
    return updated;
  }

  private async catchUp(tx: Transaction, chain: Chain, id: string, fromBlock: number): Promise<void> {
    // The follower reads all above its confirmed cursor anyway.
    const lastToRead = isFollowed(chain.config) ? (chain.confirmedHeight ?? -1) : Number.MAX_SAFE_INTEGER;
    if (fromBlock > lastToRead || !hasProvider(chain.config)) return;
    // On a disabled chain the run would fail at once, and the blocks would stay unread.
    requireEnabled(chain, chain.id);
    await this.runs.queueCatchUp(tx, { targetType: 'ADDRESS', targetId: id, fromBlock });
  }

  /** Where reading must start when it is enabled again. A run that is catching up will skip it, so then that is its `fromBlock`. */
  private async firstUnreadBlock(
    tx: Transaction,
    chain: Chain,
    { id, accountId }: Address,
    { fromBlock }: AddressSettings,
  ): Promise<number> {
    const next = (chain.confirmedHeight ?? -1) + 1;
    const isCatchingUp = await this.runs.anyActive(tx, { ADDRESS: id, ACCOUNT: accountId, CHAIN: chain.id });
    return isCatchingUp ? Math.min(fromBlock, next) : next;
  }
}
