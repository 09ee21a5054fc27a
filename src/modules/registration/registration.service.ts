import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, isFollowed, MAX_HEIGHT, requireReachableFromBlock } from '../../domain';
import { Database } from '../../platform/database';
import { type Address, AddressBook, AddressesService } from '../accounts';
import { ActionLog } from '../audit';
import { UnreadBlocks } from '../chains';
import { Ledger } from '../ledger';
import { CatchUps } from '../sync-runs';
import type { RegisterAddressDto, UpdateAddressDto } from './api/registration.dto';
import { addressTaken } from './draft';
import { Registrar } from './registrar';

/** Registers or changes one address, and queues the catch-up that this calls for in the same transaction. */
@Injectable()
export class RegistrationService {
  constructor(
    private readonly db: Database,
    private readonly registrar: Registrar,
    private readonly addresses: AddressesService,
    private readonly addressBook: AddressBook,
    private readonly unread: UnreadBlocks,
    private readonly ledger: Ledger,
    private readonly catchUps: CatchUps,
    private readonly actions: ActionLog,
  ) {}

  async register(caller: Caller, accountId: string, item: RegisterAddressDto): Promise<Address> {
    const address = await this.db.transaction(async (tx) => {
      const [registration] = await this.registrar.register(tx, [{ ...item, accountId }]);
      if (registration?.kind === 'refused') throw registration.error;
      if (registration?.kind !== 'created') throw addressTaken('is already registered');
      const { id, fromBlock } = registration.address;
      // A new address on a chain that is not followed waits for its first automatic sync, or for a request.
      if (isFollowed(registration.chain.config))
        await this.catchUps.owe(tx, registration.chain, fromBlock, 'ADDRESS_FROM_BLOCK', { addressId: id });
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
      requireReachableFromBlock(chain, change.fromBlock);
      if (fromBlock > before.fromBlock && (await this.ledger.hasSeenBelow(tx, id, fromBlock))) {
        const detail =
          'A transfer below that block has been announced as SEEN, so its end will be announced too.';
        throw new ConflictError('transfer_in_progress', detail);
      }

      const unreadFrom = Math.min(before.disabledFrom ?? Infinity, isLowered ? fromBlock : Infinity);
      const isActive =
        change.status === undefined ? before.disabledFrom === null : change.status === 'ACTIVE';
      const disabledFrom = isActive
        ? null
        : Math.min(unreadFrom, await this.unread.suspend(tx, chain, { addressId: id }, fromBlock));
      // Whoever lowers it to before the upgrade asks for what is found there.
      const predatesUpgrade =
        before.predatesUpgrade && !(isLowered && fromBlock <= (chain.upgradeHeight ?? -1));
      await this.addressBook.changeSettings(tx, id, {
        label: label || null,
        fromBlock,
        disabledFrom,
        predatesUpgrade,
      });
      if (isLowered) await writer.announceHistorical({ addressId: id }, { fromBlock, toBlock: MAX_HEIGHT });
      if (isActive && Number.isFinite(unreadFrom)) {
        const reason = before.disabledFrom === null ? 'ADDRESS_FROM_BLOCK' : 'ADDRESS_ENABLED';
        await this.catchUps.owe(tx, chain, unreadFrom, reason, { addressId: id });
      }
      return this.addresses.get(id, tx);
    });
    this.actions.record(caller, 'address.update', id);
    return updated;
  }
}
