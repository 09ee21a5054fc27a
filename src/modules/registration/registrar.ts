import { Injectable } from '@nestjs/common';
import { type AccountRole, type Chain, DomainError, requireEnabled, TryLaterError } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainFamilies } from '../../providers';
import {
  AccountsService,
  AddressBook,
  type AddressKey,
  type NewAddress,
  type Owner,
  type ReferencedAccount,
} from '../accounts';
import { ChainsService } from '../chains';
import type { BulkAddressDto } from './api/registration.dto';
import { bareAddressMissing, bareKey, conflictWith, type Draft, keyOf, newAddress } from './draft';
import { accountOf, type AccountsBy, accountsToOffer, refusalById } from './item-accounts';

export type Registration =
  | { kind: 'created'; address: NewAddress; chain: Chain; role: AccountRole }
  | { kind: 'existing' }
  | { kind: 'refused'; error: DomainError };

/** Gives the account for each offered reference. */
type AccountFinder = (offered: ReferencedAccount[]) => Promise<AccountsBy>;

export function distinct(items: BulkAddressDto[], field: 'chainId' | 'accountId'): string[] {
  return [...new Set(items.map((item) => item[field]))].filter((value) => typeof value === 'string');
}

/** Registers addresses, one or ten thousand, in a few statements. */
@Injectable()
export class Registrar {
  constructor(
    private readonly chains: ChainsService,
    private readonly families: ChainFamilies,
    private readonly accounts: AccountsService,
    private readonly addresses: AddressBook,
  ) {}

  /**
   * Gives what became of each item. If one with an `externalRef` was refused, the caller must roll back, since its
   * account may have been made. The caller has locked the items' chains, so an address that is not found stays free.
   * It must also see that only an admin adds addresses to an account that is no customer's.
   */
  async register(tx: Transaction, chains: Chain[], items: BulkAddressDto[]): Promise<Registration[]> {
    const byId = await this.accounts.findByIds(tx, distinct(items, 'accountId'), true);
    const registrations = await this.decide(tx, items, chains, byId, (offered) =>
      this.accounts.findOrCreate(tx, offered),
    );
    const created = registrations.filter((each) => each.kind === 'created');
    await this.addresses.add(
      tx,
      created.map(({ address }) => address),
    );
    return registrations;
  }

  /** Gives what would become of each item. Writes and locks nothing. */
  async preview(tx: Transaction, items: BulkAddressDto[]): Promise<Registration[]> {
    const chains = await this.chains.list(tx, distinct(items, 'chainId'));
    const byId = await this.accounts.findByIds(tx, distinct(items, 'accountId'), false);
    return this.decide(tx, items, chains, byId, (offered) => this.accounts.findOrPretend(tx, offered));
  }

  private async decide(
    tx: Transaction,
    items: BulkAddressDto[],
    chains: Chain[],
    byId: AccountsBy,
    findAccounts: AccountFinder,
  ): Promise<Registration[]> {
    // For each key: the stored address, or else the first one in the request.
    const addressesByKey = new Map<string, Owner | NewAddress>();
    const keysToFind: AddressKey[] = [];
    const draftAll = (): (Draft | DomainError)[] =>
      items.map((item) => {
        const draft = refusalById(item, byId) ?? this.draft(item, chains);
        if (draft instanceof DomainError || addressesByKey.has(draft.key)) return draft;
        addressesByKey.set(draft.key, draft.address);
        keysToFind.push(draft.address);
        if (draft.address.memo !== '') keysToFind.push(bareKey(draft.address));
        return draft;
      });
    const findingAccounts = findAccounts(accountsToOffer(items, byId));
    let drafts: (Draft | DomainError)[];
    let byRef: AccountsBy;
    try {
      // The drafts are made while the database works on the accounts.
      drafts = draftAll();
    } finally {
      byRef = await findingAccounts;
    }
    // An item may give an id that another item's new account has just taken.
    if (items.some(({ accountId }) => accountId))
      for (const account of byRef.values()) byId.set(account.id, account);
    for (const stored of await this.addresses.findByKeys(tx, keysToFind))
      addressesByKey.set(keyOf(stored), stored);

    return drafts.map((draft): Registration => {
      if (draft instanceof DomainError) return { kind: 'refused', error: draft };
      const { item, address, chain, key } = draft;
      const account = accountOf(item, byId, byRef);
      if (account instanceof DomainError) return { kind: 'refused', error: account };
      address.accountId = account.id;
      if (address.memo !== '' && !addressesByKey.has(keyOf(bareKey(address))))
        return { kind: 'refused', error: bareAddressMissing(address) };
      const first = addressesByKey.get(key) ?? address;
      if (first === address) return { kind: 'created', address, chain, role: account.role };
      const error = conflictWith(first, draft);
      return error ? { kind: 'refused', error } : { kind: 'existing' };
    });
  }

  private draft(item: BulkAddressDto, chains: Chain[]): Draft | DomainError {
    try {
      const chain = requireEnabled(
        chains.find(({ id }) => id === item.chainId),
        item.chainId,
      );
      const address = newAddress(item, chain, this.families.of(chain.config));
      return { item, chain, address, key: keyOf(address) };
    } catch (error) {
      if (error instanceof DomainError && !(error instanceof TryLaterError)) return error;
      throw error;
    }
  }
}
