import { Injectable } from '@nestjs/common';
import { type Chain, MAX_HEIGHT } from '../../domain';
import { takeAdvisoryLock, type Transaction } from '../../platform/database';
import type { LedgerWriter } from '../ledger';
import { AttemptWatches } from '../watched-transactions';
import { KnownWithdrawals } from './known-withdrawals';
import { Draft } from './rules/draft';
import { judgeAttempt } from './rules/judge-attempt';
import { takeBackLink } from './rules/take-back';
import { WithdrawalsRepository } from './store/withdrawals.repository';
import { Verdicts } from './verdicts';

/** Deposits wait for the chain's lock meanwhile. */
const WITHDRAWALS_AT_ONCE = 1000;

/** Keeps withdrawals in step with what their attempts' watches show. */
@Injectable()
export class WithdrawalJudge {
  constructor(
    private readonly withdrawals: WithdrawalsRepository,
    private readonly attempts: AttemptWatches,
    private readonly verdicts: Verdicts,
    private readonly known: KnownWithdrawals,
  ) {}

  /** Judges some of the attempts that have changed. */
  async judgeSome(writer: LedgerWriter): Promise<void> {
    const { tx, chain } = writer;
    await takeAdvisoryLock(tx, 'withdrawals');
    const attempts = await this.attempts.takeChanged(tx, chain, WITHDRAWALS_AT_ONCE);
    if (attempts.length === 0) return;
    const hashes = attempts.flatMap(({ txHash, finals }) => [txHash, ...finals.map((final) => final.txHash)]);
    const draft = new Draft(await this.withdrawals.findLinked(tx, chain.id, [...new Set(hashes)]));
    for (const attempt of attempts.toSorted((a, b) => Number(b.isMined) - Number(a.isMined)))
      judgeAttempt(draft, attempt);
    await this.verdicts.store(tx, chain.id, draft);
    await this.known.tellPaid(writer, draft);
  }

  /** Forgets what was concluded from this block on, which has left the chain. Call it with the chain's lock. */
  async takeBack(tx: Transaction, chain: Chain, fromBlock: number): Promise<void> {
    // Look-ups may have been ahead of the follower.
    const lost = { fromBlock, toBlock: MAX_HEIGHT };
    // Nearly always no result rests on them, and a reorg then waits for no request.
    if ((await this.withdrawals.findRestingOn(tx, chain.id, lost)).length === 0) return;
    await takeAdvisoryLock(tx, 'withdrawals');
    const draft = new Draft(await this.withdrawals.findRestingOn(tx, chain.id, lost));
    const reopened = new Set<string>();
    for (const withdrawal of draft.withdrawals) {
      for (const link of withdrawal.links.filter(({ height }) => (height ?? -1) >= fromBlock)) {
        if (link.isAttempt) reopened.add(link.txHash);
        takeBackLink(draft, withdrawal, link);
      }
    }
    await this.attempts.restart(tx, chain.id, [...reopened], Math.max(0, fromBlock - 1));
    await this.verdicts.store(tx, chain.id, draft);
  }
}
