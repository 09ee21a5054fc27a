import type { Execution } from '../../../providers';
import type { Finding, WatchState } from '../watch-state';
import { checkDelayMs, nextStep } from './next-step';

const pending: WatchState = {
  status: 'PENDING',
  blockHeight: null,
  blockHash: null,
  sender: null,
  request: null,
  execution: null,
  fee: null,
  nonce: null,
  isSigned: false,
  carries: 0,
  replacedBy: null,
  rivalHash: null,
  further: null,
  endedHeight: null,
  error: null,
};
const included: WatchState = { ...pending, status: 'INCLUDED', blockHeight: 5, blockHash: 'A' };
const mined = {
  kind: 'mined',
  blockHeight: 5,
  blockHash: 'A',
  final: false,
  sent: null,
} as const;
const absent = { kind: 'absent', sent: null } as const;
const displaced = { kind: 'displaced', by: 'x', block: { height: 5, hash: 'A' }, final: true } as const;
const ending = { execution: { failure: 'It reverted' } as Execution, fee: null, reason: null };

describe('a watch whose term has ended', () => {
  it.each<[string, WatchState, Finding, object]>([
    [
      'expires if its transaction is absent',
      pending,
      { result: absent },
      { status: 'EXPIRED', changed: true },
    ],
    [
      'stays if the look-up proved nothing',
      pending,
      { result: { kind: 'inconclusive' } },
      { status: 'PENDING', changed: false },
    ],
    ['waits for finality once included', included, { result: mined }, { status: 'INCLUDED', changed: false }],
    [
      'tells of a move to another block',
      included,
      { result: { ...mined, blockHash: 'B' } },
      { status: 'INCLUDED', changed: true },
    ],
    [
      'gets a new term from a reorg',
      included,
      { result: absent },
      { status: 'PENDING', blockHeight: null, restartsTtl: true },
    ],
    [
      'does not end before endpoints agree',
      pending,
      { result: { ...mined, final: true } },
      { status: 'INCLUDED', error: null },
    ],
    [
      'fails at finality',
      included,
      { result: { ...mined, final: true }, ending },
      { status: 'FAILED', error: 'It reverted.' },
    ],
    [
      "waits for its replacement's finality",
      pending,
      { result: { ...displaced, final: false } },
      { status: 'PENDING', replacedBy: null },
    ],
    [
      'is replaced at that finality',
      pending,
      { result: displaced, ending },
      { status: 'REPLACED', replacedBy: 'x' },
    ],
  ])('%s', (_name, watch, finding, expected) => {
    expect(nextStep(watch, { ...finding, mayExpire: true })).toMatchObject(expected);
  });
});

it('looks a watch up less often as it ages', () => {
  expect([0, 80_000, 86_400_000].map((ageMs) => checkDelayMs(ageMs, 2000))).toEqual([2000, 10_000, 60_000]);
});

describe('a pending transaction that one of several endpoints shows', () => {
  const payment = { to: 'payee', contract: null, rawAmount: '5', memo: null };
  const sent = { from: 'payer', nonce: 7, request: { payment, isRelayed: false } };

  it.each([
    ['endpoint', payment],
    ['caller', null],
  ] as const)(
    'has its payee believed only if another endpoint bears it out, here the %s',
    (senderBackedBy, believed) => {
      const { request } = nextStep(pending, { result: { kind: 'absent', sent }, senderBackedBy });
      expect(request).toEqual({ payment: believed, isRelayed: false });
    },
  );
});
