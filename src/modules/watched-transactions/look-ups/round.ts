import { type Chain, type Electorate, electorateOf, enabledAssets, votesNeeded } from '../../../domain';
import {
  type Call,
  type Inclusion,
  INCONCLUSIVE,
  type InclusionAnswer,
  type TransactionReader,
  type Checkers,
} from '../../../providers';
import type { DueWatch } from '../store/look-ups.repository';
import type { DisputeState, Finding } from '../watch-state';
import {
  bestOf,
  claimOf,
  differOnSender,
  backerOf,
  needsSecondLook,
  type Sighting,
  toQuery,
} from './sightings';
import { type Sides, type Tally, tally } from './tally';

export interface Conclusion extends Finding {
  dispute: DisputeState | null;
  /** Set if endpoints disagreed in this round. */
  sides?: Sides | null;
  outvoted?: number[];
}

/** All that has been said of one watch. */
interface Case {
  watch: DueWatch;
  sightings: Sighting[];
  statements: Map<number, InclusionAnswer>;
}

interface ClaimedCase extends Case {
  claim: Inclusion;
  claimant: number;
}

/**
 * One round for a batch of watches: a look-up at the best endpoint. Other endpoints then check any result that would
 * end a watch.
 */
export class Round {
  private readonly electorate: Electorate;

  constructor(
    private readonly chain: Chain,
    private readonly reader: TransactionReader,
    private readonly checkers: Pick<Checkers, 'available'>,
    private readonly call: Call,
  ) {
    this.electorate = electorateOf(chain.config);
  }

  async run(watches: DueWatch[]): Promise<Conclusion[]> {
    const { endpoint, results } = await this.reader.lookUp(
      watches.map(toQuery),
      this.call,
      this.chain.scannedHeight,
    );
    const cases = watches.map((watch, index): Case => ({
      watch,
      sightings: [{ endpoint, result: results[index] ?? INCONCLUSIVE }],
      statements: new Map(),
    }));
    const others = this.checkers.available().filter((other) => other !== endpoint);
    await this.lookAgain(
      others,
      cases.filter(({ watch }, index) => needsSecondLook(watch, results[index] ?? INCONCLUSIVE)),
    );

    const claimed = new Map<Case, ClaimedCase>();
    for (const each of cases) {
      const best = bestOf(each.sightings);
      const claim = best && claimOf(each.watch, best.result);
      if (claim) claimed.set(each, { ...each, claim, claimant: best.endpoint });
    }
    // Two endpoints, or the quorum, nearly always do. The rest are asked only about what those leave open.
    const endpoints = [endpoint, ...others];
    const enough = Math.max(2, this.electorate.quorum);
    await this.examine(endpoints.slice(0, enough), [...claimed.values()]);
    const open = [...claimed.values()].filter((each) => this.tally(each).wantsMore);
    await this.examine(endpoints.slice(enough), open);

    return cases.map((each) => {
      const withClaim = claimed.get(each);
      const conclusion = withClaim ? this.concludeClaimed(withClaim) : this.conclude(each, each.sightings);
      if (this.electorate.endpoints === 1) return conclusion;
      return { ...conclusion, senderBackedBy: backerOf(each.watch, each.sightings, conclusion.result) };
    });
  }

  private async lookAgain(endpoints: number[], cases: Case[]): Promise<void> {
    if (cases.length === 0) return;
    const queries = cases.map(({ watch }) => toQuery(watch));
    const answers = await Promise.all(
      endpoints.map((endpoint) =>
        this.reader.lookUpAt(endpoint, queries, this.call, this.chain.scannedHeight),
      ),
    );
    for (const [place, endpoint] of endpoints.entries()) {
      for (const [index, { sightings }] of cases.entries())
        sightings.push({ endpoint, result: answers[place]?.[index] ?? INCONCLUSIVE });
    }
  }

  private async examine(endpoints: number[], cases: ClaimedCase[]): Promise<void> {
    if (cases.length === 0) return;
    const claims = cases.map(({ claim }) => claim);
    const answers = await Promise.all(
      endpoints.map((endpoint) =>
        this.reader.examine(endpoint, claims, enabledAssets(this.chain), this.call),
      ),
    );
    for (const [place, endpoint] of endpoints.entries()) {
      for (const [index, { statements }] of cases.entries()) {
        const statement = answers[place]?.[index];
        if (statement) statements.set(endpoint, statement);
      }
    }
  }

  private tally({ watch, claimant, statements }: ClaimedCase): Tally {
    return tally(claimant, statements, this.electorate, watch.dispute !== null, !watch.overdue);
  }

  private concludeClaimed(each: ClaimedCase): Conclusion {
    const { watch, sightings, claim } = each;
    const { verdict, sides, outvoted } = this.tally(each);
    if (verdict === 'denied') {
      const unclaimed = sightings.filter(({ result }) => claimOf(watch, result) === null);
      const rest = this.conclude(each, unclaimed);
      const dispute = sides || watch.dispute ? 'SETTLED' : null;
      return {
        ...rest,
        doubtsSender: rest.doubtsSender || claim.replaces !== null,
        dispute,
        sides,
        outvoted,
      };
    }
    const result = bestOf(sightings)?.result ?? INCONCLUSIVE;
    if (verdict) return { result, ending: verdict, dispute: null, sides, outvoted };
    return { result, dispute: sides ? 'OPEN' : watch.dispute, sides, outvoted };
  }

  /** For a watch of which nothing final is claimed. */
  private conclude({ watch }: Case, sightings: Sighting[]): Conclusion {
    const result = bestOf(sightings)?.result ?? INCONCLUSIVE;
    if (result.kind !== 'absent') return { result, dispute: watch.dispute };
    const absences = sightings.flatMap((each) => (each.result.kind === 'absent' ? each.result : []));
    const isAgreed = absences.length >= votesNeeded(this.electorate, watch.dispute !== null);
    const doubtsSender = differOnSender(sightings);
    const isWaiting = absences.some((each) => each.isWaiting);
    // A caller may pay again once it reads that the transaction is dead, so every endpoint that answers must say so.
    const isDead = isAgreed && absences.every((each) => each.isDead);
    return {
      result: {
        kind: 'absent',
        sent: doubtsSender ? null : (absences.find(({ sent }) => sent)?.sent ?? null),
      },
      mayExpire: isDead || (watch.overdue && isAgreed && !isWaiting),
      isDead,
      renewsTerm: watch.overdue && isWaiting,
      doubtsSender,
      dispute: watch.dispute && isAgreed ? 'SETTLED' : watch.dispute,
    };
  }
}
