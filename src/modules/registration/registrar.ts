import { Injectable } from '@nestjs/common';
import { type Chain, DomainError, NotFoundError, requireEnabled, TryLaterError } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainFamilies } from '../../providers';
import {
  accountErased,
  AccountsService,
  AddressBook,
  type AddressKey,
  type NewAddress,
  type Owner,
} from '../accounts';
import { ChainsService } from '../chains';
import type { BulkAddressDto } from './api/registration.dto';
import { bareAddressMissing, bareKey, conflictWith, type Draft, keyOf, newAddress } from './draft';

export type Registration =
  | { kind: 'created'; address: NewAddress; chain: Chain }
  | { kind: 'existing' }
  | { kind: 'refused'; error: DomainError };

/** Gives an account's id for each reference. */
type AccountFinder = (externalRefs: string[]) => Promise<Map<string, string>>;

function noSuchAccount(): NotFoundError {
  const error = { field: 'accountId', message: 'there is no such account' };
  return new NotFoundError('account_not_found', `${error.field}: ${error.message}`, { fields: [error] });
}

function accountRefusal(
  { accountId }: BulkAddressDto,
  erased: Map<string, boolean>,
): DomainError | undefined {
  if (!accountId || erased.get(accountId) === false) return undefined;
  return erased.has(accountId) ? accountErased() : noSuchAccount();
}

export function distinct(items: BulkAddressDto[], field: 'chainId' | 'accountId' | 'externalRef'): string[] {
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
   */
  async register(tx: Transaction, chains: Chain[], items: BulkAddressDto[]): Promise<Registration[]> {
    const erased = await this.accounts.findErased(tx, distinct(items, 'accountId'), true);
    const registrations = await this.decide(tx, items, chains, erased, (refs) =>
      this.accounts.findOrCreate(tx, refs),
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
    const erased = await this.accounts.findErased(tx, distinct(items, 'accountId'), false);
    return this.decide(tx, items, chains, erased, async (refs) => {
      const ids = await this.accounts.findByRefs(tx, refs);
      for (const ref of refs) if (!ids.has(ref)) ids.set(ref, `new account ${ref}`);
      return ids;
    });
  }

  private async decide(
    tx: Transaction,
    items: BulkAddressDto[],
    chains: Chain[],
    erased: Map<string, boolean>,
    findAccounts: AccountFinder,
  ): Promise<Registration[]> {
    // For each key: the stored address, or else the first one in the request.
    const addressesByKey = new Map<string, Owner | NewAddress>();
    const keysToFind: AddressKey[] = [];
    const draftAll = (): (Draft | DomainError)[] =>
      items.map((item) => {
        const draft = accountRefusal(item, erased) ?? this.draft(item, chains);
        if (draft instanceof DomainError || addressesByKey.has(draft.key)) return draft;
        addressesByKey.set(draft.key, draft.address);
        keysToFind.push(draft.address);
        if (draft.address.memo !== '') keysToFind.push(bareKey(draft.address));
        return draft;
      });
    const findingAccounts = findAccounts(distinct(items, 'externalRef'));
    let drafts: (Draft | DomainError)[];
    let idsByRef: Map<string, string>;
    try {
      // The drafts are made while the database works on the accounts.
      drafts = draftAll();
    } finally {
      idsByRef = await findingAccounts;
    }
    for (const stored of await this.addresses.findByKeys(tx, keysToFind))
      addressesByKey.set(keyOf(stored), stored);

    return drafts.map((draft): Registration => {
      if (draft instanceof DomainError) return { kind: 'refused', error: draft };
      const { item, address, chain, key } = draft;
      const accountId = item.accountId ?? idsByRef.get(item.externalRef ?? '');
      if (accountId === undefined) return { kind: 'refused', error: noSuchAccount() };
      address.accountId = accountId;
      if (address.memo !== '' && !addressesByKey.has(keyOf(bareKey(address))))
        return { kind: 'refused', error: bareAddressMissing(address) };
      const first = addressesByKey.get(key) ?? address;
      if (first === address) return { kind: 'created', address, chain };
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
