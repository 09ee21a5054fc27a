import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, UnavailableError } from '../../../domain';
import { Database, takeAdvisoryLock, type Transaction } from '../../../platform/database';
import { ChainFamilies } from '../../../providers';
import { AttemptWatches, type Watch, type WatchRequest, WatchRequests } from '../../watched-transactions';
import type { CreateWatchDto } from '../api/attempts.dto';
import { Draft } from '../rules/draft';
import { excludes, isLive, refusalOf, refusalOfRepeat } from '../rules/refusal';
import { ChangesRepository } from '../store/changes.repository';
import { WithdrawalsRepository } from '../store/withdrawals.repository';
import { UnclaimedSearch } from '../unclaimed/unclaimed-search';
import { Verdicts } from '../verdicts';
import { isUndecided, type Owed, type StoredWithdrawal } from '../withdrawal';
import { parseOwed, placeOf, requirePaidBy, requireSameTerms } from './owed';

/** Each attempt is looked up for as long as it can be mined, and is in each of its withdrawals' events. */
const MAX_ATTEMPTS = 100;

interface Admitted {
  watch: Watch;
  isNew: boolean;
}

/** Takes a transaction that is about to be sent, or refuses it because it could pay a withdrawal twice. */
@Injectable()
export class Admissions {
  constructor(
    private readonly db: Database,
    private readonly requests: WatchRequests,
    private readonly attempts: AttemptWatches,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly changes: ChangesRepository,
    private readonly search: UnclaimedSearch,
    private readonly verdicts: Verdicts,
    private readonly families: ChainFamilies,
  ) {}

  async admit(caller: Caller, body: CreateWatchDto): Promise<Admitted> {
    const request = await this.requests.read(body);
    if (!body.withdrawals)
      return this.db.transactionAt('watch cap', (tx) => this.requests.store(tx, caller, request));

    const { chain } = request;
    const owed = await parseOwed(body.withdrawals, chain, this.families.of(chain.config));
    const alreadySent = body.alreadySent ?? false;
    if (!alreadySent) await this.lookAgain(request, owed);
    return this.db.transactionAt('watch cap', (tx) => this.record(tx, caller, request, owed, alreadySent));
  }

  /** Our wallet may have paid since a withdrawal became `UNPAID`. If so, it goes to review, and is then refused. */
  private async lookAgain({ chain, txHash }: WatchRequest, owed: Owed[]): Promise<void> {
    const known = await this.withdrawals.findByIds(
      this.db,
      owed.map(({ id }) => id),
    );
    const retried = known.filter(
      (each) => each.status === 'UNPAID' && each.chainId === chain.id && !isRepeat(each, txHash),
    );
    if (retried.length === 0) return;
    const cause = await this.search.run(chain, retried);
    if (cause !== undefined) {
      throw new UnavailableError(
        'cannot_check_retry',
        `The payments of our addresses cannot be checked now. ${cause}`,
        5,
      );
    }
  }

  /** Requests take turns here, on all replicas, so each sees the attempts of those before it. */
  private async record(
    tx: Transaction,
    caller: Caller,
    request: WatchRequest,
    owed: Owed[],
    alreadySent: boolean,
  ): Promise<Admitted> {
    const { chain, txHash, signed } = request;
    await takeAdvisoryLock(tx, 'withdrawals');
    const draft = new Draft(
      await this.withdrawals.findLinked(
        tx,
        chain.id,
        [txHash],
        owed.map(({ id }) => id),
      ),
    );
    const known = new Map(draft.withdrawals.map((withdrawal) => [withdrawal.id, withdrawal]));
    requireSameTerms(owed, chain.id, known);
    if (signed) requirePaidBy(signed, chain, owed, draft.claimantsOf(txHash).at(-1) ?? []);

    const fresh = owed.filter(({ id }) => !known.has(id));
    const stored = owed.flatMap(({ id }) => known.get(id) ?? []);
    const triedAgain = stored.filter((each) => !isRepeat(each, txHash));
    const added = fresh.length + triedAgain.length;
    // An unknown outcome outlives its watch, and this request may settle it.
    const [unsettled] = [...draft.linksOf(txHash)].find(([, { result }]) => result === 'UNKNOWN') ?? [];
    if (unsettled) await this.attempts.restore(tx, chain.id, txHash, unsettled.sinceHeight);
    const { watch } = await this.requests.store(tx, caller, request, added);
    if (!alreadySent) await this.requireSafe(tx, request, stored, owed);

    await this.changes.insert(tx, chain.id, { txHash, headHeight: chain.headHeight, alreadySent }, fresh);
    for (const withdrawal of triedAgain) {
      withdrawal.resolvedAsPaid = withdrawal.resolvedAsPaid === true || null;
      draft.put(withdrawal, txHash, { isAttempt: true, result: 'OPEN', height: null, isResolved: false });
    }
    await this.verdicts.store(tx, chain.id, draft);
    return { watch, isNew: added > 0 };
  }

  private async requireSafe(
    tx: Transaction,
    { chain, txHash, signed }: WatchRequest,
    withdrawals: StoredWithdrawal[],
    owed: Owed[],
  ): Promise<void> {
    if (withdrawals.length === 0) return;
    const live = withdrawals.flatMap(({ links }) => links.filter(isLive));
    const attempts = await this.attempts.find(tx, chain, [
      ...new Set([txHash, ...live.map((link) => link.txHash)]),
    ]);
    const own = attempts.find((attempt) => attempt.txHash === txHash);
    const offered = !signed?.areInputsInDoubt && own;
    const excluded = new Set(
      attempts.filter((each) => offered && excludes(offered, each)).map((each) => each.txHash),
    );

    const places = new Map(owed.map(({ id }, index) => [id, placeOf(index)]));
    const fields = withdrawals.flatMap((withdrawal) => {
      const message = isRepeat(withdrawal, txHash)
        ? own?.mayBeMined && refusalOfRepeat(withdrawal, txHash, excluded)
        : refusalOf(withdrawal, excluded);
      return message ? { field: places.get(withdrawal.id) ?? '', message } : [];
    });
    if (fields.length > 0) throw ConflictError.of(fields, 'would_pay_twice');
    const crowded = withdrawals.find(
      (each) =>
        !isRepeat(each, txHash) && each.links.filter(({ isAttempt }) => isAttempt).length >= MAX_ATTEMPTS,
    );
    if (crowded)
      throw ConflictError.at(
        places.get(crowded.id) ?? '',
        `has had ${MAX_ATTEMPTS} attempts`,
        'too_many_attempts',
      );
  }
}

/** An attempt that a person has written off may still be mined, so sending it counts as a new one. */
function isRepeat({ links }: StoredWithdrawal, txHash: string): boolean {
  const link = links.find((each) => each.txHash === txHash);
  if (!link?.isAttempt) return link?.result === 'PAID';
  return !link.isResolved || !isUndecided(link);
}
