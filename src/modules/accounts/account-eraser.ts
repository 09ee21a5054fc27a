import { Injectable } from '@nestjs/common';
import { type Caller, found, groupBy } from '../../domain';
import { Database } from '../../platform/database';
import { AuditLog } from '../audit';
import { ChainsService, UnreadBlocks } from '../chains';
import { AccountsRepository } from './store/accounts.repository';
import { ErasuresRepository } from './store/erasures.repository';

const ADDRESSES_AT_ONCE = 1000;

/** The steps of an erasure that concern accounts and addresses. Each is safe to repeat, also on two replicas at once. */
@Injectable()
export class AccountEraser {
  constructor(
    private readonly db: Database,
    private readonly accounts: AccountsRepository,
    private readonly erasures: ErasuresRepository,
    private readonly chains: ChainsService,
    private readonly unread: UnreadBlocks,
    private readonly audit: AuditLog,
  ) {}

  /** Removes the reference. From its commit on, the account gains no address and no label. */
  begin(caller: Caller, id: string): Promise<void> {
    return this.db.transactionAt(`account ${id}`, async (tx) => {
      const { erasedAt } = found(await this.accounts.lock(tx, id), 'account');
      await this.erasures.begin(tx, id);
      await this.audit.eraseNames(tx, [id]);
      await this.audit.record(tx, caller, {
        action: 'account.erase',
        targetId: id,
        before: { erased: erasedAt !== null },
        after: { erased: true },
      });
    });
  }

  unfinished(): Promise<string[]> {
    return this.erasures.unfinished(this.db);
  }

  /** Erases and disables the next few addresses. False if none was left. */
  async eraseSomeAddresses(accountId: string): Promise<boolean> {
    const afterSeq = (await this.accounts.find(this.db, accountId))?.erasingAfterSeq ?? null;
    const addresses =
      afterSeq === null
        ? []
        : await this.erasures.addressesAfter(this.db, accountId, afterSeq, ADDRESSES_AT_ONCE);
    for (const [chainId, onChain] of groupBy(addresses, (address) => address.chainId)) {
      await this.chains.withLocks([chainId], async (tx, [chain]) => {
        const ids = await this.erasures.eraseAddresses(
          tx,
          accountId,
          onChain.map(({ id }) => id),
          chain,
        );
        await this.unread.dropFor(tx, chainId, ids);
        await this.audit.eraseNames(tx, ids);
      });
    }
    const last = addresses.at(-1);
    if (last) await this.erasures.advance(this.db, accountId, last.seq);
    return last !== undefined;
  }

  /**
   * Also erases the audit names of its former addresses, since one may have been moved away before its batch was
   * reached.
   */
  finish(accountId: string): Promise<void> {
    return this.db.transactionAt(`account ${accountId}`, async (tx) => {
      await this.accounts.lock(tx, accountId);
      await this.audit.eraseNames(tx, await this.erasures.formerAddressIds(tx, accountId));
      await this.erasures.advance(tx, accountId, null);
    });
  }
}
