import { Injectable } from '@nestjs/common';
import { derivedId } from '../../domain';
import type { Transaction } from '../../platform/database';
import { type NewEvent, Outbox } from '../events';
import type { Draft } from './rules/draft';
import { verdictOf } from './rules/verdict';
import { ChangesRepository } from './store/changes.repository';
import { type StoredWithdrawal, toWithdrawal, type WithdrawalStatus } from './withdrawal';

/** The one place where a withdrawal's status changes, with its event. */
@Injectable()
export class Verdicts {
  constructor(
    private readonly changes: ChangesRepository,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Stores a draft under the lock `withdrawals`. A withdrawal becomes `UNPAID` only if it is among the `cleared`: those
   * for which our wallets' payments have just been searched, or that a person has resolved.
   */
  async store(
    tx: Transaction,
    chainId: string,
    draft: Draft,
    cleared = new Set<StoredWithdrawal>(),
  ): Promise<void> {
    const withdrawals = [...draft.changed.keys()];
    if (withdrawals.length === 0) return;
    const announced = withdrawals.filter((withdrawal) => decide(draft, withdrawal, cleared.has(withdrawal)));
    await this.changes.dropLinks(tx, draft.dropped);
    const links = [...draft.changed].flatMap(([withdrawal, own]) =>
      [...own].map((link) => ({ withdrawal, link })),
    );
    await this.changes.putLinks(tx, chainId, links);
    const times = await this.changes.update(tx, withdrawals);
    for (const withdrawal of withdrawals)
      withdrawal.updatedAt = times.get(withdrawal.id) ?? withdrawal.updatedAt;
    this.outbox.append(tx, announced.map(toEvent));
  }
}

/** Gives true if the status or the reason has changed. */
function decide(draft: Draft, withdrawal: StoredWithdrawal, isCleared: boolean): boolean {
  const { status, reason, links } = withdrawal;
  if (!links.some(({ result }) => result === 'OPEN'))
    for (const link of links.filter(({ result }) => result === 'REPLACING')) draft.drop(withdrawal, link);

  const verdict = verdictOf(withdrawal);
  const needsSearch = verdict.status === 'UNPAID' && status !== 'UNPAID' && !isCleared;
  const heights = links.flatMap(({ height }) => height ?? []);
  Object.assign(withdrawal, verdict, needsSearch && { status: 'PENDING' });
  withdrawal.searchHeight = needsSearch ? Math.max(0, ...heights) : null;
  // An attempt that was sent before we heard of it may have ended in an earlier block.
  withdrawal.sinceHeight = Math.min(withdrawal.sinceHeight, ...heights);
  withdrawal.version++;
  return withdrawal.status !== status || withdrawal.reason !== reason;
}

function toEvent(stored: StoredWithdrawal): NewEvent {
  const withdrawal = toWithdrawal(stored);
  const { id, version, status, attempts } = withdrawal;
  return {
    // After a restore, the same version may turn out otherwise, or be about another attempt.
    id: derivedId([id, version, status, ...attempts.map(({ txHash }) => txHash)].join()),
    type: `withdrawal.${status.toLowerCase() as Lowercase<WithdrawalStatus>}`,
    data: withdrawal,
  };
}
