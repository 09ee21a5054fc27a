import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { within } from '../../platform/jobs';
import type { User } from './user.entity';
import { UsersRepository } from './users.repository';

/** How long a request waits for the store while a cached user could stand in. */
export const STORE_PATIENCE_MS = 1000;

interface Entry {
  user: User;
  readAt: number;
  reread?: Promise<User | null>;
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

  /** The user while fresh, else as the store has it now, else as it was within the outage grace. */
  async get(username: string): Promise<User | null> {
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

  /** The user that may stand in while the store is down. */
  withinGrace(username: string): User | undefined {
    const entry = this.entries.get(username);
    return entry && Date.now() - entry.readAt < this.config.auth.outageGraceMs ? entry.user : undefined;
  }

  async read(username: string): Promise<User | null> {
    const writes = this.writes;
    const readAt = Date.now();
    const user = await this.repository.find(this.db, username);
    // What a read found before a write, or before a later read, may be the old user.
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
