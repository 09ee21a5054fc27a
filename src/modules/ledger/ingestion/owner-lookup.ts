import { Injectable } from '@nestjs/common';
import type { Entry } from '../../../domain';
import type { Sql } from '../../../platform/database';
import { AddressBook, type AddressKey } from '../../accounts';
import { memoKey, Owners, recipientOf } from './owners';
import { splitSelfPayments } from './self-payments';

/**
 * Finds a batch's registered addresses in the database, under the chain's lock. A list kept in memory could miss an
 * address that another replica has just registered.
 */
@Injectable()
export class OwnerLookup {
  constructor(private readonly addressBook: AddressBook) {}

  async ofAddresses(sql: Sql, chainId: string, addresses: string[]): Promise<Owners> {
    return new Owners(
      addresses.length > 0 ? await this.addressBook.findBare(sql, chainId, [...new Set(addresses)]) : [],
    );
  }

  /** Those of the entries that would be stored now. Only a hint: the commit matches them again. */
  async storable(
    sql: Sql,
    chainId: string,
    entries: Entry[],
    onlyAddressId: string | undefined,
  ): Promise<Entry[]> {
    const owners = await this.ofEntries(sql, chainId, entries);
    return entries.filter((entry) =>
      splitSelfPayments([entry], owners).some((each) => owners.watcherOf(each, onlyAddressId)),
    );
  }

  async ofEntries(
    sql: Sql,
    chainId: string,
    entries: Entry[],
    alsoAddresses: string[] = [],
  ): Promise<Owners> {
    const parties = new Set(alsoAddresses);
    for (const { address, counterparty } of entries) {
      parties.add(address);
      if (counterparty !== null) parties.add(counterparty);
    }
    const bare = parties.size > 0 ? await this.addressBook.findBare(sql, chainId, [...parties]) : [];
    const owners = new Owners(bare);

    const withMemo: AddressKey[] = [];
    for (const entry of entries) {
      const memo = memoKey(entry.memo);
      const recipient = memo && owners.bare(recipientOf(entry));
      if (recipient) withMemo.push({ chainId, address: recipient.address, memo });
    }
    if (withMemo.length === 0) return owners;
    return new Owners([...bare, ...(await this.addressBook.findByKeys(sql, withMemo))]);
  }
}
