import type { Chain } from '../../../domain';
import type { DueWatch } from '../store/look-ups.repository';
import { check } from './check';

const chain = { config: { pollIntervalMs: 1000 }, assets: [], headHeight: 900 } as unknown as Chain;
const watch = { status: 'PENDING', sinceHeight: 100, carries: 0, further: null, request: null } as DueWatch;

describe('a watch that gets a new term', () => {
  it.each([
    ['as far as all endpoints have searched', 300, 300],
    ['nowhere if one of them has not said how far', undefined, 100],
  ])('moves the start of its search %s', (_name, searchedTo, sinceHeight) => {
    const result = { kind: 'absent', sent: null } as const;
    const conclusion = { result, renewsTerm: true, searchedTo, dispute: null };
    expect(check(watch, conclusion, chain)).toMatchObject({ sinceHeight });
  });
});
