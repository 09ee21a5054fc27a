import { Injectable } from '@nestjs/common';
import { type Chain, groupBy } from '../../../domain';
import { Database, takeAdvisoryLock } from '../../../platform/database';
import { Draft } from '../rules/draft';
import { type Claimant, shareOut } from '../rules/shares';
import { WithdrawalsRepository } from '../store/withdrawals.repository';
import { Verdicts } from '../verdicts';
import type { StoredWithdrawal } from '../withdrawal';
import { type WalletPayment, WalletPayments } from './wallet-payments';

/** Makes sure that our wallet has not paid a withdrawal in a transaction that nobody told us of. */
@Injectable()
export class UnclaimedSearch {
  constructor(
    private readonly db: Database,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly payments: WalletPayments,
    private readonly verdicts: Verdicts,
  ) {}

  /** Each of these, whose attempts are all void, ends `UNPAID` or in review. Throws `ProviderError` if it cannot tell yet. */
  async run(chain: Chain, asRead: StoredWithdrawal[]): Promise<void> {
    const found = await this.payments.find(chain, asRead);
    if (found.length === 0 && asRead.every(({ status }) => status === 'UNPAID')) return;
    const versions = new Map(asRead.map(({ id, version }) => [id, version]));
    await this.db.transactionAt('watch cap', async (tx) => {
      await takeAdvisoryLock(tx, 'withdrawals');
      const hashes = found.map(({ txHash }) => txHash);
      const draft = new Draft(await this.withdrawals.findLinked(tx, chain.id, hashes, [...versions.keys()]));
      const searched = draft.withdrawals.filter(({ id, version }) => versions.get(id) === version);
      for (const withdrawal of searched) if (withdrawal.searchHeight !== null) draft.touch(withdrawal);
      for (const payment of found) markUnclaimed(draft, payment, searched);
      await this.verdicts.store(tx, chain.id, draft, new Set(searched));
    });
  }
}

function markUnclaimed(draft: Draft, paid: WalletPayment, withdrawals: StoredWithdrawal[]): void {
  const { txHash, height, assetId, payee } = paid;
  const ranks = draft.claimantsOf(txHash).map((rank) => groupBy(rank, ({ to }) => to));
  const byPayee = paid.payments && groupBy(paid.payments, ({ to }) => to);
  const matches = (withdrawal: Claimant): boolean => {
    const { id, to } = withdrawal;
    if (!byPayee) return (payee ?? to) === to && ranks.every(({ size }) => size === 0);
    const others = ranks.map((rank) => rank.get(to) ?? []);
    const share = byPayee.has(to)
      ? shareOut(byPayee.get(to) ?? [], [...others, [withdrawal]]).get(id)
      : undefined;
    // A larger payment may be this one and another, merged.
    return share?.kind === 'exact' || share?.kind === 'more';
  };
  for (const withdrawal of withdrawals) {
    const isNew = withdrawal.assetId === assetId && height >= withdrawal.sinceHeight;
    if (isNew && !draft.linksOf(txHash).has(withdrawal) && matches(withdrawal))
      draft.put(withdrawal, txHash, { result: 'UNCLAIMED', height });
  }
}
