import { Injectable } from '@nestjs/common';
import { type BlockRange, found } from '../../domain';
import type { Sql, Transaction } from '../../platform/database';
import type { AddressKey, AddressSettings, BareOwner, NewAddress, Owner } from './address';
import { AddressesRepository } from './store/addresses.repository';

/** The registered addresses, for the modules that add to them, match against them or sync them. */
@Injectable()
export class AddressBook {
  constructor(private readonly addresses: AddressesRepository) {}

  /** The caller has locked their chains, and has then found that none of them is registered. */
  add(tx: Transaction, addresses: NewAddress[]): Promise<void> {
    return this.addresses.insert(tx, addresses);
  }

  async settings(tx: Transaction, id: string): Promise<AddressSettings> {
    const { label, fromBlock, disabledFrom, predatesUpgrade } = found(
      await this.addresses.find(tx, id),
      'address',
    );
    return { label, fromBlock, disabledFrom, predatesUpgrade };
  }

  /** The caller has locked its chain. */
  changeSettings(tx: Transaction, id: string, settings: AddressSettings): Promise<void> {
    return this.addresses.update(tx, id, settings);
  }

  find(sql: Sql, id: string): Promise<Owner | undefined> {
    return this.addresses.findOwner(sql, id);
  }

  /** A chain's active addresses that have no memo, in the order of their registration. */
  activeAfter(sql: Sql, chainId: string, seq: number, limit: number): Promise<BareOwner[]> {
    return this.addresses.activeAfter(sql, chainId, seq, limit);
  }

  findByKeys(sql: Sql, keys: AddressKey[]): Promise<Owner[]> {
    return this.addresses.findByKeys(sql, keys);
  }

  /** Those of the addresses that are registered without a memo. One with a memo always has such a row too. */
  findBare(sql: Sql, chainId: string, addresses: string[]): Promise<Owner[]> {
    return this.addresses.findBare(sql, chainId, addresses);
  }

  /** Those of the addresses that are not registered, are disabled, or take one asset only. Memos do not count. */
  notWatchingAll(sql: Sql, chainId: string, addresses: string[]): Promise<string[]> {
    return this.addresses.notWatchingAll(sql, chainId, addresses);
  }

  hasAnyOn(sql: Sql, chainId: string): Promise<boolean> {
    return this.addresses.existsOnChain(sql, chainId);
  }

  anyIsDisabled(sql: Sql, ids: string[]): Promise<boolean> {
    return this.addresses.anyIsDisabled(sql, ids);
  }

  /**
   * Call it when confirmed blocks were replaced. The new blocks were mined after the chain's addresses were registered
   * or disabled, so they count for those addresses. A `fromBlock` that lies beyond them stays as it is.
   */
  lowerFromBlocks(tx: Transaction, chainId: string, replaced: BlockRange): Promise<void> {
    return this.addresses.lowerFromBlocks(tx, chainId, replaced);
  }

  /** Makes disabled addresses catch up from this block, or from their own `fromBlock` if that is later. */
  lowerDisabledFrom(tx: Transaction, chainId: string, height: number): Promise<void> {
    return this.addresses.lowerDisabledFrom(tx, chainId, height);
  }

  /** Null if the chain has no address. */
  lowestFromBlock(sql: Sql, chainId: string): Promise<number | null> {
    return this.addresses.lowestFromBlock(sql, chainId);
  }

  /** Whether some address has its `fromBlock` among these. */
  anyStartsIn(sql: Sql, chainId: string, blocks: BlockRange): Promise<boolean> {
    return this.addresses.anyStartsIn(sql, chainId, blocks);
  }

  /** Gives active addresses whose automatic sync is due, and sets the time of their next one. */
  takeDueForSync(tx: Transaction, chainId: string, everyMs: number, limit: number): Promise<string[]> {
    return this.addresses.takeDueForSync(tx, chainId, everyMs, limit);
  }
}
