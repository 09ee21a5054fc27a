import { LRUCache } from 'lru-cache';
import type { Config } from '../../../platform/config';
import { DatabaseUnavailableError, inLane, outsideRequest, RequestScope } from '../../../platform/database';
import { within } from '../../../platform/jobs';

/** How long a request waits for the database before it falls back on a cached credential. */
export const DATABASE_WAIT_MS = 1000;

interface Entry<Credential> {
  credential: Credential;
  readAt: number;
  reread?: Promise<Credential | null>;
  /** The last reread failed or is overdue. */
  databaseIsDown?: boolean;
}

/** Users, API keys or sessions as last read from the database. Only credentials that exist are cached. */
export abstract class CredentialCache<Credential> {
  private readonly entries = new LRUCache<string, Entry<Credential>>({ max: 10_000 });
  private writes = 0;

  constructor(private readonly config: Config) {}

  protected abstract load(id: string): Promise<Credential | null>;

  /**
   * Gives the cached credential while it is fresh, and else the stored one. If the database is down, the cached one
   * serves for the outage grace.
   */
  async get(id: string): Promise<Credential | null> {
    const entry = this.entries.get(id);
    if (entry && Date.now() - entry.readAt < this.config.auth.cacheTtlMs) return entry.credential;
    if (!entry || !this.withinGrace(id)) return this.read(id);
    if (entry.reread && entry.databaseIsDown) return entry.credential;

    entry.reread ??= outsideRequest(() => this.read(id)).finally(() => (entry.reread = undefined));
    const credential = await within(DATABASE_WAIT_MS, entry.reread).catch(() => undefined);
    if (credential !== undefined) return credential;
    entry.databaseIsDown = true;
    return this.withinGrace(id) ?? this.read(id);
  }

  /** The cached credential, if it is recent enough to be used while the database is down. */
  withinGrace(id: string): Credential | undefined {
    const entry = this.entries.get(id);
    return entry && Date.now() - entry.readAt < this.config.auth.outageGraceMs ? entry.credential : undefined;
  }

  async read(id: string): Promise<Credential | null> {
    const writes = this.writes;
    const readAt = Date.now();
    const credential = await inLane('credentials', RequestScope.current()?.signal, () => this.load(id));
    // A write or a later read has overtaken this read, so its result must not be cached.
    const outdated = writes !== this.writes || readAt < (this.entries.peek(id)?.readAt ?? 0);
    if (outdated) return credential;
    if (credential) this.entries.set(id, { credential, readAt });
    else this.entries.delete(id);
    return credential;
  }

  /** Gives the result of a write, once the credentials that it changes are out of the cache. */
  async afterWrite<T>(write: Promise<T>, isChanged: (credential: Credential) => boolean): Promise<T> {
    try {
      const result = await write;
      this.forget(isChanged);
      return result;
    } catch (error) {
      if (error instanceof DatabaseUnavailableError && error.mayHaveCommitted) this.forget(isChanged);
      throw error;
    }
  }

  private forget(isChanged: (credential: Credential) => boolean): void {
    this.writes++;
    for (const [id, { credential }] of [...this.entries]) if (isChanged(credential)) this.entries.delete(id);
  }
}
