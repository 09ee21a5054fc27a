import { isDeepStrictEqual } from 'node:util';
import { type QuorumRule, votesNeeded } from '../../../domain';
import type { Execution, InclusionAnswer } from '../../../providers';
import type { Ending } from '../watch-state';

type Executed = Extract<InclusionAnswer, { kind: 'executed' }>;

/** Endpoints, by their numbers. `agreeing` is the side of the one that was asked first. */
export interface Sides {
  agreeing: number[];
  contradicting: number[];
}

export interface Tally {
  /** Null while too few agree. */
  decision: Ending | 'denied' | null;
  /** Set if the endpoints differ. */
  sides: Sides | null;
  outvoted: number[];
  wantsMore: boolean;
}

interface Vote {
  endpoint: number;
  value: unknown;
}

/**
 * Counts what endpoints say of an inclusion that `reporter` gave. First all vote on the `basic` execution, which every
 * node has. Then the winners that can trace vote on the `full` one. With `mayWait`, a trace that is only delayed
 * postpones the decision.
 */
export function tally(
  reporter: number,
  answers: Map<number, InclusionAnswer>,
  quorumRule: QuorumRule,
  wasDisputed: boolean,
  mayWait = false,
): Tally {
  const votes = [...answers].map(([endpoint, answer]): Vote => ({
    endpoint,
    value: answer.kind === 'denied' ? 'denied' : answer.basic,
  }));
  // The reporter counts as a vote against a denial, even if it gave no answer.
  if (!answers.has(reporter) && votes.some(({ value }) => value === 'denied'))
    votes.unshift({ endpoint: reporter, value: 'reported' });
  const basic = count(votes, quorumRule, wasDisputed);
  if (!basic.winners) return { ...basic, decision: null };
  const executed = [...answers].filter(
    (entry): entry is [number, Executed] =>
      entry[1].kind === 'executed' && basic.winners?.includes(entry[0]) === true,
  );
  const [first] = executed;
  if (!first) return { ...basic, decision: 'denied' };

  const traced = executed.flatMap(([endpoint, { full }]) => (full ? { endpoint, value: full } : []));
  const full = count(traced, quorumRule, wasDisputed || basic.sides !== null);
  const agreed = traced.find(({ endpoint }) => full.winners?.includes(endpoint))?.value;
  // The endpoint that is silent may be the one that disputed the trace.
  const isOpen =
    !agreed &&
    (full.sides !== null || (wasDisputed && traced.length > 0 && answers.size < quorumRule.endpoints));
  const waits = !agreed && mayWait && executed.some(([, { mayShowMore }]) => mayShowMore);
  const notOutvoted = executed
    .filter(([endpoint]) => !full.outvoted.includes(endpoint))
    .map(([, answer]) => answer);
  return {
    decision: isOpen || waits ? null : endingOf(agreed ?? untraced(first[1].basic, notOutvoted), notOutvoted),
    sides: basic.sides ?? full.sides,
    outvoted: [...basic.outvoted, ...full.outvoted],
    wantsMore: basic.wantsMore || full.wantsMore,
  };
}

function count(
  votes: Vote[],
  quorumRule: QuorumRule,
  wasDisputed: boolean,
): Omit<Tally, 'decision'> & { winners: number[] | null } {
  const all = votes.map(({ endpoint }) => endpoint);
  const groups = votes.map(({ value }) =>
    votes.filter((other) => isDeepStrictEqual(other.value, value)).map(({ endpoint }) => endpoint),
  );
  const others = (group: number[]): number[] => all.filter((endpoint) => !group.includes(endpoint));
  const [agreeing = []] = groups;
  const sides = agreeing.length < all.length ? { agreeing, contradicting: others(agreeing) } : null;
  const needed = votesNeeded(quorumRule, wasDisputed || sides !== null);
  const winners = groups.find(({ length }) => length >= needed && 2 * length > all.length) ?? null;
  return {
    winners,
    sides,
    outvoted: winners ? others(winners) : [],
    wantsMore: !winners || winners.length < 2,
  };
}

/** A trace that too few endpoints agree on proves no payment, but is reason enough not to call the transaction failed. */
function untraced(basic: Execution, answers: Executed[]): Execution {
  const isDoubted = basic.failure !== null && answers.some(({ full }) => full?.failure === null);
  return isDoubted ? { ...basic, failure: null, completeAssets: [] } : basic;
}

/** Nodes differ in what they tell of fees and reasons. That is no dispute, but what they differ on is not shown. */
function endingOf(execution: Execution, answers: Executed[]): Ending {
  const unanimous = <T>(values: (T | null)[]): T | null => {
    const [first = null, ...rest] = values.filter((value) => value !== null);
    return rest.every((value) => isDeepStrictEqual(value, first)) ? first : null;
  };
  return {
    execution,
    fee: unanimous(answers.map(({ fee }) => fee)),
    reason: unanimous(answers.map(({ reason }) => reason)),
  };
}
