import type { Link, Result } from '../withdrawal';
import { refusalOf, refusalOfRepeat } from './refusal';
import { verdictOf } from './verdict';

/** A result in lower case is one that a person has resolved. */
function linksOf(results: string): Link[] {
  return results.split(' ').map((result, index) => ({
    txHash: `t${index}`,
    isAttempt: true,
    result: result.toUpperCase() as Result,
    height: null,
    isResolved: result !== result.toUpperCase(),
  }));
}

describe("a withdrawal's status", () => {
  it.each<[string, string, boolean | null, string]>([
    ['while one attempt is open', 'VOID OPEN', null, 'PENDING'],
    ['while a bump of an unknown call is open', 'UNKNOWN OPEN', null, 'PENDING'],
    ['with one payment, whatever else is open or unknown', 'OPEN UNKNOWN PAID', null, 'PAID'],
    ['with two payments', 'PAID PAID', null, 'PAID_TWICE'],
    ['with a payment and another amount', 'PAID OTHER_AMOUNT', null, 'OTHER_AMOUNT'],
    ['with another amount', 'VOID OTHER_AMOUNT', null, 'OTHER_AMOUNT'],
    ['with a call that may pay later', 'VOID UNKNOWN', null, 'UNKNOWN_OUTCOME'],
    ['with a payment that nobody claims', 'VOID UNCLAIMED', null, 'UNCLAIMED_PAYMENT'],
    ['when every attempt is void', 'VOID VOID', null, 'UNPAID'],
    ['when a person has written its attempts off', 'open unknown unclaimed', false, 'UNPAID'],
    ['when an attempt that was written off pays beside the retry', 'PAID PAID', false, 'PAID_TWICE'],
    ['when a person has accepted two payments', 'paid paid', true, 'PAID'],
    ['when an attempt pays beside a payment that a person has claimed', 'paid PAID', null, 'PAID_TWICE'],
    ['when an attempt pays after a person has paid by hand', 'PAID', true, 'PAID_TWICE'],
  ])('%s', (_name, results, resolvedAsPaid, expected) => {
    const { status, reason } = verdictOf({ links: linksOf(results), resolvedAsPaid });
    expect(reason ?? status).toBe(expected);
  });
});

describe('a further attempt', () => {
  it.each<[string, string, string, string[], boolean]>([
    ['once it is unpaid', 'UNPAID', 'VOID', [], true],
    ['that rules out every open one', 'PENDING', 'VOID OPEN OPEN REPLACING', ['t1', 't2'], true],
    ['that rules out all but one that was written off', 'PENDING', 'open OPEN', ['t1'], true],
    ['that rules out only some', 'PENDING', 'OPEN OPEN', ['t1'], false],
    ['beside a call that may pay later', 'PENDING', 'UNKNOWN OPEN', ['t0', 't1'], false],
    ["before our wallet's payments were searched", 'PENDING', 'VOID', [], false],
    ['once it is paid', 'PAID', 'PAID', ['t0'], false],
    ['in a review', 'NEEDS_REVIEW', 'VOID UNCLAIMED', [], false],
  ])('%s', (_name, status, results, excluded, isAccepted) => {
    const refusal = refusalOf({ status, links: linksOf(results) } as any, new Set(excluded));
    expect(refusal === undefined).toBe(isAccepted);
  });
});

describe('the repeat of the first attempt', () => {
  it.each<[string, string, string[], boolean | null, boolean]>([
    ['beside others that are dead or written off', 'OPEN VOID open REPLACING', [], null, true],
    ['beside its fee bump', 'OPEN OPEN', ['t1'], null, true],
    ['whose fee bump has just paid', 'OPEN PAID', ['t1'], null, true],
    ['that is proved dead', 'VOID PAID', [], null, true],
    ['beside another that may pay', 'OPEN OPEN', [], null, false],
    ['once another has paid', 'OPEN PAID', [], null, false],
    ['of unknown outcome, once another has paid', 'UNKNOWN PAID', [], null, false],
    ['once a person has paid by hand', 'OPEN', [], true, false],
    ['once a person has accepted the payment of another', 'OPEN paid', [], null, false],
  ])('%s', (_name, results, excluded, resolvedAsPaid, isAccepted) => {
    const withdrawal: any = { links: linksOf(results), resolvedAsPaid };
    expect(refusalOfRepeat(withdrawal, 't0', new Set(excluded)) === undefined).toBe(isAccepted);
  });
});
