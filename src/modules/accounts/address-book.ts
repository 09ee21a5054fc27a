import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, found, groupBy, MAX_HEIGHT } from '../../domain';
import type { Sql, Transaction } from '../../platform/database';
import type { AddressKey, AddressSettings, BareOwner, NewAddress, Owner } from './address';
import { AddressStartsRepository } from './store/address-starts.repository';
import { AddressesRepository } from './store/addresses.repository';

const ADDRESSES_AT_ONCE = 2000;

/** The registered addresses, for the modules that add to them, match against them or sync them. */
@Injectable()
export class AddressBook {
  constructor(
    private readonly addresses: AddressesRepository,
    private readonly starts: AddressStartsRepository,
  ) {}

  /** The caller has locked the addresses' chains, and has then found that none of the addresses is registered. */
  async add(tx: Transaction, addresses: NewAddress[]): Promise<void> {
    await this.addresses.insert(tx, addresses);
    for (const [chainId, onChain] of groupBy(addresses, (address) => address.chainId))
      await this.starts.noteFromBlock(tx, chainId, Math.min(...onChain.map(({ fromBlock }) => fromBlock)));
  }

  async settings(tx: Transaction, id: string): Promise<AddressSettings> {
    return found(await this.addresses.find(tx, id), 'address');
  }

  /** The caller has locked the address's chain. */
  async changeSettings(
    tx: Transaction,
    chainId: string,
    id: string,
    settings: AddressSettings,
  ): Promise<void> {
    await this.addresses.update(tx, id, settings);
    await this.starts.noteFromBlock(tx, chainId, settings.fromBlock);
  }

  /** Gives its last block to a removed asset that awaited its last poll. The caller has locked the address's chain. */
  async endRemovedAsset(tx: Transaction, id: string, assetId: number, toBlock: number): Promise<void> {
    const settings = await this.settings(tx, id);
    const formerAssets = (settings.formerAssets ?? [])
      .map((each) => (each.assetId === assetId && each.toBlock === MAX_HEIGHT ? { ...each, toBlock } : each))
      .filter((each) => each.fromBlock <= each.toBlock);
    await this.addresses.update(tx, id, {
      ...settings,
      formerAssets: formerAssets.length > 0 ? formerAssets : null,
    });
  }

  /** The first block that a disabled address has to catch up on. Infinity for an active one. */
  async missedFrom(
    sql: Sql,
    chainId: string,
    { fromBlock, disabledFrom, disabledRevision }: AddressSettings,
  ): Promise<number> {
    if (disabledFrom === null) return Infinity;
    const assetsFrom = await this.starts.lowestAssetCatchUp(sql, chainId, disabledRevision ?? 0);
    return Math.min(disabledFrom, Math.max(fromBlock, assetsFrom ?? Infinity));
  }

  async find(sql: Sql, id: string): Promise<Owner | undefined> {
    return (await this.findByIds(sql, [id]))[0];
  }

  findByIds(sql: Sql, ids: string[]): Promise<Owner[]> {
    return this.addresses.findByIds(sql, ids);
  }

  /** A chain's active addresses that have no memo, in the order of their registration. */
  activeAfter(sql: Sql, chainId: string, seq: number, limit: number): Promise<BareOwner[]> {
    return this.addresses.activeAfter(sql, chainId, seq, limit);
  }

  findByKeys(sql: Sql, keys: AddressKey[]): Promise<Owner[]> {
    return this.addresses.findByKeys(sql, keys);
  }

  /** Finds the registrations without a memo. An address with a memo always has such a row too. */
  findBare(sql: Sql, chainId: string, addresses: string[]): Promise<Owner[]> {
    return this.addresses.findBare(sql, chainId, addresses);
  }

  /** Picks the addresses that are not registered, are disabled, or watch only some assets. Memos do not count. */
  notWatchingAll(sql: Sql, chainId: string, addresses: string[]): Promise<string[]> {
    return this.addresses.notWatchingAll(sql, chainId, addresses);
  }

  hasAnyOn(sql: Sql, chainId: string): Promise<boolean> {
    return this.starts.existsOnChain(sql, chainId);
  }

  anyIsDisabled(sql: Sql, ids: string[]): Promise<boolean> {
    return this.addresses.anyIsDisabled(sql, ids);
  }

  /**
   * Call when confirmed blocks were replaced. The new blocks were mined after the chain's addresses were registered or
   * disabled, so they count for those addresses. A `fromBlock` that lies beyond them stays as it is. Does one batch of
   * `seqs`, and gives where the next starts, or null after the last.
   */
  lowerSomeFromBlocks(
    tx: Transaction,
    chainId: string,
    replaced: BlockRange,
    seqs: { afterSeq: number; throughSeq: number },
  ): Promise<number | null> {
    return this.starts.lowerFromBlocks(tx, chainId, replaced, seqs, ADDRESSES_AT_ONCE);
  }

  /** The place of the chain's newest address in the order of registration. */
  newestSeq(sql: Sql, chainId: string): Promise<number> {
    return this.starts.newestSeq(sql, chainId);
  }

  /** Makes the addresses that are disabled now catch up from this block, or from their own `fromBlock` if that is later. */
  noteAssetCatchUp(tx: Transaction, chain: Chain, fromBlock: number): Promise<void> {
    return this.starts.noteAssetCatchUp(tx, chain, fromBlock);
  }

  /** The lowest `fromBlock` that any address has had. Null if the chain has no address. */
  lowestFromBlock(sql: Sql, chainId: string): Promise<number | null> {
    return this.starts.lowestFromBlock(sql, chainId);
  }

  /** Whether some address, or an asset that was added to one, starts among these blocks. */
  anyStartsIn(sql: Sql, chainId: string, blocks: BlockRange): Promise<boolean> {
    return this.starts.anyStartsIn(sql, chainId, blocks);
  }

  chainsDueForSync(chainIds: string[]): Promise<string[]> {
    return this.addresses.chainsDueForSync(chainIds);
  }

  /** Gives active addresses whose automatic sync is due, and sets the time of their next one. */
  takeDueForSync(tx: Transaction, chainId: string, everyMs: number, limit: number): Promise<string[]> {
    return this.addresses.takeDueForSync(tx, chainId, everyMs, limit);
  }
}
