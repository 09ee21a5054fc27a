import { Injectable } from '@nestjs/common';
import { type Entry, onlyAddressId, type StoringPurpose } from '../../../domain';
import type { Sql, Transaction } from '../../../platform/database';
import { AddressBook, AddressFilters, type AddressKey, type AddressFilter } from '../../accounts';
import { StaleReadError } from '../stale-read-error';
import { memoKey, Owners, recipientOf } from './owners';
import { splitSelfPayments } from './self-payments';

/**
 * Finds a batch's registered addresses in the database, under the chain's lock. A filter only saves look-ups, and
 * cannot replace them: it may lack an address that another replica has just registered.
 */
@Injectable()
export class OwnerLookup {
  constructor(
    private readonly addressBook: AddressBook,
    private readonly filters: AddressFilters,
  ) {}

  async ofAddresses(sql: Sql, chainId: string, addresses: string[]): Promise<Owners> {
    const asked = new Set(addresses);
    return new Owners(await this.addressBook.findBare(sql, chainId, [...asked]), asked);
  }

  /** The entries that would be stored now. Only a hint: the commit matches them again. */
  async storable(
    sql: Sql,
    chainId: string,
    entries: Entry[],
    purpose: StoringPurpose,
    filter: AddressFilter | undefined,
  ): Promise<Entry[]> {
    const likely = filter ? entries.filter(({ address }) => filter.mayBeRegistered(address)) : entries;
    const doubtful =
      filter && onlyAddressId(purpose) === undefined
        ? await this.needingOwners(sql, chainId, likely)
        : likely;
    const owners = await this.ofEntries(sql, chainId, doubtful);
    const unwatched = new Set(
      doubtful.filter(
        (entry) => !splitSelfPayments([entry], owners).some((each) => owners.watcherOf(each, purpose)),
      ),
    );
    return unwatched.size === 0 ? likely : likely.filter((entry) => !unwatched.has(entry));
  }

  /** Throws `StaleReadError` if the page lacks the transfers of an address that has been registered since it was read. */
  async ofPage(
    tx: Transaction,
    chainId: string,
    entries: Entry[],
    otherParties: string[],
    filter: AddressFilter | undefined,
  ): Promise<Owners> {
    const owners = await this.ofEntries(tx, chainId, entries, otherParties, filter);
    if (filter && !(await this.filters.isComplete(tx, chainId, filter))) throw StaleReadError.ofNewAddress();
    return owners;
  }

  async ofEntries(
    sql: Sql,
    chainId: string,
    entries: Entry[],
    otherParties: string[] = [],
    filter?: AddressFilter,
  ): Promise<Owners> {
    const parties = new Set(otherParties);
    for (const { address, counterparty } of entries) {
      parties.add(address);
      if (counterparty !== null) parties.add(counterparty);
    }
    const likely = [...parties].filter((party) => filter?.mayBeRegistered(party) ?? true);
    const bare = await this.addressBook.findBare(sql, chainId, likely);
    const owners = new Owners(bare, parties);

    const withMemo: AddressKey[] = [];
    for (const entry of entries) {
      const memo = memoKey(entry.memo);
      const recipient = memo && owners.bare(recipientOf(entry));
      if (recipient) withMemo.push({ chainId, address: recipient.address, memo });
    }
    if (withMemo.length === 0) return owners;
    return new Owners([...bare, ...(await this.addressBook.findByKeys(sql, withMemo))], parties);
  }

  /**
   * Nearly every address that passes a filter watches all assets, so asking for the exceptions spares thousands of
   * rows.
   */
  private async needingOwners(sql: Sql, chainId: string, entries: Entry[]): Promise<Entry[]> {
    const addresses = [...new Set(entries.map(({ address }) => address))];
    const exceptions = new Set(await this.addressBook.notWatchingAll(sql, chainId, addresses));
    return entries.filter(({ address, memo }) => memo !== null || exceptions.has(address));
  }
}
