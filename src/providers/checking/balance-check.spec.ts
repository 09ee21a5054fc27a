import { UNKNOWN_ENDPOINT } from '../../domain';
import { BalanceCheck } from './balance-check';
import type { BalanceAnswer } from './balance-checker';

const QUESTION = { address: 'A', blockHeight: 1, blockHash: 'b', inflows: [{ txHash: 't', amount: 5n }] };
const ANSWERS: Record<string, BalanceAnswer | null> = {
  yes: { atLeast: 5n, atMost: null, direct: [] },
  no: { atLeast: 0n, atMost: 0n, direct: [] },
  unsure: { atLeast: 0n, atMost: 5n, direct: [] },
  'other-payment': { atLeast: 5n, atMost: 5n, direct: [{ txHash: 'other', amount: 5n }] },
  'this-payment': { atLeast: 5n, atMost: 5n, direct: QUESTION.inflows },
  pruned: null,
};

/** A word for each endpoint. With commas it has answered several times, and in brackets it has been removed. */
function checkOf(endpoints: string, quorum: number, believesWithoutState: boolean): BalanceCheck {
  const words = endpoints.split(' ');
  const present = words.filter((word) => !word.startsWith('('));
  const check = new BalanceCheck(QUESTION, { quorum, endpoints: present.length, believesWithoutState });
  for (const word of words)
    if (!present.includes(word)) check.addKept(UNKNOWN_ENDPOINT, ANSWERS[word.slice(1, -1)]!);
  for (const [index, word] of present.entries())
    for (const answer of word.split(',')) if (answer !== 'down') check.addAnswer(index + 1, ANSWERS[answer]!);
  return check;
}

describe("the verdict of an address's balance", () => {
  it.each([
    ['yes', 1, 'borne-out', 'borne-out'],
    ['no', 1, 'denied', 'denied'],
    ['other-payment', 1, 'denied', 'denied'],
    ['this-payment', 1, 'borne-out', 'borne-out'],
    ['pruned', 1, 'believed', 'unproven'],
    ['unsure', 1, 'believed', 'unproven'],
    ['down', 1, 'unproven', 'unproven'],
    ['yes,pruned', 1, 'borne-out', 'borne-out'],
    ['no,pruned', 1, 'denied', 'denied'],
    ['no,unsure', 1, 'denied', 'denied'],
    ['no,yes', 1, 'borne-out', 'borne-out'],
    ['yes no', 1, 'denied', 'denied'],
    ['pruned no', 1, 'denied', 'denied'],
    ['no yes yes', 1, 'borne-out', 'borne-out'],
    ['yes no no', 1, 'denied', 'denied'],
    ['yes no down', 1, 'denied', 'denied'],
    ['yes down', 1, 'borne-out', 'borne-out'],
    ['yes down', 2, 'unproven', 'unproven'],
    ['yes pruned', 2, 'believed', 'unproven'],
    ['pruned down', 1, 'unproven', 'unproven'],
    ['pruned unsure', 1, 'believed', 'unproven'],
    ['no no', 2, 'denied', 'denied'],
    ['(no) yes', 1, 'borne-out', 'borne-out'],
    ['(no) pruned', 1, 'denied', 'denied'],
    ['(yes) pruned', 1, 'borne-out', 'borne-out'],
    ['(yes) no', 1, 'denied', 'denied'],
  ])('after "%s" with a quorum of %i is %s with a dialect, and %s without', (endpoints, quorum, ...kinds) => {
    expect([true, false].map((hasDialect) => checkOf(endpoints, quorum, hasDialect).verdict.kind)).toEqual(
      kinds,
    );
  });

  it.each([
    ['down down down', [1, 2]],
    ['yes down down', [2]],
    ['yes yes down', []],
    ['yes no down', [2, 3]],
    ['yes no yes', []],
  ])('after "%s" wants the endpoints %j', (endpoints, wanted) => {
    expect(checkOf(endpoints, 1, false).nextEndpoints([1, 2, 3])).toEqual(wanted);
  });
});
