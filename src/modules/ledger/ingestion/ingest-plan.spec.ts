import fc from 'fast-check';
import { observation, PLANNED_CHAIN } from '../../../../test/support/observations';
import type { TransferStatus } from '../../../domain';
import { CheckResults } from '../verification/check-results';
import { FinalPlan } from '../verification/final-plan';
import { HeadPlan } from './ingest-plan';
import type { Observation } from './observation';
import { Owners } from './owners';
import type { NewTransfer, TransferRow } from './transfer-plan';

/** Each step reads the deposit in a block: at the head, or as final and borne out by its receipt. */
function play(steps: [status: TransferStatus, blockHash: string][]) {
  const rows: NewTransfer[] = [];
  const events: string[] = [];
  for (const [status, blockHash] of steps) {
    const read = observation({ blockHash });
    const plan = status === 'SEEN' ? new HeadPlan(PLANNED_CHAIN, [...rows]) : finalPlan([...rows], read);
    plan.applyAll([read]);
    rows.push(...plan.inserts);
    events.push(...plan.changes.map(({ id, status }) => `${id} ${status}`));
  }
  return { rows, events };
}

function finalPlan(rows: TransferRow[], read: Observation) {
  const results = new CheckResults();
  const inBlock = rows.filter((row) => row.status !== 'REVERTED' && row.blockHash === read.blockHash);
  results
    .open(read, inBlock, inBlock, () => 1)
    .addAnswer(1, {
      entries: [read],
      assetIds: [1],
      isTraced: true,
      succeeded: true,
      initiator: null,
      weight: 'quick',
    });
  const plan = new FinalPlan(PLANNED_CHAIN, rows, results, new Owners([]), { kind: 'rescan' });
  plan.decideRows();
  return plan;
}

describe("the plan for a followed chain's entries", () => {
  it('keeps one live row, in the block last verified, however often the chain changes its mind', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('SEEN', 'CONFIRMED'), fc.constantFrom('A', 'B', 'C')), {
          minLength: 1,
        }),
        (steps) => {
          const { rows, events } = play(steps);
          expect(rows.filter((row) => row.status !== 'REVERTED')).toMatchObject([
            { blockHash: (steps.findLast(([status]) => status === 'CONFIRMED') ?? steps[0]!)[1] },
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
