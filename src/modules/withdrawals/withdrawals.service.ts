import { Injectable } from '@nestjs/common';
import { ConflictError, found } from '../../domain';
import { Database, takeAdvisoryLock, type Transaction } from '../../platform/database';
import { type Page, type PageQuery, SequenceCursors } from '../../platform/http';
import { ChainFamilies } from '../../providers';
import type { WithdrawalFilterQuery } from './api/withdrawals.dto';
import { ChangesRepository } from './store/changes.repository';
import { WithdrawalsRepository } from './store/withdrawals.repository';
import { toWithdrawal, type Withdrawal, withdrawalIdOf } from './withdrawal';

const cursors = new SequenceCursors('withdrawals');

@Injectable()
export class WithdrawalsService {
  constructor(
    private readonly db: Database,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly changes: ChangesRepository,
    private readonly families: ChainFamilies,
  ) {}

  async get(id: string): Promise<Withdrawal> {
    return toWithdrawal(found((await this.withdrawals.findByIds(this.db, [id]))[0], 'withdrawal'));
  }

  async list(
    { reference, txHash, to, chainId, status }: WithdrawalFilterQuery,
    { cursor, limit }: PageQuery,
  ): Promise<Page<Withdrawal>> {
    const filter = {
      chainId,
      status,
      id: reference === undefined ? undefined : withdrawalIdOf(reference),
      txHashes: txHash === undefined ? undefined : this.families.hashSpellings(txHash),
      payees:
        to === undefined
          ? undefined
          : [...new Set(this.families.destinationSpellings(to).map(({ address }) => address))],
    };
    const rows = await this.withdrawals.list(this.db, filter, cursors.decode(cursor), limit + 1);
    return cursors.pageOf(rows, limit, toWithdrawal);
  }

  /** Counts the withdrawals that had this reference. One that is not decided still needs it, to say whose outcome it reports. */
  async eraseReference(tx: Transaction, reference: string): Promise<number> {
    await takeAdvisoryLock(tx, 'withdrawals');
    const [withdrawal] = await this.withdrawals.findByIds(tx, [withdrawalIdOf(reference)]);
    if (!withdrawal?.reference) return 0;
    if (withdrawal.status === 'PENDING' || withdrawal.status === 'NEEDS_REVIEW')
      throw new ConflictError(
        'withdrawal_undecided',
        'The withdrawal with this reference is not decided yet.',
      );
    await this.changes.eraseReference(tx, withdrawal.id);
    return 1;
  }
}
