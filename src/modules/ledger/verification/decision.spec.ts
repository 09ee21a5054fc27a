import { UNKNOWN_ENDPOINT } from '../../../domain';
import { NO_VOTES, outvoted, type Decision, decide, type Votes } from './decision';

interface Situation extends Partial<Votes> {
  quorum?: number;
  endpoints?: number;
  wasDisputed?: boolean;
}

const verified = (verifiedBy: number): Decision => ({ kind: 'verified', verifiedBy });
const REFUTED: Decision = { kind: 'refuted' };
const AWAITING_QUORUM: Decision = { kind: 'open', hold: 'AWAITING_QUORUM' };
const DISPUTED: Decision = { kind: 'open', hold: 'DISPUTED' };

/** Unless a situation says otherwise, the chain has three endpoints and a quorum of one. */
function decisionIn({ quorum = 1, endpoints = 3, wasDisputed = false, ...votes }: Situation): Decision {
  return decide({ ...NO_VOTES, ...votes }, { quorum, endpoints }, wasDisputed);
}

describe('a movement that no endpoint contradicts', () => {
  it.each<[string, Situation, Decision]>([
    ['waits while nobody has answered', {}, AWAITING_QUORUM],
    ['is verified by one endpoint with a receipt', { agreeing: [1], succeeded: true }, verified(1)],
    ['waits if one endpoint lists it and none has a receipt', { agreeing: [1] }, AWAITING_QUORUM],
    ['is verified by two endpoints even without a receipt', { agreeing: [1, 2] }, verified(2)],
    ['waits if a receipt comes from no agreeing endpoint', { succeeded: true }, AWAITING_QUORUM],
    ['waits below the quorum', { quorum: 3, agreeing: [1, 2], succeeded: true }, AWAITING_QUORUM],
    ['is verified at the quorum', { quorum: 3, agreeing: [1, 2, 3], succeeded: true }, verified(3)],
    [
      'is verified by an endpoint that is no longer known',
      { agreeing: [UNKNOWN_ENDPOINT], succeeded: true },
      verified(1),
    ],
  ])('%s', (_name, situation, decision) => {
    expect(decisionIn(situation)).toEqual(decision);
  });
});

describe('a movement that an endpoint contradicts', () => {
  it.each<[string, Situation, Decision]>([
    ['is disputed at one against one', { agreeing: [1], contradicting: [2], succeeded: true }, DISPUTED],
    ['is verified by two against one', { agreeing: [1, 2], contradicting: [3], fullChecks: 1 }, verified(2)],
    [
      'is disputed if its majority is below the quorum',
      { quorum: 3, agreeing: [1, 2], contradicting: [3], succeeded: true },
      DISPUTED,
    ],
    [
      'is disputed at two against two, whatever their full checks',
      { endpoints: 4, agreeing: [1, 2], contradicting: [3, 4], fullChecks: 2, succeeded: true },
      DISPUTED,
    ],
    [
      'is refuted by a majority with two full checks',
      { agreeing: [1], contradicting: [2, 3], fullChecks: 2 },
      REFUTED,
    ],
    [
      'is not refuted by a majority with one full check',
      { agreeing: [1], contradicting: [2, 3], fullChecks: 1 },
      DISPUTED,
    ],
    ['is not refuted by one of two endpoints', { endpoints: 2, contradicting: [2], fullChecks: 1 }, DISPUTED],
    [
      "is refuted by the full check of a chain's only endpoint",
      { endpoints: 1, contradicting: [1], fullChecks: 1 },
      REFUTED,
    ],
    [
      'is not refuted by the only endpoint without a full check',
      { endpoints: 1, contradicting: [1] },
      DISPUTED,
    ],
    [
      'is refuted by two full checks although the quorum is higher',
      { quorum: 3, contradicting: [2, 3], fullChecks: 2 },
      REFUTED,
    ],
  ])('%s', (_name, situation, decision) => {
    expect(decisionIn(situation)).toEqual(decision);
  });
});

describe('a movement that was disputed before', () => {
  it.each<[string, Situation, Decision]>([
    ['stays disputed while nobody answers', {}, DISPUTED],
    ['stays disputed if only one of several endpoints answers', { agreeing: [1], succeeded: true }, DISPUTED],
    ['is verified by two endpoints', { agreeing: [1, 2] }, verified(2)],
    [
      'is verified by the only endpoint that is left',
      { endpoints: 1, agreeing: [1], succeeded: true },
      verified(1),
    ],
    [
      'gets no vote from an endpoint that is no longer known',
      { agreeing: [UNKNOWN_ENDPOINT, 1], succeeded: true },
      DISPUTED,
    ],
    [
      'is refuted although an unknown endpoint would make it a tie',
      { agreeing: [UNKNOWN_ENDPOINT, 1], contradicting: [2, 3], fullChecks: 2 },
      REFUTED,
    ],
  ])('%s', (_name, situation, decision) => {
    expect(decisionIn({ ...situation, wasDisputed: true })).toEqual(decision);
  });
});

describe('the outvoted endpoints', () => {
  it.each<[string, Partial<Votes>, number[]]>([
    ['are those that contradict a majority', { agreeing: [1, 2], contradicting: [3] }, [3]],
    ['are those that agree against a majority', { agreeing: [1], contradicting: [2, 3] }, [1]],
    ['include one that listed a movement and then denied it', { listedBy: [1], contradicting: [1, 2] }, [1]],
    ['are none in a tie', { agreeing: [1, 2], contradicting: [3, 4] }, []],
    ['are none if the larger side is one endpoint', { listedBy: [1], contradicting: [2] }, []],
  ])('%s', (_name, votes, endpoints) => {
    expect(outvoted({ ...NO_VOTES, ...votes })).toEqual(endpoints);
  });
});
