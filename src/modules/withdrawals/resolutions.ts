import { Injectable } from '@nestjs/common';
import { type Caller, type Chain, ConflictError, found, UnavailableError } from '../../domain';
import { Database, takeAdvisoryLock } from '../../platform/database';
import { Adapters, ProviderError } from '../../providers';
import { AuditLog } from '../audit';
import { ChainsService } from '../chains';
import { Inspections, Ledger } from '../ledger';
import type { ResolveDto } from './api/withdrawals.dto';
import { KnownWithdrawals } from './known-withdrawals';
import { Draft } from './rules/draft';
import { WithdrawalsRepository } from './store/withdrawals.repository';
import { Verdicts } from './verdicts';
import { type StoredWithdrawal, toWithdrawal, type Withdrawal } from './withdrawal';

/** Settles, on a person's word, a withdrawal that the service cannot. */
@Injectable()
export class Resolutions {
  constructor(
    private readonly db: Database,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly verdicts: Verdicts,
    private readonly known: KnownWithdrawals,
    private readonly chains: ChainsService,
    private readonly ledger: Ledger,
    private readonly inspections: Inspections,
    private readonly adapters: Adapters,
    private readonly audit: AuditLog,
  ) {}

  async resolve(caller: Caller, id: string, { paid, reason, version }: ResolveDto): Promise<Withdrawal> {
    const asRead = found((await this.withdrawals.findByIds(this.db, [id]))[0], 'withdrawal');
    if (asRead.status === 'PENDING')
      await this.requireUnknownToNodes(await this.chains.get(asRead.chainId), asRead);

    return this.ledger.withChainLock(asRead.chainId, async (writer) => {
      const { tx, chain } = writer;
      await takeAdvisoryLock(tx, 'withdrawals');
      const draft = new Draft(await this.withdrawals.findByIds(tx, [id]));
      const withdrawal = found(draft.withdrawals[0], 'withdrawal');
      const before = { status: withdrawal.status, reviewReason: withdrawal.reason };
      if (before.status === (paid ? 'PAID' : 'UNPAID')) return toWithdrawal(withdrawal);
      requireResolvable(withdrawal, paid, version ?? asRead.version, asRead.version);

      settle(draft, withdrawal, paid);
      await this.verdicts.store(tx, chain.id, draft, new Set([withdrawal]));
      await this.known.tellPaid(writer, draft);
      const after = { status: withdrawal.status, reason };
      await this.audit.record(tx, caller, { action: 'withdrawal.resolve', targetId: id, before, after });
      return toWithdrawal(withdrawal);
    });
  }

  private async requireUnknownToNodes(chain: Chain, { links }: StoredWithdrawal): Promise<void> {
    const { inspect } = this.adapters.followed(chain.id);
    const open = links.filter(
      ({ result, isResolved }) => result === 'REPLACING' || (result === 'OPEN' && !isResolved),
    );
    for (const { txHash } of open) {
      const heights = await this.inspections.likelyHeights(chain, txHash, null);
      const inspection = await this.inspections.run(chain.id, (call) =>
        inspect(txHash, chain.assets, call, heights),
      );
      if (inspection instanceof ProviderError)
        throw new UnavailableError(
          'provider_unavailable',
          `Its attempts cannot be looked up now. ${inspection.message}`,
          5,
        );
      if (inspection.state !== 'UNKNOWN')
        throw new ConflictError(
          'attempt_is_live',
          `A node has ${txHash}, which will decide this withdrawal.`,
        );
    }
  }
}

function requireResolvable(withdrawal: StoredWithdrawal, paid: boolean, ...seenVersions: number[]): void {
  const { status, version, links, resolvedAsPaid } = withdrawal;
  if (status === 'PAID' || status === 'UNPAID')
    throw new ConflictError('withdrawal_decided', `This withdrawal is ${status} already.`);
  if (seenVersions.some((seen) => seen !== version))
    throw new ConflictError('withdrawal_changed', 'This withdrawal has changed meanwhile. Look at it again.');
  if (!paid && (resolvedAsPaid || links.some(({ result }) => result === 'PAID')))
    throw ConflictError.at('paid', 'cannot be false, since it has been paid', 'withdrawal_decided');
}

function settle(draft: Draft, withdrawal: StoredWithdrawal, paid: boolean): void {
  const { links } = withdrawal;
  // The payment in question is this withdrawal's from now on, and so no other's.
  const claimed =
    paid && !links.some(({ result }) => result === 'PAID')
      ? links.find(
          ({ result, isResolved }) => !isResolved && (result === 'UNCLAIMED' || result === 'OTHER_AMOUNT'),
        )
      : undefined;
  for (const link of links)
    draft.put(withdrawal, link.txHash, { result: link === claimed ? 'PAID' : link.result, isResolved: true });
  // A word that rests on a payment is kept in that payment's link, so that a reorg takes both.
  if (!links.some(({ result }) => result === 'PAID')) withdrawal.resolvedAsPaid = paid;
}
