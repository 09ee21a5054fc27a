import { Injectable } from '@nestjs/common';
import { type Caller, type Chain, found, isFollowed } from '../../domain';
import { Config } from '../../platform/config';
import { SharedCommits, type Transaction } from '../../platform/database';
import { AccountsService, type Address, AddressesService } from '../accounts';
import { type Action, AuditLog } from '../audit';
import { ChainsService } from '../chains';
import { CatchUps } from '../sync-runs';
import { AddressVetting } from './address-vetting';
import type { BulkAddressDto, RegisterAddressDto } from './api/registration.dto';
import { addressTaken } from './draft';
import { refusalToAdd } from './item-accounts';
import { distinct, Registrar } from './registrar';

interface Request {
  caller: Caller;
  item: BulkAddressDto;
}

type LockedChains = [tx: Transaction, chains: Chain[]];

/** Registers one address, and queues the catch-up that this calls for in the same transaction. */
@Injectable()
export class RegistrationService {
  private readonly commits: SharedCommits<LockedChains, Request, Address>;

  constructor(
    chains: ChainsService,
    private readonly registrar: Registrar,
    private readonly accounts: AccountsService,
    private readonly addresses: AddressesService,
    private readonly vetting: AddressVetting,
    private readonly catchUps: CatchUps,
    private readonly audit: AuditLog,
    config: Config,
  ) {
    this.commits = new SharedCommits({
      lane: 'general',
      patienceMs: config.database.requestTimeoutMs,
      withLock: (chainId, work) => chains.withLocks([chainId], (...locked) => work(locked)),
      write: (locked, requests) => this.registerAllowed(locked, requests),
    });
  }

  async register(caller: Caller, accountId: string, item: RegisterAddressDto): Promise<Address> {
    const refusal = (await this.vetting.refusalsAmong([item])).get(item);
    if (refusal) throw refusal;
    return this.commits.submit(item.chainId, { caller, item: { ...item, accountId } });
  }

  /** Forbidden requests are set aside first, since the others that share their commit must not build on them. */
  private async registerAllowed(locked: LockedChains, requests: Request[]): Promise<(Address | Error)[]> {
    const toCheck = requests.flatMap(({ caller, item }) => (caller.isAdmin ? [] : item));
    const accounts = await this.accounts.findByIds(locked[0], distinct(toCheck, 'accountId'), true);
    const refusals = requests.map(({ caller, item }) => {
      const account = accounts.get(item.accountId ?? '');
      return account && refusalToAdd(caller, account.role);
    });
    const answers = await this.registerAll(
      locked,
      requests.filter((_request, index) => !refusals[index]),
    );
    return refusals.map((refusal) => refusal ?? found(answers.shift(), 'address'));
  }

  private async registerAll([tx, chains]: LockedChains, requests: Request[]): Promise<(Address | Error)[]> {
    const registrations = await this.registrar.register(
      tx,
      chains,
      requests.map(({ item }) => item),
    );
    const created = registrations.filter((each) => each.kind === 'created');
    // A new address on a chain that is not followed waits for its first automatic sync, or for a request.
    for (const { chain, address } of created)
      if (isFollowed(chain.config))
        await this.catchUps.owe(tx, chain, address.fromBlock, 'ADDRESS_FROM_BLOCK', {
          addressId: address.id,
        });
    const stored = await this.addresses.findAll(
      created.map(({ address }) => address.id),
      tx,
    );

    const actions: [Caller, Action][] = [];
    const answers = requests.map(({ caller }, index) => {
      const registration = registrations[index];
      if (registration?.kind === 'refused') return registration.error;
      if (registration?.kind !== 'created') return addressTaken('is already registered');
      const after = found(
        stored.find(({ id }) => id === registration.address.id),
        'address',
      );
      actions.push([caller, { action: 'address.register', targetId: after.id, after }]);
      return after;
    });
    await this.audit.recordAll(tx, actions);
    return answers;
  }
}
