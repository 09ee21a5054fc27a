import fc from 'fast-check';
import { observation } from '../../../../test/support/observations';
import { ConflictError, TRANSFER_STATUSES, type TransferStatus } from '../../../domain';
import type { ReportObservation } from '../ingestion/observation';
import { ReportPlan } from './report-plan';

type Step = [status: TransferStatus, blockHash: string | null, more?: Partial<ReportObservation>];

function play(steps: Step[]) {
  const plan = new ReportPlan('chain', [], [], false);
  const outcomes = steps.map(([status, blockHash, more]) =>
    plan.apply(observation({ status, blockHash, ...more })),
  );
  return {
    rows: plan.inserts,
    events: plan.changes.map(({ id, status }) => `${id} ${status}`),
    last: outcomes.map((outcome) => (outcome instanceof ConflictError ? 'refused' : outcome?.result)).at(-1),
  };
}

const status = fc.constantFrom(...TRANSFER_STATUSES);

describe('the details of a reported transfer', () => {
  const told = { counterparty: 'payer', initiator: 'sender', blockTimeMs: 1000 };
  const other = { counterparty: 'other', initiator: 'another', blockTimeMs: 2000 };

  it.each<[string, Step[], object]>([
    [
      'come with a later report',
      [
        ['SEEN', 'A'],
        ['CONFIRMED', 'A', told],
      ],
      told,
    ],
    [
      'come after the confirmation',
      [
        ['CONFIRMED', 'A'],
        ['SEEN', 'A', told],
      ],
      told,
    ],
    [
      'stay if a later report has none',
      [
        ['SEEN', 'A', told],
        ['CONFIRMED', 'A'],
      ],
      told,
    ],
    [
      'stay when the hash of the block comes',
      [
        ['SEEN', null, told],
        ['CONFIRMED', 'A'],
      ],
      told,
    ],
    [
      'can be put right until the confirmation',
      [
        ['SEEN', 'A', other],
        ['CONFIRMED', 'A', told],
      ],
      told,
    ],
    [
      'keep the parties that were confirmed',
      [
        ['CONFIRMED', 'A', told],
        ['CONFIRMED', 'A', { ...other, blockTimeMs: null }],
      ],
      told,
    ],
    [
      'are not changed by a report of another block',
      [
        ['SEEN', 'A', told],
        ['SEEN', 'B', other],
      ],
      told,
    ],
    [
      'keep the parties in another block, and not the time',
      [
        ['SEEN', 'A', told],
        ['CONFIRMED', 'B'],
      ],
      { ...told, blockTimeMs: null },
    ],
    [
      'have the time of their own block on a return to it',
      [
        ['SEEN', 'A', { ...told, sequence: 1 }],
        ['SEEN', 'B', { blockTimeMs: 2000, sequence: 2 }],
        ['REVERTED', 'B', { blockTimeMs: 2000, sequence: 3 }],
        ['SEEN', 'A', { sequence: 4 }],
      ],
      told,
    ],
  ])('%s, and change no id or event', (_name, steps, expected) => {
    const { rows, events } = play(steps);
    expect(rows.filter((row) => row.status !== 'REVERTED')).toMatchObject([expected]);
    const bare = steps.map(([status, hash, more]): Step => [
      status,
      hash,
      { sequence: more?.sequence ?? null },
    ]);
    expect(events).toEqual(play(bare).events);
  });
});

describe('the plan for reports', () => {
  it('ends in the furthest status for any order and repetition of reports, with one event a status at most', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(status, fc.constantFrom('A', null)), { minLength: 1, maxLength: 12 }),
        (steps) => {
          const { rows, events } = play(steps);
          const furthest = TRANSFER_STATUSES.findLast((each) =>
            steps.some(([reported]) => reported === each),
          );
          // A first sighting with no hash gives way to the row that has one.
          const standIns =
            rows.length > 1 ? [{ status: 'REVERTED', blockHash: null, wasConfirmed: false }] : [];
          expect(rows).toMatchObject([...standIns, { status: furthest }]);
          expect(new Set(events).size).toBe(events.length);
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  it('ends with one credit for any order of the reports on a transfer that was reverted in A and confirmed in B', () => {
    const reports: Step[] = [
      ['SEEN', 'A'],
      ['REVERTED', 'A'],
      ['SEEN', 'B'],
      ['CONFIRMED', 'B'],
    ];
    fc.assert(
      fc.property(
        fc.shuffledSubarray(reports, { minLength: 4 }),
        fc.array(fc.constantFrom(...reports)),
        (once, again) => {
          const { rows, events } = play([...once, ...again]);
          expect(rows.filter((row) => row.status !== 'REVERTED')).toMatchObject([
            { status: 'CONFIRMED', blockHash: 'B' },
          ]);
          expect(new Set(events).size).toBe(events.length);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('does not bring a reverted report back in its own block', () => {
    expect(
      play([
        ['SEEN', 'A'],
        ['REVERTED', 'A'],
        ['CONFIRMED', 'A'],
      ]).rows,
    ).toMatchObject([{ status: 'REVERTED' }]);
  });

  it('leaves the live row alone when another block is reverted', () => {
    expect(
      play([
        ['CONFIRMED', 'B'],
        ['REVERTED', 'A'],
      ]).rows[0],
    ).toMatchObject({ status: 'CONFIRMED', blockHash: 'B' });
  });

  it.each<[string, Step[]]>([
    [
      'a revert with no hash at a height that has had two blocks',
      [
        ['SEEN', 'A'],
        ['REVERTED', null],
        ['CONFIRMED', 'B'],
        ['REVERTED', null],
      ],
    ],
    [
      'the confirmation of a block that another has replaced',
      [
        ['CONFIRMED', 'A'],
        ['CONFIRMED', 'B'],
        ['CONFIRMED', 'A'],
      ],
    ],
    [
      'a sequence that another change had',
      [
        ['CONFIRMED', 'A', { sequence: 1 }],
        ['REVERTED', 'A', { sequence: 1 }],
      ],
    ],
    [
      'a change with no sequence after one that had it',
      [
        ['CONFIRMED', 'A', { sequence: 1 }],
        ['REVERTED', 'A'],
      ],
    ],
    [
      'another block that is final by its count and has no sequence, after a report that had one',
      [
        ['CONFIRMED', 'A', { sequence: 1 }],
        ['CONFIRMED', 'B', { confirmedByCount: true }],
      ],
    ],
  ])('refuses %s, and changes nothing', (_name, steps) => {
    expect(play(steps)).toEqual({ ...play(steps.slice(0, -1)), last: 'refused' });
  });

  it('lets a block that is final by its count wait for the revert of the one that was reported as confirmed', () => {
    const steps: Step[] = [
      ['CONFIRMED', 'A'],
      ['CONFIRMED', 'B', { confirmedByCount: true }],
    ];
    expect(play(steps).rows).toMatchObject([{ status: 'CONFIRMED', blockHash: 'A' }]);
    expect(play([...steps, ['REVERTED', 'A']]).rows).toMatchObject([
      { status: 'REVERTED' },
      { status: 'CONFIRMED', blockHash: 'B' },
    ]);
  });

  it('keeps the id of a confirmed transfer whose hash comes later, and never gives that id again', () => {
    const { rows } = play([
      ['CONFIRMED', null],
      ['CONFIRMED', 'A'],
      ['REVERTED', 'A'],
      ['CONFIRMED', null, { blockHeight: 12 }],
    ]);
    expect(rows).toMatchObject([{ status: 'REVERTED', blockHash: 'A' }, { status: 'CONFIRMED' }]);
    expect(rows[0]!.id).not.toBe(rows[1]!.id);
  });

  it('keeps a confirmation when its source begins to number its reports, starting with an old one', () => {
    const { events } = play([
      ['CONFIRMED', 'A'],
      ['SEEN', 'A', { sequence: 1 }],
      ['CONFIRMED', 'A', { sequence: 2 }],
    ]);
    expect(events).toHaveLength(1);
  });

  it('announces the replacement of an announced transfer, even below fromBlock', () => {
    const { rows } = play([
      ['CONFIRMED', 'A', { fromBlock: 10 }],
      ['CONFIRMED', 'B', { fromBlock: 10, blockHeight: 9 }],
    ]);
    expect(rows).toMatchObject([{ historical: false }, { historical: false }]);
  });

  it('derives ids that consumers may have stored, and which must therefore never change', () => {
    expect(play([['SEEN', null]]).rows[0]!.id).toBe('2c5ddc81-e427-814f-8e50-2cf1350a8285');
  });
});

describe('a historical transfer with no hash', () => {
  it.each(['SEEN', 'CONFIRMED'] as const)('is announced when it moves up to fromBlock as %s', (reported) => {
    const at = (blockHeight: number): Step => [reported, null, { blockHeight, fromBlock: 12 }];
    expect(play([at(10), at(11)]).rows).toMatchObject([{ historical: true }]);
    const { rows, events, last } = play([at(10), at(12)]);
    expect(rows).toMatchObject([{ blockHeight: 12, historical: false }]);
    expect([events.length, last]).toEqual([2, 'UPDATED']);
  });
});
