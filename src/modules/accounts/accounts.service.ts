import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database, type Transaction, violates } from '../../platform/database';
import { type Page, SequenceCursors } from '../../platform/http';
import { AuditLog } from '../audit';
import type { AccountDto, AccountsQuery, UpdateAccountDto } from './api/accounts.dto';
import type { AccountEntity } from './store/account.entity';
import { AccountsRepository } from './store/accounts.repository';

const cursors = new SequenceCursors('accounts');

function present({ id, externalRef, erasedAt, createdAt }: AccountEntity): AccountDto {
  return { id, externalRef, erasedAt, createdAt };
}

export function accountErased(): ConflictError {
  return ConflictError.at('accountId', 'the account has been erased', 'account_erased');
}

function explainTakenRef(error: unknown): never {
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

  create(caller: Caller, externalRef: string | null): Promise<AccountDto> {
    return this.db.transaction(async (tx) => {
      const account = await this.accounts.create(tx, externalRef).catch(explainTakenRef);
      await this.audit.record(tx, caller, {
        action: 'account.create',
        targetId: account.id,
        after: { externalRef },
      });
      return present(account);
    });
  }

  update(caller: Caller, id: string, change: UpdateAccountDto): Promise<AccountDto> {
    return this.db.transactionAt(`account ${id}`, async (tx) => {
      const account = found(await this.accounts.lock(tx, id), 'account');
      if (account.erasedAt) throw accountErased();
      const { externalRef = account.externalRef } = change;
      await this.accounts.rename(tx, id, externalRef).catch(explainTakenRef);
      await this.audit.record(tx, caller, {
        action: 'account.update',
        targetId: id,
        before: { externalRef: account.externalRef },
        after: { externalRef },
      });
      return present(Object.assign(account, { externalRef }));
    });
  }

  async get(id: string): Promise<AccountDto> {
    return present(found(await this.accounts.find(this.db, id), 'account'));
  }

  async list({ externalRef, ignoreCase, cursor, limit }: AccountsQuery): Promise<Page<AccountDto>> {
    let refs: string[] | undefined;
    if (externalRef !== undefined)
      refs = ignoreCase ? await this.accounts.refsInAnyCase(this.db, externalRef) : [externalRef];
    const accounts = await this.accounts.list(this.db, refs, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.pageOf(accounts, limit, present);
  }

  /** Maps the id of each account that exists to whether it is erased. With `locks`, that cannot change until the commit. */
  findErased(tx: Transaction, ids: string[], locks: boolean): Promise<Map<string, boolean>> {
    return this.accounts.findErased(tx, ids, locks);
  }

  async requireNotErased(tx: Transaction, id: string): Promise<void> {
    if (found((await this.findErased(tx, [id], true)).get(id), 'account')) throw accountErased();
  }

  /** The id of the account with each reference that has one. */
  findByRefs(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    return this.accounts.findByRefs(tx, externalRefs, false);
  }

  /** The id of the account with each reference, which is created if there is none. */
  findOrCreate(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    return this.accounts.findOrCreate(tx, externalRefs);
  }
}
