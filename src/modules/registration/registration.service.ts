import { Injectable } from '@nestjs/common';
import { type Caller, isFollowed } from '../../domain';
import { type Address, AddressesService } from '../accounts';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import { CatchUps } from '../sync-runs';
import { AddressVetting } from './address-vetting';
import type { RegisterAddressDto } from './api/registration.dto';
import { addressTaken } from './draft';
import { Registrar } from './registrar';

/** Registers one address, and queues the catch-up that this calls for in the same transaction. */
@Injectable()
export class RegistrationService {
  constructor(
    private readonly chains: ChainsService,
    private readonly registrar: Registrar,
    private readonly addresses: AddressesService,
    private readonly vetting: AddressVetting,

    private readonly catchUps: CatchUps,
    private readonly audit: AuditLog,
  ) {}

  async register(caller: Caller, accountId: string, item: RegisterAddressDto): Promise<Address> {
    const refusal = (await this.vetting.refusalsAmong([item])).get(item);
    if (refusal) throw refusal;
    return this.chains.withLocks([item.chainId], async (tx, chains) => {
      const [registration] = await this.registrar.register(tx, chains, [{ ...item, accountId }]);
      if (registration?.kind === 'refused') throw registration.error;
      if (registration?.kind !== 'created') throw addressTaken('is already registered');
      const { id, fromBlock } = registration.address;
      // A new address on a chain that is not followed waits for its first automatic sync, or for a request.
      if (isFollowed(registration.chain.config))
        await this.catchUps.owe(tx, registration.chain, fromBlock, 'ADDRESS_FROM_BLOCK', { addressId: id });
      const after = await this.addresses.get(id, tx);
      await this.audit.record(tx, caller, { action: 'address.register', targetId: id, after });
      return after;
    });
  }
}
