import fc from 'fast-check';
import type { ReportObservation } from '../../src/modules/ledger/ingestion/observation';
import { observation } from '../support/observations';

/** Two blocks share a height, and any may be chosen again, as when a fork comes back. */
const BLOCKS = [
  { blockHash: 'A', blockHeight: 10 },
  { blockHash: 'B', blockHeight: 10 },
  { blockHash: 'C', blockHeight: 12 },
];

/** The time that a transfer spends in one block, and what its source reports of it before the revert. */
const stay = fc.record({
  block: fc.constantFrom(...BLOCKS),
  reports: fc.constantFrom(
    ['SEEN'],
    ['SEEN', 'CONFIRMED'],
    ['CONFIRMED'],
    ['SEEN', 'by count'],
    ['by count'],
  ),
});

const story = fc.record({
  stays: fc.array(stay, { minLength: 1, maxLength: 4 }),
  endsReverted: fc.boolean(),
  hashes: fc.constantFrom('always', 'never', 'not when first seen', 'not in reverts'),
});

export interface History {
  /** Every change, in the order that it happened. */
  truth: ReportObservation[];
  /** Each of those at least once, in any order. */
  arrivals: ReportObservation[];
  /** What the customer is owed in the end. */
  owed: bigint;
}

function reportsOf({
  stays,
  endsReverted,
  hashes,
}: typeof story extends fc.Arbitrary<infer Story> ? Story : never): ReportObservation[] {
  return stays.flatMap(({ block, reports }, index) => {
    const hashless = { ...block, blockHash: null };
    const place = hashes === 'never' ? hashless : block;
    const made = reports.map((kind) =>
      observation({
        ...place,
        status: kind === 'SEEN' ? 'SEEN' : 'CONFIRMED',
        confirmedByCount: kind === 'by count',
      }),
    );
    if (hashes === 'not when first seen') made.unshift(observation({ ...hashless, status: 'SEEN' }));
    if (endsReverted || index < stays.length - 1)
      made.push(observation({ ...(hashes === 'not in reverts' ? hashless : place), status: 'REVERTED' }));
    return made;
  });
}

/** True histories of one transfer, with or without `sequence`. */
export function histories(isNumbered: boolean): fc.Arbitrary<History> {
  return story.chain((each) => {
    const truth = reportsOf(each).map((report, index) => ({
      ...report,
      sequence: isNumbered ? 3 * index : null,
    }));
    const owed = truth.at(-1)!.status === 'CONFIRMED' ? 100n : 0n;
    return fc
      .array(fc.constantFrom(...truth), { maxLength: 5 })
      .chain((repeats) =>
        fc.shuffledSubarray([...truth, ...repeats], { minLength: truth.length + repeats.length }),
      )
      .map((arrivals) => ({ truth, arrivals, owed }));
  });
}
