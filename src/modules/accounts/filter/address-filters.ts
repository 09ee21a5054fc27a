import { Injectable } from '@nestjs/common';
import { FINGERPRINTED_LENGTH, fingerprintOf } from '../../../domain';
import { Database, type Sql } from '../../../platform/database';
import { within } from '../../../platform/jobs';
import { AddressesRepository } from '../store/addresses.repository';
import { FingerprintSet } from './fingerprint-set';
import { type Registration, AddressFilter } from './address-filter';

const ADDRESSES_AT_ONCE = 100_000;
/** A bulk registration takes well under this, unless it waits for a lock. A much longer wait would pass for a slow provider. */
const MAX_REGISTRATION_WAIT_MS = 2000;

interface Fingerprints {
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
  private readonly byChain = new Map<string, Fingerprints>();
  private readonly updates = new Map<string, Promise<Fingerprints>>();
  private readonly registrations = new Map<Promise<unknown>, ReadonlySet<unknown>>();

  constructor(
    private readonly db: Database,
    private readonly addresses: AddressesRepository,
  ) {}

  /** The first call for a chain reads all of its addresses. */
  async newFilter(chainId: string): Promise<AddressFilter> {
    let update = this.updates.get(chainId);
    if (!update) {
      update = this.update(chainId).finally(() => this.updates.delete(chainId));
      this.updates.set(chainId, update);
    }
    const { registered, upTo } = await update;
    return new AddressFilter(registered, upTo);
  }

  /** Like `newFilter`, but gives undefined instead of waiting while the chain's addresses are first read. */
  async newFilterIfReady(chainId: string): Promise<AddressFilter | undefined> {
    if (this.byChain.has(chainId)) return this.newFilter(chainId);
    // Only a database error can fail this read, and the caller's own queries will report that.
    this.newFilter(chainId).catch(() => undefined);
    return undefined;
  }

  /** Makes a bulk registration on these chains known to `outlastsRegistrations`. */
  whileRegistering<T>(chainIds: ReadonlySet<unknown>, register: () => Promise<T>): Promise<T> {
    const registration = register().finally(() => this.registrations.delete(registration));
    this.registrations.set(registration, chainIds);
    return registration;
  }

  /**
   * Waits for the chain's bulk registrations that this replica has in hand, and says whether the filter is complete after them.
   * Only a hint, which saves the calls for a page that its commit would refuse.
   */
  async outlastsRegistrations(chainId: string, filter: AddressFilter): Promise<boolean> {
    const inHand = [...this.registrations].flatMap(([each, chainIds]) => (chainIds.has(chainId) ? each : []));
    if (inHand.length === 0) return true;
    await within(MAX_REGISTRATION_WAIT_MS, Promise.allSettled(inHand));
    return this.isComplete(this.db, chainId, filter);
  }

  /**
   * Whether no address that the filter rejected has been registered since. That is certain only under the chain's lock.
   * Registration takes that lock too, so a chain's addresses are numbered in the order of their commits.
   */
  async isComplete(sql: Sql, chainId: string, filter: AddressFilter): Promise<boolean> {
    if (!filter.hasRejectedAny) return true;
    if (filter.spansRestore) return false;
    const newer = new Set<number>();
    const upTo = await this.readAfter(sql, chainId, filter.upTo, (fingerprint) => newer.add(fingerprint));
    return upTo !== undefined && !filter.hasRejected(newer);
  }

  private async update(chainId: string): Promise<Fingerprints> {
    const { registered, upTo: before } = this.byChain.get(chainId) ?? {
      registered: new FingerprintSet(),
      upTo: null,
    };
    const upTo = await this.readAfter(this.db, chainId, before, (fingerprint) => registered.add(fingerprint));
    if (upTo === undefined) {
      this.byChain.delete(chainId);
      return this.update(chainId);
    }
    this.byChain.set(chainId, { registered, upTo });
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
        FINGERPRINTED_LENGTH,
        ADDRESSES_AT_ONCE,
      );
      if (upTo && startId !== upTo.id) return undefined;
      for (let end = FINGERPRINTED_LENGTH; end <= suffixes.length; end += FINGERPRINTED_LENGTH)
        found(fingerprintOf(suffixes, end));
      upTo = last ?? upTo;
      if (suffixes.length < ADDRESSES_AT_ONCE * FINGERPRINTED_LENGTH) return upTo;
    }
  }
}
