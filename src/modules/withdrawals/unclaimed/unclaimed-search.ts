import { Injectable } from '@nestjs/common';
import { type Chain, groupBy, isSameMoney, MAX_HEIGHT, sharedBalanceOf } from '../../../domain';
import { Database, takeAdvisoryLock } from '../../../platform/database';
import { orProviderError, ProviderError } from '../../../providers';
import { UnreadBlocks } from '../../chains';
import { Draft } from '../rules/draft';
import { type Claimant, shareOut } from '../rules/shares';
import { SearchesRepository } from '../store/searches.repository';
import { WithdrawalsRepository } from '../store/withdrawals.repository';
import { Verdicts } from '../verdicts';
import type { StoredWithdrawal } from '../withdrawal';
import { blindSpotOf, searchableFrom, type Unread } from './blind-spot';
import { type WalletPayment, WalletPayments } from './wallet-payments';

const SEARCHED_AT_ONCE = 1000;

/** Makes sure that our wallet has not paid a withdrawal in a transaction that nobody told us of. */
@Injectable()
export class UnclaimedSearch {
  constructor(
    private readonly db: Database,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly searches: SearchesRepository,
    private readonly payments: WalletPayments,
    private readonly unread: UnreadBlocks,
    private readonly verdicts: Verdicts,
  ) {}

  /** Runs some of the searches that are due. Gives false if they must wait. */
  async runDue(chain: Chain): Promise<boolean> {
    const from = searchableFrom(chain, await this.unreadFrom(chain, 0));
    const due = await this.searches.due(this.db, chain, from, SEARCHED_AT_ONCE);
    return due.length > 0 && (await this.run(chain, due)) === undefined;
  }

  /** Each of these, whose attempts are all void, ends `UNPAID` or in review. Gives a reason if some must wait for that. */
  async run(chain: Chain, withdrawals: StoredWithdrawal[]): Promise<string | undefined> {
    const fromBlock = Math.min(MAX_HEIGHT, ...withdrawals.map(({ sinceHeight }) => sinceHeight));
    const unread = await this.unreadFrom(chain, fromBlock);
    const blindSpots = withdrawals.map((withdrawal) => blindSpotOf(chain, unread, withdrawal));
    const ready = withdrawals.filter((_withdrawal, index) => blindSpots[index] === undefined);
    const failure = await orProviderError(this.search(chain, ready));
    return failure instanceof ProviderError ? failure.message : blindSpots.find(Boolean);
  }

  private async unreadFrom({ id, hasUnread }: Chain, fromBlock: number): Promise<Unread[]> {
    return hasUnread ? this.unread.owedToAllIn(id, { fromBlock, toBlock: MAX_HEIGHT }) : [];
  }

  private async search(chain: Chain, asRead: StoredWithdrawal[]): Promise<void> {
    const found = await this.payments.find(chain, asRead);
    if (found.length === 0 && asRead.every(({ status }) => status === 'UNPAID')) return;
    const versions = new Map(asRead.map(({ id, version }) => [id, version]));
    await this.db.transactionAt('watch cap', async (tx) => {
      await takeAdvisoryLock(tx, 'withdrawals');
      const hashes = found.map(({ txHash }) => txHash);
      const draft = new Draft(await this.withdrawals.findLinked(tx, chain.id, hashes, [...versions.keys()]));
      const searched = draft.withdrawals.filter(({ id, version }) => versions.get(id) === version);
      for (const withdrawal of searched) if (withdrawal.searchHeight !== null) draft.touch(withdrawal);
      for (const payment of found) markUnclaimed(draft, chain, payment, searched);
      await this.verdicts.store(tx, chain.id, draft, new Set(searched));
    });
  }
}

function markUnclaimed(
  draft: Draft,
  chain: Chain,
  paid: WalletPayment,
  withdrawals: StoredWithdrawal[],
): void {
  const { txHash, height, assetId, payee } = paid;
  const shared = sharedBalanceOf(chain);
  // The payee has the same money under either of a coin's two symbols.
  const asCoin = <T extends { asset: string }>(each: T): T =>
    each.asset === shared?.token.symbol ? { ...each, asset: shared.coin.symbol } : each;
  const ranks = draft.claimantsOf(txHash).map((rank) => groupBy(rank.map(asCoin), ({ to }) => to));
  const byPayee = paid.payments && groupBy(paid.payments.map(asCoin), ({ to }) => to);
  const matches = (withdrawal: Claimant): boolean => {
    const { id, to } = withdrawal;
    if (!byPayee) return (payee ?? to) === to && ranks.every(({ size }) => size === 0);
    const others = ranks.map((rank) => rank.get(to) ?? []);
    const share = byPayee.has(to)
      ? shareOut(byPayee.get(to) ?? [], [...others, [asCoin(withdrawal)]]).get(id)
      : undefined;
    // A larger payment may be this one and another, merged.
    return share?.kind === 'exact' || share?.kind === 'more';
  };
  for (const withdrawal of withdrawals) {
    const isNew = isSameMoney(chain, withdrawal.assetId, assetId) && height >= withdrawal.sinceHeight;
    if (isNew && !draft.linksOf(txHash).has(withdrawal) && matches(withdrawal))
      draft.put(withdrawal, txHash, { result: 'UNCLAIMED', height });
  }
}
