import fc from 'fast-check';
import { TRANSFER_STATUSES, type TransferStatus } from '../../../domain';
import { IngestPlan } from './ingest-plan';
import type { Observation } from './observation';
import type { Source } from './transfer-state';

type Step = [status: TransferStatus, blockHash: string | null];

function observation([status, blockHash]: Step): Observation {
  return {
    owner: {
      id: 'a',
      accountId: 'c',
      chainId: 'chain',
      address: 'w',
      memo: '',
      assetId: null,
      fromBlock: 0,
      active: true,
      predatesUpgrade: false,
    },
    asset: { id: 1, symbol: 'T', contract: null, native: false, decimals: 6, enabled: true },
    ...{
      fromBlock: 0,
      txHash: 'h',
      eventIndex: 0,
      direction: 'INBOUND',
      amount: 5n,
      counterparty: null,
      counterpartyAccountId: null,
      memo: null,
    },
    ...{ status, blockHash, blockHeight: 10, blockTimeMs: null },
  };
}

function play(steps: Step[], source: Source = 'reported') {
  const plan = new IngestPlan('chain', source, []);
  for (const step of steps) plan.apply(observation(step));
  return {
    rows: plan.inserts.map(({ row, replaces }) => ({ ...row, replaces })),
    events: plan.changes.map(({ id, status }) => `${id} ${status}`),
  };
}

const status = fc.constantFrom(...TRANSFER_STATUSES);

describe('the transfer state machine', () => {
  it('ends in the furthest status for any order and repetition of reports, with one event a status at most', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(status, fc.constantFrom('A', null)), { minLength: 1, maxLength: 12 }),
        (steps) => {
          const { rows, events } = play(steps);
          const furthest = TRANSFER_STATUSES.findLast((each) =>
            steps.some(([reported]) => reported === each),
          );
          expect(rows).toMatchObject([{ status: furthest }]);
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

  it('keeps one live row, in the block last read, however often the chain changes its mind', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('SEEN', 'CONFIRMED'), fc.constantFrom('A', 'B', 'C')), {
          minLength: 1,
        }),
        (steps) => {
          const { rows, events } = play(steps, 'canonical');
          expect(rows.filter((row) => row.status !== 'REVERTED')).toMatchObject([
            { blockHash: steps.at(-1)![1] },
          ]);
          expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
          expect(new Set(events).size).toBe(events.length);
          expect(rows.map(({ replaces }) => replaces)).toEqual([
            null,
            ...rows.slice(0, -1).map(({ id }) => id),
          ]);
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

  it('derives ids that consumers may have stored, and which must therefore never change', () => {
    expect(play([['SEEN', 'A']], 'canonical').rows[0]!.id).toBe('00000000-000a-8c6b-8b4b-fe5d1733068e');
    expect(play([['SEEN', null]]).rows[0]!.id).toBe('2c5ddc81-e427-814f-8e50-2cf1350a8285');
  });
});
