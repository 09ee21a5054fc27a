import type { Item, Trigger } from '../reconciliation';
import { type Past, rereadTermsOf } from './reread-terms';

const item = { fromBlock: 100, blockHeight: 90_000, onChain: '7', expected: '0' } as Item;
const old = { ...item, differsSince: 500, isAccepted: false };

it.each<[string, Trigger, Partial<Past>, number | null]>([
  ['from the last result', 'SCHEDULED', {}, 60_001],
  ['for ten thousand blocks if that result is newer', 'SCHEDULED', { checkedHeight: 89_000 }, 80_000],
  ['for as many if there is none', 'REQUESTED', { checkedHeight: null }, 80_000],
  ['from no earlier than its fromBlock', 'SCHEDULED', { checkedHeight: 5 }, 100],
  ['from after its last adjustment', 'REQUESTED', { adjustedHeight: 88_000 }, 88_001],
  ['if its difference has changed', 'SCHEDULED', { before: { ...old, onChain: '3' } }, 60_001],
  ['if it has differed only lately', 'SCHEDULED', { before: { ...old, differsSince: 85_000 } }, 60_001],
  ['on request, however long it has differed', 'REQUESTED', { before: old }, 60_001],
  ['not at all unasked, if it has long differed by the same amount', 'SCHEDULED', { before: old }, null],
])('a balance is first read again %s', (_name, trigger, past, from) => {
  const usual = { checkedHeight: 60_000, before: undefined, adjustedHeight: null };
  expect(rereadTermsOf(item, { ...usual, ...past }, trigger).rereadFrom).toBe(from);
});
