import type { LookUpResult } from '../../providers';
import { checkDelayMs, nextStep, type WatchState } from './watch-state';

const pending: WatchState = {
  status: 'PENDING',
  blockHeight: null,
  blockHash: null,
  from: null,
  nonce: null,
  replacedBy: null,
  error: null,
};
const included: WatchState = { ...pending, status: 'INCLUDED', blockHeight: 5, blockHash: 'A' };
const mined = {
  kind: 'mined',
  blockHeight: 5,
  blockHash: 'A',
  final: false,
  error: null,
  sender: null,
} as const;
const absent = { kind: 'absent', sender: null } as const;

describe('a watch whose term has ended', () => {
  it.each<[string, WatchState, LookUpResult, object]>([
    ['expires if its transaction is absent', pending, absent, { status: 'EXPIRED', changed: true }],
    [
      'stays if the look-up proved nothing',
      pending,
      { kind: 'inconclusive' },
      { status: 'PENDING', changed: false },
    ],
    ['waits for finality once included', included, mined, { status: 'INCLUDED', changed: false }],
    [
      'tells of a move to another block',
      included,
      { ...mined, blockHash: 'B' },
      { status: 'INCLUDED', changed: true },
    ],
    [
      'gets a new term from a reorg',
      included,
      absent,
      { status: 'PENDING', blockHeight: null, restartsTtl: true },
    ],
    [
      'is not failed before finality',
      pending,
      { ...mined, error: 'reverted' },
      { status: 'INCLUDED', error: null },
    ],
    [
      'fails at finality',
      included,
      { ...mined, error: 'reverted', final: true },
      { status: 'FAILED', error: 'reverted' },
    ],
    [
      "waits for its replacement's finality",
      pending,
      { kind: 'displaced', by: 'x', final: false },
      { status: 'PENDING', replacedBy: null },
    ],
    [
      'is replaced at that finality',
      pending,
      { kind: 'displaced', by: 'x', final: true },
      { status: 'REPLACED', replacedBy: 'x' },
    ],
  ])('%s', (_name, watch, result, expected) => {
    expect(nextStep(watch, result, true)).toMatchObject(expected);
  });
});

it('looks a watch up less often as it ages', () => {
  expect([0, 80_000, 86_400_000].map((ageMs) => checkDelayMs(ageMs, 2000))).toEqual([2000, 10_000, 60_000]);
});
