import fc from 'fast-check';
import type { ReportObservation } from '../../src/modules/ledger/ingestion/observation';
import { PlannedDatabase } from './planned-database';
import { histories, type History } from './report-histories';

type Reports = ReportObservation[];

const describeReports = (reports: Reports) =>
  reports
    .map(
      (each) =>
        `${each.sequence ?? ''} ${each.status}${each.confirmedByCount ? ' by count' : ''} ${each.blockHash ?? '?'}@${each.blockHeight}`,
    )
    .join(', ');

/** `a` and `b` are two places in the arrivals, the lower first. */
function holdsForAll(
  isNumbered: boolean,
  property: (history: History, a: number, b: number) => boolean,
): void {
  const { failed, counterexample, errorInstance } = fc.check(
    fc.property(histories(isNumbered), fc.nat(30), fc.nat(30), (history, ...numbers) => {
      const [a, b] = numbers.map((each) => each % (history.arrivals.length + 1)).sort((x, y) => x - y);
      return property(history, a!, b!);
    }),
    { seed: 1, numRuns: 2000 },
  );
  if (!failed) return;
  const [{ truth, arrivals }, ...numbers] = counterexample!;
  throw new Error(
    `True: ${describeReports(truth)}\nArrived: ${describeReports(arrivals)}\nWith ${numbers.join()}`,
    { cause: errorInstance },
  );
}

/** A dump after `dumpAt` arrivals is restored after `lostAt`, and those between are sent again. */
function acrossRestore(
  arrivals: Reports,
  dumpAt: number,
  lostAt: number,
  order = (reports: Reports) => reports,
): PlannedDatabase {
  const lost = new PlannedDatabase();
  lost.receive(arrivals.slice(0, dumpAt));
  const restored = lost.dump();
  lost.receive(arrivals.slice(dumpAt, lostAt));
  restored.receive([...order(arrivals.slice(dumpAt, lostAt)), ...arrivals.slice(lostAt)]);
  return restored;
}

describe('for any true history of a reported transfer, a consumer', () => {
  describe('with sequence', () => {
    it('ends right whatever the order and the repeats, and no report is refused', () => {
      holdsForAll(true, ({ arrivals, owed }) => {
        const database = new PlannedDatabase();
        return arrivals.every((report) => !database.receive([report])) && database.hasCredited(owed);
      });
    });

    it('ends right across a restore, when what was lost is sent again as it came', () => {
      holdsForAll(true, ({ arrivals, owed }, a, b) => acrossRestore(arrivals, a, b).hasCredited(owed));
    });

    it('ends right across a restore, when what was lost is sent again by its sequence', () => {
      const bySequence = (reports: Reports) => reports.toSorted((x, y) => x.sequence! - y.sequence!);
      holdsForAll(true, ({ arrivals, owed }, a, b) =>
        acrossRestore(arrivals, a, b, bySequence).hasCredited(owed),
      );
    });
  });

  describe('without sequence', () => {
    it('ends right once the last true report has been sent again, unless that is refused', () => {
      holdsForAll(false, ({ truth, arrivals, owed }) => {
        const database = new PlannedDatabase();
        return database.receive([...arrivals, truth.at(-1)!]) || database.hasCredited(owed);
      });
    });

    it('does so across a restore too, when what was lost is sent again as it came', () => {
      holdsForAll(false, ({ truth, arrivals, owed }, a, b) => {
        const database = acrossRestore(arrivals, a, b);
        return database.receive([truth.at(-1)!]) || database.hasCredited(owed);
      });
    });

    it("ends right from a bridge's log in order, unless a refusal stays on show", () => {
      holdsForAll(false, ({ truth, owed }) => {
        const database = new PlannedDatabase();
        database.receive(truth);
        return database.hasRefusal || database.hasCredited(owed);
      });
    });
  });

  it.each([true, false])('hears nothing new when a bridge repeats its log (sequence: %s)', (isNumbered) => {
    holdsForAll(isNumbered, ({ truth }, from) => {
      const database = new PlannedDatabase();
      database.receive(truth);
      const { eventCount, hasRefusal } = database;
      database.receive(truth.slice(from));
      // Without a sequence or a hash, a repeated revert can be mistaken for a new one, and is rightly refused.
      const isClear =
        isNumbered || truth.every(({ status, blockHash }) => status !== 'REVERTED' || blockHash !== null);
      return database.eventCount === eventCount && (!isClear || database.hasRefusal === hasRefusal);
    });
  });
});
