import { type Chain, type QuorumRule, quorumRuleOf, votesNeeded } from '../../../domain';
import {
  type Call,
  type FollowedAdapter,
  type Inclusion,
  type InclusionAnswer,
  INCONCLUSIVE,
  mapConcurrently,
  type TransactionReader,
} from '../../../providers';
import type { DueWatch } from '../store/look-ups.repository';
import type { Rival } from '../store/relatives.repository';
import type { DisputeState, Finding } from '../watch-state';
import { borneOutByBalances } from './inner-payments';
import {
  backerOf,
  bestOf,
  differOnSender,
  inclusionOf,
  needsSecondLook,
  type Sighting,
  sightingOfRival,
  toQuery,
} from './sightings';
import { type Sides, type Tally, tally } from './tally';

const BALANCE_CHECKS_AT_ONCE = 8;

export interface Conclusion extends Finding {
  dispute: DisputeState | null;
  /** Set if endpoints disagreed in this round. */
  sides?: Sides | null;
  outvoted?: number[];
}

/** All that endpoints have said of one watch in this round. */
interface LookUp {
  watch: DueWatch;
  sightings: Sighting[];
  answers: Map<number, InclusionAnswer>;
}

interface ReportedLookUp extends LookUp {
  inclusion: Inclusion;
  reporter: number;
}

/**
 * One round for a batch of watches: a look-up at the best endpoint. Other endpoints then check any result that would
 * end a watch.
 */
export class Round {
  private readonly quorumRule: QuorumRule;
  private readonly reader: TransactionReader;

  constructor(
    private readonly chain: Chain,
    private readonly adapter: FollowedAdapter,
    private readonly call: Call,
  ) {
    this.quorumRule = quorumRuleOf(chain.config);
    this.reader = adapter.transactions;
  }

  /** `rivals` are by watch id. */
  async run(watches: DueWatch[], rivals: Map<string, Rival[]>): Promise<Conclusion[]> {
    const { endpoint, results } = await this.reader.lookUp(
      watches.map(toQuery),
      this.call,
      this.chain.scannedHeight,
    );
    const lookUps = watches.map((watch, index): LookUp => ({
      watch,
      sightings: [{ endpoint, result: results[index] ?? INCONCLUSIVE }],
      answers: new Map(),
    }));
    const others = this.adapter.checkers.available().filter((other) => other !== endpoint);
    await this.lookAgain(
      others,
      lookUps.filter(({ watch }, index) => needsSecondLook(watch, results[index] ?? INCONCLUSIVE)),
    );

    const reported = new Map<LookUp, ReportedLookUp>();
    for (const each of lookUps) {
      each.sightings.push(...sightingOfRival(each.watch, each.sightings, rivals.get(each.watch.id)));
      const best = bestOf(each.sightings);
      const inclusion = best && inclusionOf(each.watch, best.result);
      if (inclusion && !this.awaitsFollower(each.watch, inclusion))
        reported.set(each, { ...each, inclusion, reporter: best.endpoint });
    }
    // Two endpoints, or the quorum, are nearly always enough. The rest are asked only about what is still open.
    const endpoints = [endpoint, ...others];
    const enough = Math.max(2, this.quorumRule.quorum);
    await this.examine(endpoints.slice(0, enough), [...reported.values()]);
    const open = [...reported.values()].filter((each) => this.tally(each).wantsMore);
    await this.examine(endpoints.slice(enough), open);

    return mapConcurrently(lookUps, BALANCE_CHECKS_AT_ONCE, async (each) => {
      const withInclusion = reported.get(each);
      const conclusion = withInclusion
        ? await this.withBalances(withInclusion, this.concludeReported(withInclusion))
        : this.conclude(each, each.sightings);
      if (this.quorumRule.endpoints === 1) return conclusion;
      return { ...conclusion, senderBackedBy: backerOf(each.watch, each.sightings, conclusion.result) };
    });
  }

  /** Only the follower notices a reorg past finality, and only in blocks that it has read. A withdrawal must hear of it. */
  private awaitsFollower({ carries }: DueWatch, { blockHeight, blockHash }: Inclusion): boolean {
    return carries > 0 && blockHash !== null && blockHeight > (this.chain.scannedHeight ?? -1);
  }

  private async lookAgain(endpoints: number[], lookUps: LookUp[]): Promise<void> {
    if (lookUps.length === 0) return;
    const queries = lookUps.map(({ watch }) => toQuery(watch));
    const replies = await Promise.all(
      endpoints.map((endpoint) =>
        this.reader.lookUpAt(endpoint, queries, this.call, this.chain.scannedHeight),
      ),
    );
    for (const [place, endpoint] of endpoints.entries()) {
      for (const [index, { sightings }] of lookUps.entries())
        sightings.push({ endpoint, result: replies[place]?.[index] ?? INCONCLUSIVE });
    }
  }

  private async examine(endpoints: number[], lookUps: ReportedLookUp[]): Promise<void> {
    if (lookUps.length === 0) return;
    const inclusions = lookUps.map(({ inclusion }) => inclusion);
    // A watch ends only once, so it must not miss its payment because that asset is disabled at the moment.
    const assets = this.chain.assets.filter(
      ({ enabled, symbol }) =>
        enabled || lookUps.some(({ watch }) => watch.carries > 0 || watch.expect?.asset === symbol),
    );
    const replies = await Promise.all(
      endpoints.map((endpoint) => this.reader.examine(endpoint, inclusions, assets, this.call)),
    );
    for (const [place, endpoint] of endpoints.entries()) {
      for (const [index, { answers }] of lookUps.entries()) {
        const answer = replies[place]?.[index];
        if (answer) answers.set(endpoint, answer);
      }
    }
  }

  private tally({ watch, reporter, answers }: ReportedLookUp): Tally {
    return tally(reporter, answers, this.quorumRule, watch.dispute !== null, !watch.overdue);
  }

  private concludeReported(each: ReportedLookUp): Conclusion {
    const { watch, sightings, inclusion } = each;
    const { decision, sides, outvoted } = this.tally(each);
    if (decision === 'denied') {
      const unreported = sightings.filter(({ result }) => inclusionOf(watch, result) === null);
      const rest = this.conclude(each, unreported);
      const dispute = sides || watch.dispute ? 'SETTLED' : null;
      return {
        ...rest,
        doubtsSender: rest.doubtsSender || inclusion.replaces !== null,
        dispute,
        sides,
        outvoted,
      };
    }
    const result = bestOf(sightings)?.result ?? INCONCLUSIVE;
    if (decision) return { result, ending: decision, dispute: null, sides, outvoted };
    return { result, dispute: sides ? 'OPEN' : watch.dispute, sides, outvoted };
  }

  private async withBalances(
    { watch, inclusion, answers }: ReportedLookUp,
    conclusion: Conclusion,
  ): Promise<Conclusion> {
    const { ending, outvoted = [] } = conclusion;
    const [winner] = [...answers].flatMap(([endpoint, answer]) =>
      answer.kind === 'executed' && !outvoted.includes(endpoint) ? answer : [],
    );
    if (!ending || !winner) return conclusion;
    const { chain, adapter, call } = this;
    const shown = { execution: ending.execution, basic: winner.basic };
    const { execution, sides } = await borneOutByBalances({ chain, adapter, call }, watch, inclusion, shown);
    if (!execution) return { ...conclusion, ending: undefined };
    return { ...conclusion, ending: { ...ending, execution }, sides: conclusion.sides ?? sides };
  }

  /** For a watch of which no endpoint reports anything final. */
  private conclude({ watch }: LookUp, sightings: Sighting[]): Conclusion {
    const result = bestOf(sightings)?.result ?? INCONCLUSIVE;
    if (result.kind !== 'absent') return { result, dispute: watch.dispute };
    const absences = sightings.flatMap((each) => (each.result.kind === 'absent' ? each.result : []));
    const isAgreed = absences.length >= votesNeeded(this.quorumRule, watch.dispute !== null);
    const doubtsSender = differOnSender(sightings);
    const isWaiting = absences.some((each) => each.isWaiting);
    // A caller may pay again once it reads that the transaction is dead, so every endpoint that answers must say so.
    const isDead = isAgreed && absences.every((each) => each.isDead);
    // One endpoint that hides the transaction must not move the search past it.
    const wereAllAsked = sightings.length >= this.adapter.checkers.available().length;
    const searched = Math.min(...absences.map(({ searchedTo }) => searchedTo ?? -1));
    return {
      result: {
        kind: 'absent',
        sent: doubtsSender ? null : (absences.find(({ sent }) => sent)?.sent ?? null),
        ancestors: absences.find(({ ancestors }) => ancestors)?.ancestors,
      },
      mayExpire: isDead || (watch.overdue && isAgreed && !isWaiting),
      isDead,
      isWaiting: isWaiting || !isAgreed,
      searchedTo: isAgreed && wereAllAsked && searched >= 0 ? searched : undefined,
      renewsTerm: watch.overdue && isWaiting,
      doubtsSender,
      dispute: watch.dispute && isAgreed ? 'SETTLED' : watch.dispute,
    };
  }
}
