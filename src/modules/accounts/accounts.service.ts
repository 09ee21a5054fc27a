import { Injectable } from '@nestjs/common';
import { Database, violates } from '../../platform/database';
import { CursorCodec, found, type Page, Problem } from '../../platform/http';
import { type RunDto, RunQueue } from '../sync-runs';
import type { Account } from './account.entity';
import type { AccountDto, AccountsQuery } from './accounts.dto';
import { AccountsRepository } from './accounts.repository';

const cursors = CursorCodec.bySequence('accounts');

function present({ id, externalRef, createdAt }: Account): AccountDto {
  return { id, externalRef, createdAt };
}

@Injectable()
export class AccountsService {
  constructor(
    private readonly db: Database,
    private readonly accounts: AccountsRepository,
    private readonly runs: RunQueue,
  ) {}

  async create(externalRef: string | null): Promise<AccountDto> {
    try {
      return present(await this.accounts.create(this.db, externalRef));
    } catch (error) {
      if (!violates(error, 'accounts_external_ref')) throw error;
      throw new Problem(409, 'external_ref_taken', 'Another account has this externalRef.');
    }
  }

  async get(id: string): Promise<AccountDto> {
    return present(found(await this.accounts.find(this.db, id), 'account'));
  }

  async list({ externalRef, cursor, limit }: AccountsQuery): Promise<Page<AccountDto>> {
    const accounts = await this.accounts.list(this.db, externalRef, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.page(accounts, limit, (account) => account.seq, present);
  }

  async sync(id: string, fromBlock: number | undefined): Promise<RunDto> {
    await this.get(id);
    return this.db.transaction((tx) =>
      this.runs.offer(tx, { targetType: 'ACCOUNT', targetId: id, fromBlock, fromOwnBlock: true }),
    );
  }
}
