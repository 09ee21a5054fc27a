import { observation } from '../../../../test/support/observations';
import { counted, type Entry, UNKNOWN_ENDPOINT } from '../../../domain';
import type { EndpointAnswer } from '../../../providers';
import { TransactionCheck } from './transaction-check';
import { NO_VOTES, type Votes } from './decision';

const DEPOSIT: Entry = observation({});
const TRACED: Entry = { ...DEPOSIT, needsTrace: true };
const MISSED_BY_2: Entry = { ...TRACED, missedBy: 2 };

/** A receipt that shows the deposit. */
function shows(more: Partial<EndpointAnswer> = {}): EndpointAnswer {
  const entries = [DEPOSIT];
  return {
    entries,
    assetIds: [1],
    isTraced: true,
    succeeded: true,
    initiator: null,
    weight: 'quick',
    ...more,
  };
}

function lacks(more: Partial<EndpointAnswer> = {}): EndpointAnswer {
  return shows({ entries: [], ...more });
}

interface Situation {
  /** What was read of the transaction. The votes are counted on the last. */
  listed?: Entry[];
  listedBy?: number[];
  answers?: [endpoint: number, answer: EndpointAnswer][];
}

function votesIn({ listed = [DEPOSIT], listedBy = [1], answers = [] }: Situation): Votes {
  const transaction = new TransactionCheck(DEPOSIT);
  for (const endpoint of listedBy) transaction.addListings(listed, () => endpoint);
  for (const [endpoint, answer] of answers) transaction.addAnswer(endpoint, answer);
  return transaction.votesOn(counted(listed).at(-1)!);
}

/** Unless a case says otherwise, endpoint 1 has listed one deposit. */
function itCounts(cases: [string, Situation, Partial<Votes>][]): void {
  it.each(cases)('%s', (_name, situation, votes) => {
    expect(votesIn(situation)).toEqual({ ...NO_VOTES, listedBy: [1], ...votes });
  });
}

describe('the votes on a movement', () => {
  describe('an endpoint agrees', () =>
    itCounts([
      ['by listing it, which does not show that it took effect', {}, { agreeing: [1] }],
      ['by showing it', { answers: [[2, shows()]] }, { agreeing: [1, 2], succeeded: true }],
      [
        'by showing it without a receipt',
        { answers: [[2, shows({ succeeded: false })]] },
        { agreeing: [1, 2] },
      ],
      ['only once if it lists and shows it', { answers: [[1, shows()]] }, { agreeing: [1], succeeded: true }],
      ['only once if it lists it twice', { listedBy: [1, 1] }, { agreeing: [1] }],
      [
        'in the order of its number',
        {
          listedBy: [3],
          answers: [
            [2, shows()],
            [1, shows({ succeeded: false })],
          ],
        },
        { listedBy: [3], agreeing: [1, 2, 3], succeeded: true },
      ],
      [
        'although nobody listed it',
        { listedBy: [], answers: [[2, shows()]] },
        { listedBy: [], agreeing: [2], succeeded: true },
      ],
      [
        'with the second of two equal payments by showing both',
        { listed: [DEPOSIT, DEPOSIT], answers: [[2, shows({ entries: [DEPOSIT, DEPOSIT] })]] },
        { agreeing: [1, 2], succeeded: true },
      ],
      [
        'if its full check shows what its first answer lacked',
        {
          answers: [
            [2, lacks()],
            [2, shows({ weight: 'full' })],
          ],
        },
        { agreeing: [1, 2], succeeded: true },
      ],
    ]));

  describe('an endpoint contradicts', () =>
    itCounts([
      [
        'by lacking it, and its receipt then counts for nothing',
        { answers: [[2, lacks()]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'by showing another amount',
        { answers: [[2, shows({ entries: [{ ...DEPOSIT, amount: 99n }] })]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'with a full check only if it has read the whole block',
        {
          answers: [
            [3, lacks({ weight: 'full' })],
            [2, lacks()],
          ],
        },
        { agreeing: [1], contradicting: [2, 3], fullChecks: 1 },
      ],
      ['its own list, and no longer agrees', { answers: [[1, lacks()]] }, { contradicting: [1] }],
      [
        'the second of two equal payments by showing one',
        { listed: [DEPOSIT, DEPOSIT], answers: [[2, shows()]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'a traced coin if its own trace lacks it',
        { listed: [TRACED], answers: [[2, lacks()]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'an ordinary payment without a trace',
        { answers: [[2, lacks({ isTraced: false })]] },
        { agreeing: [1], contradicting: [2] },
      ],
    ]));

  describe('an endpoint gives its receipt and no vote', () =>
    itCounts([
      [
        'on an asset that its answer does not cover',
        { answers: [[2, lacks({ assetIds: [7] })]] },
        { agreeing: [1], succeeded: true },
      ],
      [
        'on a traced coin if it cannot trace',
        { listed: [TRACED], answers: [[2, lacks({ isTraced: false })]] },
        { agreeing: [1], succeeded: true },
      ],
    ]));

  describe('where endpoints name senders', () =>
    itCounts([
      [
        'one that differs from most contradicts, and that is no full check',
        {
          answers: [
            [1, shows({ initiator: 'x', weight: 'full' })],
            [2, shows({ initiator: 'a' })],
            [3, shows({ initiator: 'a' })],
          ],
        },
        { agreeing: [2, 3], contradicting: [1], succeeded: true },
      ],
      [
        'the first to answer wins a tie',
        {
          answers: [
            [2, shows({ initiator: 'a' })],
            [1, shows({ initiator: 'x' })],
          ],
        },
        { agreeing: [2], contradicting: [1], succeeded: true },
      ],
      [
        'one that names none agrees',
        {
          answers: [
            [1, shows({ initiator: 'a' })],
            [2, shows()],
          ],
        },
        { agreeing: [1, 2], succeeded: true },
      ],
      [
        'one with other funders contradicts',
        {
          answers: [
            [1, shows({ funders: ['a', 'b'] })],
            [2, shows({ funders: ['a'] })],
          ],
        },
        { agreeing: [1], contradicting: [2], succeeded: true },
      ],
      [
        'one with other payers among the same funders contradicts',
        {
          answers: [
            [1, shows({ funders: ['a', 'b'], payers: new Map([[1, ['a']]]) })],
            [2, shows({ funders: ['a', 'b'], payers: new Map([[1, ['b']]]) })],
          ],
        },
        { agreeing: [1], contradicting: [2], succeeded: true },
      ],
    ]));

  describe('an endpoint on another fork', () =>
    itCounts([
      [
        'contradicts while another agrees, and has made no full check',
        { answers: [[2, lacks({ weight: 'other-fork' })]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'has no vote once all have left the block',
        {
          answers: [
            [1, lacks({ weight: 'other-fork' })],
            [2, lacks({ weight: 'other-fork' })],
          ],
        },
        {},
      ],
    ]));

  describe('an endpoint whose earlier trace lacked the movement', () =>
    itCounts([
      ['contradicts until it answers', { listed: [MISSED_BY_2] }, { agreeing: [1], contradicting: [2] }],
      [
        'agrees once it shows it',
        { listed: [MISSED_BY_2], answers: [[2, shows()]] },
        { agreeing: [1, 2], succeeded: true },
      ],
      [
        'contradicts only once if it lacks it again',
        { listed: [MISSED_BY_2], answers: [[2, lacks()]] },
        { agreeing: [1], contradicting: [2] },
      ],
      [
        'contradicts only once from another fork',
        { listed: [MISSED_BY_2], answers: [[2, lacks({ weight: 'other-fork' })]] },
        { agreeing: [1], contradicting: [2] },
      ],
    ]));

  describe('an endpoint that listed a traced coin and is no longer known', () => {
    const forgotten = { listed: [TRACED], listedBy: [UNKNOWN_ENDPOINT] };
    const receipt = lacks({ isTraced: false });
    itCounts([
      ['has no vote without a receipt', forgotten, { listedBy: [] }],
      [
        'agrees if a receipt shows success and nobody can trace',
        { ...forgotten, answers: [[2, receipt]] },
        { listedBy: [], agreeing: [UNKNOWN_ENDPOINT], succeeded: true },
      ],
      [
        'has no vote beside an endpoint that agrees',
        { ...forgotten, answers: [[2, shows()]] },
        { listedBy: [], agreeing: [2], succeeded: true },
      ],
      [
        'has no vote against an endpoint that contradicts',
        {
          ...forgotten,
          answers: [
            [2, receipt],
            [3, lacks()],
          ],
        },
        { listedBy: [], contradicting: [3], succeeded: true },
      ],
    ]);
  });
});
