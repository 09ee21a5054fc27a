import { Injectable } from '@nestjs/common';
import type { AccountRole } from '../../domain';
import type { Sql } from '../../platform/database';
import { AccountsRepository } from './store/accounts.repository';

/** Gives the role of an account that was asked about. */
export type RoleOf = (accountId: string) => AccountRole;

/** Tells other modules the roles of accounts. */
@Injectable()
export class AccountRoles {
  constructor(private readonly accounts: AccountsRepository) {}

  /** Takes at most two statements and no lock, however many accounts there are. Ids may repeat. */
  async of(sql: Sql, accountIds: Iterable<string>): Promise<RoleOf> {
    const roles = await this.accounts.rolesOtherThanCustomer(sql, [...accountIds]);
    return (accountId) => roles.get(accountId) ?? 'CUSTOMER';
  }
}
