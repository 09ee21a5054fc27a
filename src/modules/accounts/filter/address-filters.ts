import { Injectable } from '@nestjs/common';
import { Database, type Sql, type Transaction } from '../../../platform/database';
import { AddressesRepository } from '../store/addresses.repository';
import { fingerprintOf, FingerprintSet, SUFFIX_LENGTH } from './fingerprint-set';
import { type Registration, Sieve } from './sieve';

const ADDRESSES_AT_ONCE = 100_000;

interface Filter {
  registered: FingerprintSet;
  upTo: Registration | null;
}

/**
 * Keeps a fingerprint of each chain's addresses in memory, so that a reader can skip transfers of unregistered
 * addresses without decoding them. Another replica may register an address at any time, so a commit must call
 * `isComplete`.
 */
@Injectable()
export class AddressFilters {
  private readonly filters = new Map<string, Filter>();
  private readonly updates = new Map<string, Promise<Filter>>();

  constructor(
    private readonly db: Database,
    private readonly addresses: AddressesRepository,
  ) {}

  /** The first call for a chain reads all of its addresses. */
  async sieve(chainId: string): Promise<Sieve> {
    let update = this.updates.get(chainId);
    if (!update) {
      update = this.update(chainId).finally(() => this.updates.delete(chainId));
      this.updates.set(chainId, update);
    }
    const { registered, upTo } = await update;
    return new Sieve(registered, upTo);
  }

  /** Like `sieve`, but gives undefined instead of waiting while the chain's addresses are first read. */
  async sieveIfReady(chainId: string): Promise<Sieve | undefined> {
    if (this.filters.has(chainId)) return this.sieve(chainId);
    // It can only fail on a database error, which the caller's own queries will report.
    this.sieve(chainId).catch(() => undefined);
    return undefined;
  }

  /**
   * Whether no address that the sieve turned away has been registered since. Call it under the chain's lock.
   * Registration takes that lock too, so a chain's addresses are numbered in the order of their commits.
   */
  async isComplete(tx: Transaction, chainId: string, sieve: Sieve): Promise<boolean> {
    if (!sieve.hasTurnedAnyAway) return true;
    if (sieve.spansRestore) return false;
    const newer = new Set<number>();
    const upTo = await this.readAfter(tx, chainId, sieve.upTo, (fingerprint) => newer.add(fingerprint));
    return upTo !== undefined && !sieve.hasTurnedAway(newer);
  }

  private async update(chainId: string): Promise<Filter> {
    const { registered, upTo: before } = this.filters.get(chainId) ?? {
      registered: new FingerprintSet(),
      upTo: null,
    };
    const upTo = await this.readAfter(this.db, chainId, before, (fingerprint) => registered.add(fingerprint));
    if (upTo === undefined) {
      this.filters.delete(chainId);
      return this.update(chainId);
    }
    this.filters.set(chainId, { registered, upTo });
    return { registered, upTo };
  }

  /** Gives the chain's newest address. Undefined if `start` is gone, as after the database has lost commits. */
  private async readAfter(
    sql: Sql,
    chainId: string,
    start: Registration | null,
    found: (fingerprint: number) => void,
  ): Promise<Registration | null | undefined> {
    for (let upTo = start; ;) {
      const { suffixes, last, startId } = await this.addresses.suffixesAfter(
        sql,
        chainId,
        upTo?.seq ?? 0,
        SUFFIX_LENGTH,
        ADDRESSES_AT_ONCE,
      );
      if (upTo && startId !== upTo.id) return undefined;
      for (let end = SUFFIX_LENGTH; end <= suffixes.length; end += SUFFIX_LENGTH)
        found(fingerprintOf(suffixes, end));
      upTo = last ?? upTo;
      if (suffixes.length < ADDRESSES_AT_ONCE * SUFFIX_LENGTH) return upTo;
    }
  }
}
