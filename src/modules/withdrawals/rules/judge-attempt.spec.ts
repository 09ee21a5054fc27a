import type { Attempt } from '../../watched-transactions';
import { Draft } from './draft';
import { judgeAttempt } from './judge-attempt';
import { verdictOf } from './verdict';

/** `ana 100`, or with a memo `ana 100 7`. */
function paymentOf(text: string) {
  const [to, rawAmount, memo = null] = text.split(' ');
  return { to, asset: 'T', rawAmount, memo };
}

interface Case {
  /** Each with the attempts that name it. */
  owed: [payment: string, attempts: string][];
  /** The attempts that end, in turn. */
  ended: string;
  /** The final transactions, with what each paid. An attempt that is not among them was replaced by them. */
  finals: Record<string, string[]>;
  prospect?: Attempt['prospect'];
  completeAssets?: string[];
}

function judge({ owed, ended, finals, prospect = 'void', completeAssets = ['T'] }: Case): string[] {
  const withdrawals = owed.map(([payment, attempts], index): any => ({
    ...paymentOf(payment),
    id: `w${index}`,
    resolvedAsPaid: null,
    links: Array.from(attempts, (txHash) => ({ txHash, isAttempt: true, result: 'OPEN', height: null })),
  }));
  const draft = new Draft(withdrawals);
  for (const txHash of ended) {
    const all = Object.entries(finals).map(([hash, payments]) => ({
      txHash: hash,
      height: 5,
      execution: { payments: payments.map(paymentOf), failure: null, completeAssets, otherPayees: [] },
    }));
    const isMined = txHash in finals;
    const own = all.filter((final) => !isMined || final.txHash === txHash);
    judgeAttempt(draft, { txHash, isMined, finals: own, prospect, height: 5, rivalHash: null } as any);
  }
  return withdrawals.map(verdictOf).map(({ status, reason }) => reason ?? status);
}

const both = (first: string, second: string, attempts = ['A', 'A']): Case['owed'] => [
  [first, attempts[0]!],
  [second, attempts[1]!],
];
const collision = both('ana 100', 'ana 100', ['A', 'B']);

describe('the withdrawals of attempts that have ended', () => {
  it.each<[string, Case, string[]]>([
    [
      'in a batch that skips one',
      { owed: both('ana 1', 'bo 2'), ended: 'A', finals: { A: ['ana 1'] } },
      ['PAID', 'UNPAID'],
    ],
    [
      'in a call that may pay the other later',
      { owed: both('ana 1', 'bo 2'), ended: 'A', finals: { A: ['ana 1'] }, prospect: 'unknown' },
      ['PAID', 'UNKNOWN_OUTCOME'],
    ],
    [
      'where a payment may not show',
      { owed: both('ana 1', 'bo 2'), ended: 'A', finals: { A: ['ana 1'] }, completeAssets: [] },
      ['PAID', 'UNKNOWN_OUTCOME'],
    ],
    [
      'merged into one payment',
      { owed: both('ana 1', 'ana 2'), ended: 'A', finals: { A: ['ana 3'] } },
      ['PAID', 'PAID'],
    ],
    [
      'whose payee got only one of them',
      { owed: both('ana 1', 'ana 2'), ended: 'A', finals: { A: ['ana 2'] } },
      ['OTHER_AMOUNT', 'OTHER_AMOUNT'],
    ],
    [
      'paid twice in one transaction',
      { owed: [['ana 1', 'A']], ended: 'A', finals: { A: ['ana 1', 'ana 1'] } },
      ['OTHER_AMOUNT'],
    ],
    [
      'with memos, and without',
      { owed: both('ana 1 7', 'ana 2'), ended: 'A', finals: { A: ['ana 1 7', 'ana 2 9'] } },
      ['PAID', 'PAID'],
    ],
    [
      'paid with another memo',
      { owed: [['ana 1 7', 'A']], ended: 'A', finals: { A: ['ana 1 8'] } },
      ['OTHER_AMOUNT'],
    ],
    ['in a collision', { owed: collision, ended: 'BA', finals: { B: ['ana 100'] } }, ['UNPAID', 'PAID']],
    [
      'in a collision whose loser ends first',
      { owed: collision, ended: 'AB', finals: { B: ['ana 100'] } },
      ['UNPAID', 'PAID'],
    ],
    [
      'replaced by one payment that names neither',
      { owed: collision, ended: 'ABAB', finals: { X: ['ana 100'] } },
      ['PAID', 'UNPAID'],
    ],
    [
      'whose attempts were all replaced by one payment',
      { owed: [['ana 1', 'ABC']], ended: 'ABC', finals: { X: ['ana 1'] } },
      ['PAID'],
    ],
    [
      'in a bump that leaves one out',
      { owed: both('ana 1', 'ana 2', ['AB', 'A']), ended: 'AB', finals: { B: ['ana 1'] } },
      ['PAID', 'UNPAID'],
    ],
    [
      'whose unknown replacement pays what only the later attempt carried',
      { owed: both('ana 1', 'ana 2', ['AB', 'B']), ended: 'AB', finals: { X: ['ana 3'] } },
      ['PAID', 'PAID'],
    ],
    [
      'paid by the second of two replacements',
      { owed: [['ana 1', 'A']], ended: 'A', finals: { X: [], Y: ['ana 1'] } },
      ['PAID'],
    ],
    [
      'paid by two attempts',
      { owed: [['ana 1', 'AB']], ended: 'AB', finals: { A: ['ana 1'], B: ['ana 1'] } },
      ['PAID_TWICE'],
    ],
    [
      'while an input is still being spent',
      { owed: [['ana 1', 'A']], ended: 'A', finals: { X: [] }, prospect: 'open' },
      ['PENDING'],
    ],
  ])('%s', (_name, given, expected) => {
    expect(judge(given)).toEqual(expected);
  });
});

describe('a withdrawal whose attempt A was settled before', () => {
  const owed = paymentOf('ana 1');
  const paying = (txHash: string, height: number) => ({
    txHash,
    height,
    execution: { payments: [owed], failure: null, completeAssets: ['T'], otherPayees: [] },
  });
  const link = (txHash: string, more?: object) => ({ txHash, isAttempt: true, result: 'OPEN', ...more });
  const writtenOff = () => link('A', { isResolved: true, height: null });

  function judged(links: object[], attempt: object) {
    const withdrawal: any = { ...owed, id: 'w', resolvedAsPaid: null, links };
    const open = { txHash: 'A', isMined: false, finals: [], prospect: 'open', height: null, rivalHash: null };
    judgeAttempt(new Draft([withdrawal]), { ...open, ...attempt } as any);
    return { ...withdrawal, ...verdictOf(withdrawal) };
  }

  it('is paid if A was written off, and then replaces the retry', () => {
    const retry = { txHash: 'B', finals: [paying('A', 5)], prospect: 'void', height: 5 };
    expect(judged([writtenOff(), link('B')], retry).status).toBe('PAID');
  });

  it.each([
    ['is pending once it is in a block', true, 'PENDING'],
    ['stays unpaid until then', false, 'UNPAID'],
  ])('and written off %s', (_name, isIncluded, status) => {
    expect(judged([writtenOff()], { isIncluded }).status).toBe(status);
  });

  it('is in review if A was written off, and is next seen final with an unknown outcome', () => {
    const mined = { isMined: true, prospect: 'unknown', height: 5 };
    expect(judged([writtenOff()], mined).status).toBe('NEEDS_REVIEW');
    const resolvedSince = link('A', { result: 'UNKNOWN', height: 5, isResolved: true });
    expect(judged([resolvedSince], mined).status).toBe('UNPAID');
  });

  it('rests on the block of a later replacement too, whose reorg must reopen A', () => {
    const attempt = { finals: [paying('Y', 9)], prospect: 'void', height: 9 };
    expect(judged([link('A', { result: 'VOID', height: 5 })], attempt).links).toMatchObject([
      { result: 'VOID', height: 9 },
      { result: 'PAID', height: 9 },
    ]);
  });
});
