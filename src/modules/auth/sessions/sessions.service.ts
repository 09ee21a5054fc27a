import { Injectable } from '@nestjs/common';
import type { Caller } from '../../../domain';
import { Database } from '../../../platform/database';
import { AuditLog } from '../../audit';
import { digestOf, newToken } from '../sign-in/token-cache';
import { SessionsRepository } from '../store/sessions.repository';
import type { UserEntity } from '../store/user.entity';
import { UsersRepository } from '../store/users.repository';
import { SessionCache } from './session-cache';

const LIFETIME_MS = 12 * 60 * 60 * 1000;
/** This limit also bounds the table, so expired sessions need no job that prunes them. */
const MAX_SESSIONS_PER_USER = 100;

@Injectable()
export class SessionsService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsRepository,
    private readonly users: UsersRepository,
    private readonly cache: SessionCache,
    private readonly audit: AuditLog,
  ) {}

  /** Gives the new session's token. Null if the password that passed came from the cache, and has been changed since. */
  start(caller: Caller, { username, passwordHash }: UserEntity): Promise<string | null> {
    const token = newToken('');
    return this.db.transactionAt('users', async (tx) => {
      await this.users.lock(tx);
      if ((await this.users.find(tx, username))?.passwordHash !== passwordHash) return null;
      await this.sessions.create(tx, digestOf(token), username, LIFETIME_MS);
      await this.sessions.keepNewest(tx, username, MAX_SESSIONS_PER_USER);
      await this.audit.record(tx, caller, { action: 'user.sign_in', targetId: username });
      return token;
    });
  }

  async end(caller: Caller, token: string): Promise<void> {
    const digest = digestOf(token);
    const removal = this.db.transaction(async (tx) => {
      await this.sessions.remove(tx, { digest });
      await this.audit.record(tx, caller, { action: 'user.sign_out', targetId: caller.name });
    });
    await this.cache.afterWrite(removal, (session) => session.digest === digest);
  }
}
