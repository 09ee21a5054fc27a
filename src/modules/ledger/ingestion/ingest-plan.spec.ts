import fc from 'fast-check';
import { observation } from '../../../../test/support/observations';
import type { TransferStatus } from '../../../domain';
import { IngestPlan } from './ingest-plan';

function play(steps: [status: TransferStatus, blockHash: string][]) {
  const plan = new IngestPlan('chain', []);
  for (const [status, blockHash] of steps) plan.apply(observation({ status, blockHash }));
  return {
    rows: plan.inserts.map(({ row, replaces }) => ({ ...row, replaces })),
    events: plan.changes.map(({ id, status }) => `${id} ${status}`),
  };
}

describe("the plan for a followed chain's entries", () => {
  it('keeps one live row, in the block last read, however often the chain changes its mind', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('SEEN', 'CONFIRMED'), fc.constantFrom('A', 'B', 'C')), {
          minLength: 1,
        }),
        (steps) => {
          const { rows, events } = play(steps);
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

  it('derives ids that consumers may have stored, and which must therefore never change', () => {
    expect(play([['SEEN', 'A']]).rows[0]!.id).toBe('00000000-000a-8c6b-8b4b-fe5d1733068e');
  });
});
