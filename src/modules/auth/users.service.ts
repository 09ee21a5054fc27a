import { Injectable } from '@nestjs/common';
import { isString, matches } from 'class-validator';
import { type Caller, ConflictError, found, InvalidInputError, STORABLE_TEXT } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { CursorCodec, type Page, type PageQuery } from '../../platform/http';
import { ActionLog } from '../audit';
import { type CreateUserDto, MIN_PASSWORD_LENGTH, type UpdateUserDto, type UserDto } from './api/users.dto';
import { PasswordHasher } from './sign-in/password-hasher';
import { UserCache } from './sign-in/user-cache';
import { type UserEntity, USERNAME } from './store/user.entity';
import { UsersRepository } from './store/users.repository';
import { presentUser } from './users.presenter';

const cursors = new CursorCodec('users', (name): name is string => isString(name) && matches(name, USERNAME));

@Injectable()
export class UsersService {
  constructor(
    private readonly db: Database,
    private readonly users: UsersRepository,
    private readonly cache: UserCache,
    private readonly hasher: PasswordHasher,
    private readonly actions: ActionLog,
  ) {}

  async list({ cursor, limit }: PageQuery): Promise<Page<UserDto>> {
    const users = await this.users.list(this.db, cursors.decode(cursor) ?? '', limit + 1);
    return cursors.page(users, limit, (user) => user.username, presentUser);
  }

  async get(username: string): Promise<UserDto> {
    return presentUser(found(await this.users.find(this.db, username), 'user'));
  }

  async create(caller: Caller, user: CreateUserDto): Promise<UserDto> {
    const created = await this.createUnless(
      user,
      async (tx) => (await this.users.find(tx, user.username)) !== null,
    );
    if (!created)
      throw new ConflictError('username_taken', `There is already a user named ${user.username}.`);
    this.actions.record(caller, 'user.create', user.username);
    return created;
  }

  /** Gives null, and creates nothing, if `isCovered` says under the lock on users that it is not needed. */
  async createUnless(
    { username, password, role }: CreateUserDto,
    isCovered: (tx: Transaction) => Promise<boolean>,
  ): Promise<UserDto | null> {
    if (!USERNAME.test(username)) {
      throw InvalidInputError.at(
        'username',
        'must be up to 64 letters, digits or _ . @ + -, led by a letter or digit',
      );
    }
    const passwordHash = await this.hash(password);
    return this.write(username, async (tx) =>
      (await isCovered(tx)) ? null : presentUser(await this.users.save(tx, { username, passwordHash, role })),
    );
  }

  async update(caller: Caller, username: string, { password, role }: UpdateUserDto): Promise<UserDto> {
    const passwordHash = password === undefined ? undefined : await this.hash(password);
    return this.write(username, async (tx) => {
      const user = found(await this.users.find(tx, username), 'user');
      if (role !== undefined && role !== 'ADMIN') await this.refuseIfLastAdmin(tx, user);
      const changed = { username, passwordHash: passwordHash ?? user.passwordHash, role: role ?? user.role };
      await this.users.save(tx, changed);
      tx.afterCommit(() => this.actions.record(caller, 'user.update', username));
      return presentUser({ ...changed, createdAt: user.createdAt });
    });
  }

  remove(caller: Caller, username: string): Promise<void> {
    return this.write(username, async (tx) => {
      await this.refuseIfLastAdmin(tx, found(await this.users.find(tx, username), 'user'));
      await this.users.remove(tx, username);
      tx.afterCommit(() => this.actions.record(caller, 'user.remove', username));
    });
  }

  private hash(password: string): Promise<string> {
    if (Array.from(password.normalize()).length < MIN_PASSWORD_LENGTH || !STORABLE_TEXT.test(password)) {
      throw InvalidInputError.at(
        'password',
        `must have ${MIN_PASSWORD_LENGTH} characters or more, and no control`,
      );
    }
    return this.hasher.hash(password);
  }

  private async refuseIfLastAdmin(tx: Transaction, user: UserEntity): Promise<void> {
    if (user.role === 'ADMIN' && (await this.users.count(tx, { role: 'ADMIN' })) === 1) {
      throw new ConflictError('last_admin', `${user.username} is the last ADMIN. Add another first.`);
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
