import fc from 'fast-check';
import { observation, PLANNED_CHAIN } from '../../../../test/support/observations';
import { HeadPlan } from './ingest-plan';
import type { TransferRow } from './transfer-plan';

/** The rows after a read of one transaction's payments, counted from `first`. */
function read(stored: TransferRow[], amounts: number[], first = 0, blockHash: string | null = 'A') {
  const observations = amounts.map((amount, nth) =>
    observation({ amount: BigInt(amount), eventIndex: first + nth, blockHash }),
  );
  const plan = new HeadPlan(PLANNED_CHAIN, stored);
  plan.applyAll(observations);
  return [...stored, ...plan.inserts];
}

describe('the numbers of stored transfers', () => {
  it('stay, and each payment is stored once, whichever payments an earlier read lacked', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.boolean())), (payments) => {
        const all = payments.map(([amount]) => amount);
        const seenFirst = all.filter((_amount, nth) => payments[nth]![1]);
        const rows = read(read([], seenFirst), all);
        expect(rows.map(({ amount }) => Number(amount)).sort()).toEqual(all.toSorted());
        expect(read(rows, all)).toEqual(rows);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('let no answer with another amount add a transfer', () => {
    expect(read(read([], [1]), [2])).toHaveLength(1);
  });

  it('hide no equal payment on a chain without block hashes', () => {
    expect(read(read([], [1], 0, null), [1], 7, null)).toHaveLength(2);
  });
});
