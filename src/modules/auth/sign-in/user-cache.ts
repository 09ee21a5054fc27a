import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { within } from '../../../platform/jobs';
import type { UserEntity } from '../store/user.entity';
import { UsersRepository } from '../store/users.repository';

/** How long a request waits for the store while a cached user could stand in. */
export const STORE_PATIENCE_MS = 1000;

interface Entry {
  user: UserEntity;
  readAt: number;
  reread?: Promise<UserEntity | null>;
  /** The last reread failed or is overdue. */
  storeIsDown?: boolean;
}

/** Users as last read from the database. It holds only names that exist, so their number bounds it. */
@Injectable()
export class UserCache {
  private readonly entries = new Map<string, Entry>();
  private writes = 0;

  constructor(
    private readonly db: Database,
    private readonly repository: UsersRepository,
    private readonly config: Config,
  ) {}

  /** The cached user while it is fresh, and else the stored one. If the database is down, the cached one serves for the outage grace. */
  async get(username: string): Promise<UserEntity | null> {
    const entry = this.entries.get(username);
    if (entry && Date.now() - entry.readAt < this.config.auth.cacheTtlMs) return entry.user;
    if (!entry || !this.withinGrace(username)) return this.read(username);
    if (entry.reread && entry.storeIsDown) return entry.user;

    entry.reread ??= this.read(username).finally(() => (entry.reread = undefined));
    const user = await within(STORE_PATIENCE_MS, entry.reread).catch(() => undefined);
    if (user !== undefined) return user;
    entry.storeIsDown = true;
    return this.withinGrace(username) ?? this.read(username);
  }

  /** The cached user, if it is recent enough to be used while the database is down. */
  withinGrace(username: string): UserEntity | undefined {
    const entry = this.entries.get(username);
    return entry && Date.now() - entry.readAt < this.config.auth.outageGraceMs ? entry.user : undefined;
  }

  async read(username: string): Promise<UserEntity | null> {
    const writes = this.writes;
    const readAt = Date.now();
    const user = await this.repository.find(this.db, username);
    // A write or a later read has overtaken this read, so its result must not be cached.

    const outdated = writes !== this.writes || readAt < (this.entries.get(username)?.readAt ?? 0);
    if (outdated) return user;
    if (user) this.entries.set(username, { user, readAt });
    else this.entries.delete(username);
    return user;
  }

  /** Call it after each write to a user. */
  forget(username: string): void {
    this.writes++;
    this.entries.delete(username);
  }
}
