import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  type Chain,
  ConflictError,
  type DecodedBlock,
  endpointId,
  endpointNumbers,
  type PurposeOf,
  quorumRuleOf,
  type StoringPurpose,
} from '../../../domain';
import { Database } from '../../../platform/database';
import { sharedAbortController, sleep, withChildAbort, within } from '../../../platform/jobs';
import {
  Adapters,
  askBalances,
  BalanceCheck,
  type BalanceQuestion,
  type BalanceTerms,
  type Call,
  type RangePage,
} from '../../../providers';
import { OwnerLookup } from '../ingestion/owner-lookup';
import type { TransferRow } from '../ingestion/transfer-plan';
import { BalanceAnswersRepository } from '../store/balance-answers.repository';
import { IngestionRepository } from '../store/ingestion.repository';
import { balanceKey, balanceQuestions, dependsOnBalance, isAmong, needsBalance } from './balance-questions';
import type { CheckResults } from './check-results';
import { decide } from './decision';

/** The waits before a new block's balances are asked for again, if calls failed. By finality the state may be gone. */
const RETRY_WAITS_MS = [250, 750];
/** How long the follower's pages wait for balances. Every other deposit waits with them, and anyone can send dust. */
const PAGE_WAITS_MS = { head: 1000, confirming: 3000 };
/** How long the asking goes on once it has begun, whether or not a page still waits. */
const MAX_ASKING_MS = 60_000;

/**
 * Holds a coin that arrived by an inner call, a beacon withdrawal or a mint against its address's balance, and keeps
 * the answers. The judge calls providers, so no transaction may be open.
 */
@Injectable()
export class BalanceJudge implements OnApplicationShutdown {
  private readonly shutdown = sharedAbortController();

  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly owners: OwnerLookup,
    private readonly transfers: IngestionRepository,
    private readonly answers: BalanceAnswersRepository,
  ) {}

  onApplicationShutdown(): void {
    this.shutdown.abort();
  }

  /** Asks about a page at the head, while endpoints still have its state. Call before the page is stored. */
  async askWhileNew(chain: Chain, page: RangePage, purpose: PurposeOf<'head'>): Promise<void> {
    const terms = this.termsOf(chain, page.decoded);
    if (!terms) return;
    const coins = page.entries.filter(({ asset }) => asset.native);
    const doubtful = coins.filter(needsBalance);
    if (doubtful.length === 0) return;
    const ours = await this.owners.storable(this.db, chain.id, doubtful, purpose, undefined);

    let checks = await this.open(chain, terms, balanceQuestions(ours, coins));
    await this.inBackground(PAGE_WAITS_MS.head, async (call) => {
      for (const waitMs of [0, ...RETRY_WAITS_MS]) {
        if (checks.length === 0) return;
        if (waitMs > 0) await sleep(waitMs, call.signal);
        await this.ask(chain, { ...terms, isNew: true }, checks, call);
        checks = checks.filter(({ failure, verdict }) => failure && verdict.kind === 'unproven');
      }
    });
  }

  /**
   * Adds to `results` the balances that its transfers depend on. `page` has the live transfers of its blocks, which
   * are otherwise read here.
   */
  async addTo(
    results: CheckResults,
    chain: Chain,
    page: { purpose: StoringPurpose; stored?: TransferRow[]; decoded?: DecodedBlock[] },
    call: Call,
  ): Promise<void> {
    const terms = this.termsOf(chain, page.decoded);
    if (!terms) return;
    const isOfCoin = ({ assetId }: TransferRow): boolean => assetId === terms.coin.id;
    const rule = quorumRuleOf(chain.config);
    // What one endpoint has invented must not count against a true payment beside it.
    const listed = results.checks.flatMap((check) =>
      check.listings
        .filter(({ movement }) => movement.asset.id === terms.coin.id)
        .filter((listing) => decide(check.votesOn(listing), rule, check.wasDisputed).kind !== 'refuted')
        .map(({ movement }) => ({ ...movement, ...check.placement })),
    );
    const deciding = [...listed, ...results.balanceRows].filter(dependsOnBalance);
    if (deciding.length === 0) return;

    const stored = page.stored ?? (await this.storedAt(chain, deciding));
    const unchecked = stored.filter((row) => isOfCoin(row) && !results.checkOf(row));
    const questions = balanceQuestions(deciding, [...listed, ...unchecked]);
    // A recovery reads one transaction. If its coins are not stored, the address's others in that block may not be.
    const coins = stored.filter(isOfCoin);
    const isPartial = page.purpose.kind === 'recovery' && !deciding.every((each) => isAmong(coins, each));
    let checks = await this.open(chain, { ...terms, isPartial }, questions);
    const overdue = new Set(results.balanceRows.filter((row) => row.isOverdue).map(balanceKey));
    for (const check of checks) check.isOverdue = overdue.has(balanceKey(check.question));

    const ask = (own: Call): Promise<void> => this.ask(chain, terms, checks, own);
    if (isPartial) await requireBorneOut(checks, terms, call);
    else if (page.purpose.kind !== 'confirming') await ask(call);
    else if (!(await this.inBackground(PAGE_WAITS_MS.confirming, ask))) {
      // Half of a round of answers must not confirm. What the kept answers leave open is held, and asked about again.
      checks = await this.open(chain, terms, questions);
      const available = terms.checker.available();
      for (const check of checks) check.isCutShort = check.nextEndpoints(available).length > 0;
    }
    results.addBalanceChecks(terms.coin.id, checks);
  }

  /** Gives false if `work` takes longer than `waitMs`. The work then goes on, and a later check makes up for its failure. */
  private async inBackground(waitMs: number, work: (call: Call) => Promise<void>): Promise<boolean> {
    const working = withChildAbort(this.shutdown.signal, ({ signal }) =>
      within(MAX_ASKING_MS, work({ signal, priority: 'confirming' })).then(() => true),
    );
    return (await within(waitMs, working)) ?? false;
  }

  private termsOf({ id, assets }: Chain, decoded: DecodedBlock[] | undefined): BalanceTerms | undefined {
    const checker = this.adapters.followed(id).balanceChecker;
    const coin = assets.find(({ native }) => native);
    return checker && coin && { checker, coin, decoded };
  }

  private async storedAt(chain: Chain, movements: { blockHeight: number }[]): Promise<TransferRow[]> {
    const rows: TransferRow[] = [];
    for (const height of new Set(movements.map(({ blockHeight }) => blockHeight)))
      rows.push(...(await this.transfers.liveIn(this.db, chain, { fromBlock: height, toBlock: height })));
    return rows;
  }

  /** A check for each question, with the answers that were kept. Of a partial question, those can only deny. */
  private async open(
    { config }: Chain,
    { checker, coin, isPartial }: BalanceTerms,
    questions: BalanceQuestion[],
  ): Promise<BalanceCheck[]> {
    if (questions.length === 0) return [];
    const rule = { ...quorumRuleOf(config), believesWithoutState: checker.believesWithoutState };
    const checks = new Map(questions.map((each) => [balanceKey(each), new BalanceCheck(each, rule)]));
    const numberOf = endpointNumbers(config);
    for (const kept of await this.answers.find(this.db, coin.id, questions)) {
      const check = checks.get(balanceKey(kept));
      if (!isPartial || check?.isDeniedBy(kept)) check?.addKept(numberOf(kept.endpointId), kept);
    }
    return [...checks.values()];
  }

  private ask({ config }: Chain, terms: BalanceTerms, checks: BalanceCheck[], call: Call): Promise<void> {
    const keep: BalanceTerms['keep'] = (endpoint, answers) => {
      const kept = answers.map((answer) => ({ ...answer, endpointId: endpointId(config, endpoint) }));
      return this.answers.save(this.db, terms.coin.id, kept);
    };
    return askBalances(checks, { ...terms, keep }, call);
  }
}

/** A coin of a partial question cannot be held, since later checks take the stored inflows for all that there are. */
async function requireBorneOut(checks: BalanceCheck[], terms: BalanceTerms, call: Call): Promise<void> {
  await askBalances(checks, { ...terms, isPartial: true }, call);
  if (checks.some(({ verdict }) => verdict.kind === 'denied' || verdict.kind === 'unproven'))
    throw new ConflictError(
      'not_borne_out',
      "The address's balance denies a coin that a contract sent, or could not be read, so nothing was stored. Try again once an archive node answers.",
    );
}
