import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database, type Transaction, violates } from '../../platform/database';
import { CursorCodec, type Page } from '../../platform/http';
import { ActionLog } from '../audit';
import type { AccountDto, AccountsQuery } from './api/accounts.dto';
import type { AccountEntity } from './store/account.entity';
import { AccountsRepository } from './store/accounts.repository';

const cursors = CursorCodec.bySequence('accounts');

function present({ id, externalRef, createdAt }: AccountEntity): AccountDto {
  return { id, externalRef, createdAt };
}

@Injectable()
export class AccountsService {
  constructor(
    private readonly db: Database,
    private readonly accounts: AccountsRepository,
    private readonly actions: ActionLog,
  ) {}

  async create(caller: Caller, externalRef: string | null): Promise<AccountDto> {
    try {
      const account = await this.accounts.create(this.db, externalRef);
      this.actions.record(caller, 'account.create', account.id);
      return present(account);
    } catch (error) {
      if (!violates(error, 'accounts_external_ref')) throw error;
      throw new ConflictError('external_ref_taken', 'Another account has this externalRef.');
    }
  }

  async get(id: string): Promise<AccountDto> {
    return present(found(await this.accounts.find(this.db, id), 'account'));
  }

  async list({ externalRef, cursor, limit }: AccountsQuery): Promise<Page<AccountDto>> {
    const accounts = await this.accounts.list(this.db, externalRef, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.page(accounts, limit, (account) => account.seq, present);
  }

  /** Which of these ids are accounts. */
  existing(tx: Transaction, ids: string[]): Promise<Set<string>> {
    return this.accounts.findIds(tx, ids);
  }

  /** The id of the account with each reference that has one. */
  findByRefs(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    return this.accounts.findByRefs(tx, externalRefs);
  }

  /** The id of the account with each reference, which is created if there is none. */
  findOrCreate(tx: Transaction, externalRefs: string[]): Promise<Map<string, string>> {
    return this.accounts.findOrCreate(tx, externalRefs);
  }
}
