import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found, orderedId } from '../../domain';
import { Database, type Transaction, violates } from '../../platform/database';
import { type Page, SequenceCursors } from '../../platform/http';
import { AuditLog } from '../audit';
import {
  accountErased,
  accountIdTaken,
  type AccountState,
  type ReferencedAccount,
  requireAllowed,
} from './account';
import type { AccountDto, AccountsQuery, CreateAccountDto, UpdateAccountDto } from './api/accounts.dto';
import { AccountsRepository, type ListedAccount } from './store/accounts.repository';

const cursors = new SequenceCursors('accounts');

function present({ id, externalRef, role, erasedAt, createdAt }: ListedAccount): AccountDto {
  return { id, externalRef, role, erasedAt, createdAt };
}

function explainTaken(error: unknown, idField = 'id'): never {
  if (violates(error, 'accounts_pkey')) throw accountIdTaken(idField);
  if (!violates(error, 'accounts_external_ref')) throw error;
  throw new ConflictError('external_ref_taken', 'Another account has this externalRef.');
}

@Injectable()
export class AccountsService {
  constructor(
    private readonly db: Database,
    private readonly accounts: AccountsRepository,
    private readonly audit: AuditLog,
  ) {}

  create(caller: Caller, given: CreateAccountDto): Promise<AccountDto> {
    const id = given.id ?? orderedId();
    const fields = { externalRef: given.externalRef ?? null, role: given.role ?? 'CUSTOMER' };
    requireAllowed(caller, fields.role, 'role', 'create');
    return this.db.transaction(async (tx) => {
      await this.accounts.create(tx, { id, ...fields }).catch(explainTaken);
      await this.audit.record(tx, caller, { action: 'account.create', targetId: id, after: fields });
      return present(found(await this.accounts.find(tx, id), 'account'));
    });
  }

  update(caller: Caller, id: string, change: UpdateAccountDto): Promise<AccountDto> {
    return this.db.transactionAt(`account ${id}`, async (tx) => {
      const account = found(await this.accounts.lock(tx, id), 'account');
      if (account.erasedAt) throw accountErased();
      const { externalRef = account.externalRef, role = account.role } = change;
      if (role !== account.role) {
        requireAllowed(caller, account.role, 'role', 'change the role of');
        requireAllowed(caller, role, 'role', 'make');
      }
      // If a customer could be given the reference, addresses that an admin registers by it would be that customer's.
      if (externalRef !== account.externalRef) requireAllowed(caller, account.role, 'externalRef', 'rename');
      await this.accounts.update(tx, id, { externalRef, role }).catch(explainTaken);
      await this.audit.record(tx, caller, {
        action: 'account.update',
        targetId: id,
        before: { externalRef: account.externalRef, role: account.role },
        after: { externalRef, role },
      });
      return present(Object.assign(account, { externalRef, role }));
    });
  }

  async get(id: string): Promise<AccountDto> {
    return present(found(await this.accounts.find(this.db, id), 'account'));
  }

  async list({ externalRef, ignoreCase, role, cursor, limit }: AccountsQuery): Promise<Page<AccountDto>> {
    let externalRefs: string[] | undefined;
    if (externalRef !== undefined)
      externalRefs = ignoreCase ? await this.accounts.refsInAnyCase(this.db, externalRef) : [externalRef];
    const accounts = await this.accounts.list(
      this.db,
      { externalRefs, role },
      cursors.decode(cursor) ?? 0,
      limit + 1,
    );
    return cursors.pageOf(accounts, limit, present);
  }

  /** The accounts that exist, by id. With `locks`, none of them can change until the commit. */
  findByIds(tx: Transaction, ids: string[], locks: boolean): Promise<Map<string, AccountState>> {
    return this.accounts.findByIds(tx, ids, locks);
  }

  /** By reference, what `findOrCreate` would give. Writes and locks nothing. */
  async findOrPretend(tx: Transaction, offered: ReferencedAccount[]): Promise<Map<string, AccountState>> {
    return new Map([...statesOf(offered), ...(await this.accounts.findByRefs(tx, refsOf(offered), false))]);
  }

  /** By reference, the account that has it, or else the offered one, which is created. None can change until the commit. */
  async findOrCreate(tx: Transaction, offered: ReferencedAccount[]): Promise<Map<string, AccountState>> {
    const created = await this.accounts
      .createMissing(tx, offered)
      .catch((error: unknown) => explainTaken(error, 'accountId'));
    return created === offered.length
      ? statesOf(offered)
      : this.accounts.findByRefs(tx, refsOf(offered), true);
  }
}

function refsOf(accounts: ReferencedAccount[]): string[] {
  return accounts.map(({ externalRef }) => externalRef);
}

function statesOf(accounts: ReferencedAccount[]): Map<string, AccountState> {
  return new Map(accounts.map(({ id, externalRef, role }) => [externalRef, { id, role, isErased: false }]));
}
