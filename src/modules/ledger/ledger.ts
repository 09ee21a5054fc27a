import { Injectable } from '@nestjs/common';
import type { BlockRange, Chain } from '../../domain';
import { Database, type Sql, type Transaction } from '../../platform/database';
import { type Lease, Leases } from '../../platform/jobs';
import { AddressBook, type AddressFilter } from '../accounts';
import { ChainsService } from '../chains';
import { LedgerWriter } from './ledger-writer';
import { StaleReadError } from './stale-read-error';
import { IngestionRepository } from './store/ingestion.repository';
import { WriterServices } from './writer-services';

/** What a worker needs in order to commit: its lease, and the chain as it was when the worker began to read. */
export interface Reading {
  /** Null for a request, which has no lease. */
  lease: Lease | null;
  chain: Chain;
}

/** The way in to the stored transfers. Every write goes through a `LedgerWriter`, under its chain's lock. */
@Injectable()
export class Ledger {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly chains: ChainsService,
    private readonly addressBook: AddressBook,
    private readonly transfers: IngestionRepository,
    private readonly services: WriterServices,
  ) {}

  /**
   * Stores what a worker has read from a provider. Before `work` runs, this throws `LeaseLostError` if the worker has
   * lost its lease, and `StaleReadError` if the chain was disabled or its revision rose during the read.
   */
  commit<T>({ lease, chain: asRead }: Reading, work: (writer: LedgerWriter) => Promise<T>): Promise<T> {
    return this.withChainLock(asRead.id, async (writer) => {
      if (lease) await this.leases.fence(writer.tx, lease);
      const { id, revision, enabled } = writer.chain;
      if (revision !== asRead.revision || !enabled) throw new StaleReadError(`${id} changed during a read.`);
      return work(writer);
    });
  }

  /** Runs a change that a request brings with it, and that so rests on no earlier read. */
  withChainLock<T>(chainId: string, work: (writer: LedgerWriter) => Promise<T>): Promise<T> {
    return this.chains.withLock(chainId, (tx, chain) => work(new LedgerWriter(tx, chain, this.services)));
  }

  /** Locks a chain in a transaction that changes several. Lock them in the order of their ids. */
  async lock(tx: Transaction, chainId: string): Promise<LedgerWriter> {
    return new LedgerWriter(tx, await this.chains.lock(tx, chainId), this.services);
  }

  /** Which of these addresses are registered now. Only a hint for readers: the commit matches them again. */
  async registeredAmong(chainId: string, addresses: string[], filter?: AddressFilter): Promise<Set<string>> {
    const likely = filter ? addresses.filter((address) => filter.mayBeRegistered(address)) : addresses;
    const owners = await this.addressBook.findBare(this.db, chainId, likely);
    return new Set(owners.map((owner) => owner.address));
  }

  /** The heights in a range that have postings or live transfers, lowest first. */
  liveHeights(chain: Chain, range: BlockRange): Promise<number[]> {
    return this.transfers.liveHeights(this.db, chain, range);
  }

  hasSeenIn(sql: Sql, chain: Chain, range: BlockRange, exceptIds: string[] = []): Promise<boolean> {
    return this.transfers.hasSeenIn(sql, chain, range, exceptIds);
  }

  /** Whether an address has a transfer below this height that was announced as `SEEN`, and still is. */
  hasSeenBelow(tx: Transaction, addressId: string, assetIds: number[], height: number): Promise<boolean> {
    return this.transfers.hasSeenBelow(tx, addressId, assetIds, height);
  }

  /** The height of an address's highest transfer that is not reverted. */
  highestAt(tx: Transaction, chain: Chain, addressId: string): Promise<number | null> {
    return this.transfers.highestAt(tx, chain, addressId);
  }

  hasTransfersOf(sql: Sql, assetId: number): Promise<boolean> {
    return this.transfers.anyOfAsset(sql, assetId);
  }
}
