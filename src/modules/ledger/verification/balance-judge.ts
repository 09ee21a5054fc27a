import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  type Chain,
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
import { balanceKey, balanceQuestions, dependsOnBalance, needsBalance } from './balance-questions';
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
    let checks = await this.open(chain, terms, questions);
    const ask = (own: Call): Promise<void> => this.ask(chain, terms, checks, own);
    if (page.purpose.kind !== 'confirming') await ask(call);
    // Half of a round of answers must not decide. What the kept answers leave open is held, and asked about again.
    else if (!(await this.inBackground(PAGE_WAITS_MS.confirming, ask)))
      checks = await this.open(chain, terms, questions);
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

  /** A check for each question, with the answers that were kept. */
  private async open(
    { config }: Chain,
    { checker, coin }: BalanceTerms,
    questions: BalanceQuestion[],
  ): Promise<BalanceCheck[]> {
    if (questions.length === 0) return [];
    const rule = { ...quorumRuleOf(config), believesWithoutState: checker.believesWithoutState };
    const checks = new Map(questions.map((each) => [balanceKey(each), new BalanceCheck(each, rule)]));
    const numberOf = endpointNumbers(config);
    for (const kept of await this.answers.find(this.db, coin.id, questions))
      checks.get(balanceKey(kept))?.addKept(numberOf(kept.endpointId), kept);
    return [...checks.values()];
  }

  private async ask(
    { config }: Chain,
    terms: BalanceTerms,
    checks: BalanceCheck[],
    call: Call,
  ): Promise<void> {
    await askBalances(checks, terms, call);
    const fresh = checks.flatMap(({ question: { address, blockHash }, answers, fresh: endpoints }) =>
      [...answers]
        .filter(([endpoint]) => endpoints.has(endpoint))
        .map(([endpoint, answer]) => ({
          ...answer,
          address,
          blockHash,
          endpointId: endpointId(config, endpoint),
        })),
    );
    // Two entries of `rpc` may have one id, and a statement may write a row only once.
    const distinct = new Map(fresh.map((each) => [`${balanceKey(each)} ${each.endpointId}`, each]));
    await this.answers.save(this.db, terms.coin.id, [...distinct.values()]);
  }
}
