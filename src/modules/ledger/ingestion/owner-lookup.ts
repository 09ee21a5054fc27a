import { Injectable } from '@nestjs/common';
import type { Entry, Report } from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { AddressBook, type AddressKey } from '../../accounts';
import { memoKey, Owners, recipientOf } from './owners';

/**
 * Finds a batch's registered addresses in the database, under the chain's lock. A list kept in memory could miss an
 * address that another replica has just registered.
 */
@Injectable()
export class OwnerLookup {
  constructor(private readonly addressBook: AddressBook) {}

  async ofReports(tx: Transaction, chainId: string, reports: Report[]): Promise<Owners> {
    const addresses = new Set(reports.map((report) => report.address));
    return new Owners(await this.addressBook.findBare(tx, chainId, [...addresses]));
  }

  async ofEntries(tx: Transaction, chainId: string, entries: Entry[]): Promise<Owners> {
    const parties = new Set<string>();
    for (const { address, counterparty } of entries) {
      parties.add(address);
      if (counterparty !== null) parties.add(counterparty);
    }
    const bare = await this.addressBook.findBare(tx, chainId, [...parties]);
    const owners = new Owners(bare);

    const withMemo: AddressKey[] = [];
    for (const entry of entries) {
      const memo = memoKey(entry.memo);
      const recipient = memo && owners.bare(recipientOf(entry));
      if (recipient) withMemo.push({ chainId, address: recipient.address, memo });
    }
    if (withMemo.length === 0) return owners;
    return new Owners([...bare, ...(await this.addressBook.findByKeys(tx, withMemo))]);
  }
}
