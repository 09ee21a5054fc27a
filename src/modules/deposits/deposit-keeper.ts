import { Injectable } from '@nestjs/common';
import { type Chain, confirmationsAt } from '../../domain';
import type { Transaction } from '../../platform/database';
import { Outbox } from '../events';
import { type Announcement, type LedgerWriter, TransferEvents, type TransferRow } from '../ledger';
import { type Carried, KnownWithdrawals } from '../withdrawals';
import { Decider } from './decider';
import type { DepositRow } from './deposit';
import { DepositStart } from './deposit-start';
import { depositIdOf } from './lifecycle/deposit-book';
import { DepositPlan } from './lifecycle/deposit-plan';
import { DepositsRepository } from './store/deposits.repository';

/** Makes deposits follow their transfers, in the same commit. Every write needs the chain's lock. */
@Injectable()
export class DepositKeeper {
  constructor(
    private readonly start: DepositStart,
    private readonly decider: Decider,
    private readonly deposits: DepositsRepository,
    private readonly outbox: Outbox,
    transferEvents: TransferEvents,
    withdrawals: KnownWithdrawals,
  ) {
    transferEvents.decideWith((announcement) => this.follow(announcement));
    withdrawals.onPaid((writer, paid) => this.creditWithdrawals(writer, paid));
  }

  async write(tx: Transaction, plan: DepositPlan): Promise<void> {
    await this.deposits.save(tx, plan);
    this.outbox.append(tx, plan.events);
  }

  private async follow(announcement: Announcement): Promise<void> {
    const { tx, chain, changes, stored, inserts, owners, confirmationsOf } = announcement;
    if (!(await this.start.hasStartedFor(tx))) return;
    // A report may confirm a transfer that a later one of its batch reverts.
    const isGone = ({ status }: { status: string }): boolean => status === 'REVERTED';
    const passing = changes
      .filter((change) => change.status === 'CONFIRMED' && isGone(change.row))
      .map(({ row }) => row);
    const live = changes.every(isGone) ? [] : [...stored, ...inserts].filter((row) => !isGone(row));
    const revertedIds = changes.filter(isGone).map(({ id }) => id);
    const decide = await this.decider.prepare(tx, chain, live.concat(passing), { owners, revertedIds });

    const plan = new DepositPlan(chain, await this.depositsOf(tx, chain, stored), announcement);
    plan.follow(changes, decide, confirmationsOf);
    await this.write(tx, plan);
  }

  /** A payment may prove to be a withdrawal only after its transfer was decided on. */
  private async creditWithdrawals(writer: LedgerWriter, paid: Carried[]): Promise<void> {
    const { tx, chain } = writer;
    const stored = await writer.transfersOf(paid);
    const live = stored.filter(({ status }) => status !== 'REVERTED');
    const arrivals = live.filter(({ purpose, direction }) => purpose !== null && direction !== 'OUTBOUND');
    if (arrivals.length === 0) return;

    const decide = await this.decider.prepare(tx, chain, live);
    const plan = new DepositPlan(chain, await this.depositsOf(tx, chain, stored), { stored });
    plan.releaseReverted();
    for (const row of arrivals) {
      const { payment } = decide(row);
      if (payment?.withdrawalIds.length)
        plan.confirmAsWithdrawal(row, payment, confirmationsAt(chain.headHeight, row.blockHeight));
    }
    await this.write(tx, plan);
  }

  private depositsOf(tx: Transaction, chain: Chain, stored: TransferRow[]): Promise<DepositRow[]> {
    const arrivals = stored.filter(({ direction }) => direction !== 'OUTBOUND');
    return this.deposits.findAll(
      tx,
      arrivals.map((row) => depositIdOf(chain, row)),
    );
  }
}
