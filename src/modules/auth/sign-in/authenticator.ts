import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { outsideRequest } from '../../../platform/database';
import { callerOf } from '../../../platform/http';
import { within } from '../../../platform/jobs';
import type { UserEntity } from '../store/user.entity';
import { UserCache } from '../users/user-cache';
import { clientOf, nameOf } from './client';
import { DATABASE_WAIT_MS } from './credential-cache';
import { FailedSignIns } from './failed-sign-ins';
import { GuessLimiter } from './guess-limiter';
import { PasswordHasher } from './password-hasher';

export interface Credentials {
  username: string;
  password: string;
}

/** Checks credentials, hashing a given name and password only once. */
@Injectable()
export class Authenticator {
  /** Maps a digest to the stored hash that its password was found to match. */
  private readonly matches = new LRUCache<string, string>({ max: 10_000 });
  /**
   * Pairs of client and digest that have passed a check. Only these skip the limiter: if any known digest did, a
   * stranger could try passwords against `matches` at full speed.
   */
  private readonly verifiedCallers = new LRUCache<string, true>({ max: 50_000 });
  private readonly checks = new Map<string, Promise<UserEntity | null>>();

  constructor(
    private readonly users: UserCache,
    private readonly hasher: PasswordHasher,
    private readonly limiter: GuessLimiter,
    private readonly failures: FailedSignIns,
  ) {}

  /** Gives null for wrong credentials, and throws if the database is down and the user is not cached. */
  async authenticate(credentials: Credentials, request: FastifyRequest): Promise<UserEntity | null> {
    const digest = this.hasher.digest(credentials.username, credentials.password);
    const caller = `${nameOf(clientOf(request))} ${digest}`;
    if (this.verifiedCallers.get(caller)) {
      const user = await this.recognize(credentials.username, digest);
      if (user) return user;
      this.verifiedCallers.delete(caller);
    }

    let check = this.checks.get(caller);
    if (!check) {
      // Several requests may wait for this check, so the first one's hanging up must not end it.
      check = outsideRequest(() => this.check(credentials, request, digest, caller)).finally(() =>
        this.checks.delete(caller),
      );
      this.checks.set(caller, check);
    }
    return check;
  }

  private async recognize(username: string, digest: string): Promise<UserEntity | null> {
    const matchedHash = this.matches.get(digest);
    if (matchedHash === undefined) return null;
    const user = await this.users.get(username);
    return user?.passwordHash === matchedHash ? user : null;
  }

  private async check(
    credentials: Credentials,
    request: FastifyRequest,
    digest: string,
    caller: string,
  ): Promise<UserEntity | null> {
    const refund = await this.limiter.charge(clientOf(request), credentials.username);
    const user = await this.recognize(credentials.username, digest)
      .then((known) => known ?? this.verify(credentials, digest))
      .catch((error: unknown) => {
        // The password was right before, so an outage must not count it as a wrong guess.
        if (this.matches.has(digest)) refund();
        throw error;
      });
    if (user) {
      refund();
      this.verifiedCallers.set(caller, true);
    } else {
      this.failures.note(
        callerOf(request),
        'password',
        this.users.withinGrace(credentials.username)?.username,
      );
    }
    return user;
  }

  /** A wrong password and an unknown name take the same path: one read, one hash, and the same outcome. */
  private async verify({ username, password }: Credentials, digest: string): Promise<UserEntity | null> {
    const ifMatching = async (user: UserEntity | null | undefined): Promise<UserEntity | null> => {
      const matching = await this.limiter.queueHash(() => this.hasher.verify(user?.passwordHash, password));
      if (!user || !matching) return null;
      this.matches.set(digest, user.passwordHash);
      return user;
    };

    const reading = this.users.read(username);
    const stored = await within(DATABASE_WAIT_MS, reading).catch(() => undefined);
    if (stored !== undefined) return ifMatching(stored);
    return (await ifMatching(this.users.withinGrace(username))) ?? ifMatching(await reading);
  }
}
