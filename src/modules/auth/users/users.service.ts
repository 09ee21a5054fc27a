import { Injectable } from '@nestjs/common';
import { isString, matches } from 'class-validator';
import { type Caller, ConflictError, found, InvalidInputError, STORABLE_TEXT } from '../../../domain';
import { Database, type Transaction } from '../../../platform/database';
import { CursorCodec, type Page, type PageQuery } from '../../../platform/http';
import { AuditLog } from '../../audit';
import { type CreateUserDto, MIN_PASSWORD_LENGTH, type UpdateUserDto, type UserDto } from '../api/users.dto';
import { SessionCache } from '../sessions/session-cache';
import { PasswordHasher } from '../sign-in/password-hasher';
import { SessionsRepository } from '../store/sessions.repository';
import { UserCache } from './user-cache';
import { type UserEntity, USERNAME } from '../store/user.entity';
import { UsersRepository } from '../store/users.repository';
import { presentUser } from './users.presenter';

const cursors = new CursorCodec('users', (name): name is string => isString(name) && matches(name, USERNAME));

@Injectable()
export class UsersService {
  constructor(
    private readonly db: Database,
    private readonly users: UsersRepository,
    private readonly cache: UserCache,
    private readonly sessions: SessionsRepository,
    private readonly sessionCache: SessionCache,
    private readonly hasher: PasswordHasher,
    private readonly audit: AuditLog,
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
      caller,
      user,
      async (tx) => (await this.users.find(tx, user.username)) !== null,
    );
    if (!created)
      throw new ConflictError('username_taken', `There is already a user named ${user.username}.`);

    return created;
  }

  /** Gives null, and creates nothing, if `alreadyExists` is true. That is checked under the lock on users. */
  async createUnless(
    caller: Caller,
    { username, password, role }: CreateUserDto,
    alreadyExists: (tx: Transaction) => Promise<boolean>,
  ): Promise<UserDto | null> {
    if (!USERNAME.test(username)) {
      throw InvalidInputError.at(
        'username',
        'must be up to 64 letters, digits or _ . @ + -, and start with a letter or digit',
      );
    }
    const passwordHash = await this.hash(password);
    return this.write(username, async (tx) => {
      if (await alreadyExists(tx)) return null;
      const after = presentUser(await this.users.save(tx, { username, passwordHash, role }));
      await this.audit.record(tx, caller, { action: 'user.create', targetId: username, after });
      return after;
    });
  }

  async update(caller: Caller, username: string, { password, role }: UpdateUserDto): Promise<UserDto> {
    const passwordHash = password === undefined ? undefined : await this.hash(password);
    return this.write(username, async (tx) => {
      const user = found(await this.users.find(tx, username), 'user');
      if (role !== undefined && role !== 'ADMIN') await this.refuseIfLastAdmin(tx, user);
      const changed = { username, passwordHash: passwordHash ?? user.passwordHash, role: role ?? user.role };
      await this.users.save(tx, changed);
      if (passwordHash) await this.sessions.remove(tx, { username });
      await this.audit.record(tx, caller, {
        action: 'user.update',
        targetId: username,
        before: { role: user.role },
        after: { role: changed.role, passwordChanged: passwordHash !== undefined },
      });
      return presentUser({ ...changed, createdAt: user.createdAt });
    });
  }

  remove(caller: Caller, username: string): Promise<void> {
    return this.write(username, async (tx) => {
      const user = found(await this.users.find(tx, username), 'user');
      await this.refuseIfLastAdmin(tx, user);
      await this.users.remove(tx, username);
      await this.audit.record(tx, caller, {
        action: 'user.remove',
        targetId: username,
        before: presentUser(user),
      });
    });
  }

  private hash(password: string): Promise<string> {
    if (Array.from(password.normalize()).length < MIN_PASSWORD_LENGTH || !STORABLE_TEXT.test(password)) {
      throw InvalidInputError.at(
        'password',
        `must have ${MIN_PASSWORD_LENGTH} characters or more, and no control characters`,
      );
    }
    return this.hasher.hash(password);
  }

  private async refuseIfLastAdmin(tx: Transaction, user: UserEntity): Promise<void> {
    if (user.role === 'ADMIN' && (await this.users.count(tx, { role: 'ADMIN' })) === 1) {
      throw new ConflictError('last_admin', `${user.username} is the last ADMIN. Add another first.`);
    }
  }

  private write<T>(username: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const writing = this.db.transactionAt('users', async (tx) => {
      await this.users.lock(tx);
      return work(tx);
    });
    const isTheirs = (credential: { username: string }): boolean => credential.username === username;
    return this.sessionCache.afterWrite(this.cache.afterWrite(writing, isTheirs), isTheirs);
  }
}
