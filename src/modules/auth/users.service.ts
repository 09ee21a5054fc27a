import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, type Transaction } from '../../platform/database';
import { CursorCodec, found, type Page, type PageQuery, Problem, UNSTORABLE } from '../../platform/http';
import { PasswordHasher } from './password-hasher';
import { UserCache } from './user-cache';
import { type User, USERNAME } from './user.entity';
import {
  type CreateUserDto,
  MIN_PASSWORD_LENGTH,
  presentUser,
  type UpdateUserDto,
  type UserDto,
} from './users.dto';
import { UsersRepository } from './users.repository';

const cursors = new CursorCodec('users', z.string().regex(USERNAME));

@Injectable()
export class UsersService {
  constructor(
    private readonly db: Database,
    private readonly users: UsersRepository,
    private readonly cache: UserCache,
    private readonly hasher: PasswordHasher,
  ) {}

  async list({ cursor, limit }: PageQuery): Promise<Page<UserDto>> {
    const users = await this.users.list(this.db, cursors.decode(cursor) ?? '', limit + 1);
    return cursors.page(users, limit, (user) => user.username, presentUser);
  }

  async get(username: string): Promise<UserDto> {
    return presentUser(found(await this.users.find(this.db, username), 'user'));
  }

  async create(user: CreateUserDto): Promise<UserDto> {
    const created = await this.createUnless(
      user,
      async (tx) => (await this.users.find(tx, user.username)) !== null,
    );
    if (!created) throw new Problem(409, 'username_taken', `There is already a user named ${user.username}.`);
    return created;
  }

  /** Gives null, and creates nothing, if `needless` says so under the lock on users. */
  async createUnless(
    { username, password, role }: CreateUserDto,
    needless: (tx: Transaction) => Promise<boolean>,
  ): Promise<UserDto | null> {
    if (!USERNAME.test(username)) {
      throw Problem.invalidField(
        'username',
        'must be up to 64 letters, digits or _ . @ + -, led by a letter or digit',
      );
    }
    const passwordHash = await this.hash(password);
    return this.write(username, async (tx) =>
      (await needless(tx)) ? null : presentUser(await this.users.save(tx, { username, passwordHash, role })),
    );
  }

  async update(username: string, { password, role }: UpdateUserDto): Promise<UserDto> {
    const passwordHash = password === undefined ? undefined : await this.hash(password);
    return this.write(username, async (tx) => {
      const user = found(await this.users.find(tx, username), 'user');
      if (role !== undefined && role !== 'ADMIN') await this.keepLastAdmin(tx, user);
      const changed = { username, passwordHash: passwordHash ?? user.passwordHash, role: role ?? user.role };
      await this.users.save(tx, changed);
      return presentUser({ ...changed, createdAt: user.createdAt });
    });
  }

  remove(username: string): Promise<void> {
    return this.write(username, async (tx) => {
      await this.keepLastAdmin(tx, found(await this.users.find(tx, username), 'user'));
      await this.users.remove(tx, username);
    });
  }

  private hash(password: string): Promise<string> {
    if (Array.from(password.normalize()).length < MIN_PASSWORD_LENGTH || UNSTORABLE.test(password)) {
      throw Problem.invalidField(
        'password',
        `must have ${MIN_PASSWORD_LENGTH} characters or more, and no control`,
      );
    }
    return this.hasher.hash(password);
  }

  private async keepLastAdmin(tx: Transaction, user: User): Promise<void> {
    if (user.role === 'ADMIN' && (await this.users.count(tx, { role: 'ADMIN' })) === 1) {
      throw new Problem(409, 'last_admin', `${user.username} is the last ADMIN. Add another first.`);
    }
  }

  private async write<T>(username: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const attempt = { committing: false };
    try {
      return await this.db.transaction(async (tx) => {
        await this.users.lock(tx);
        const result = await work(tx);
        attempt.committing = true;
        return result;
      });
    } finally {
      // Also after a commit that failed, since it may have happened.
      if (attempt.committing) this.cache.forget(username);
    }
  }
}
