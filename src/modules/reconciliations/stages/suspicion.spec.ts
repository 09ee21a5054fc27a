import type { Item, Trigger } from '../reconciliation';
import { suspicionOf } from './suspicion';

const item = { seq: 5, assetId: 1, fromBlock: 100, blockHeight: 90_000, onChain: '7', expected: '0' } as Item;
const previous = { assetIds: [1], lastSeq: 9, lowestHeight: 60_000 };
const open = { ...item, suspectFrom: 500, isAccepted: false };

it.each<[string, Trigger, object | null, Item | undefined, number | null]>([
  ['from its fromBlock at the first request', 'REQUESTED', null, undefined, 100],
  ['from the last reconciliation if it matched then', 'REQUESTED', previous, undefined, 60_001],
  ['from its fromBlock if it was registered since', 'REQUESTED', { ...previous, lastSeq: 4 }, undefined, 100],
  [
    'from its fromBlock if its asset was listed since',
    'REQUESTED',
    { ...previous, assetIds: [2] },
    undefined,
    100,
  ],
  ['from where it first differed', 'REQUESTED', previous, open, 500],
  [
    'from the last reconciliation if that was accepted',
    'REQUESTED',
    previous,
    { ...open, isAccepted: true },
    60_001,
  ],
  ['unasked, only from where the schedule began', 'SCHEDULED', null, undefined, 70_001],
  ['unasked, only from the last reconciliation', 'SCHEDULED', previous, { ...open, onChain: '3' }, 60_001],
  [
    'unasked, if it differs as before and that began lately',
    'SCHEDULED',
    previous,
    { ...open, suspectFrom: 85_000 },
    85_000,
  ],
  ['not at all unasked, if it has long differed by the same amount', 'SCHEDULED', previous, open, null],
])('a balance is read again %s', (_name, trigger, last, before, from) => {
  expect(
    suspicionOf(item, before, { previous: last as typeof previous, firstHeight: 70_000 }, trigger).rereadFrom,
  ).toBe(from);
});
