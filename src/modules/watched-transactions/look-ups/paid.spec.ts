import { mayAnswer, type PaidFacts, paidOf } from './paid';

const assets = [{ symbol: 'T', contract: 'token' }] as any;
const payment = { to: 'ana', contract: 'token', rawAmount: '5', memo: null };
const plain = { payment, isRelayed: false };
const call = { payment: null, isRelayed: false };
const cancellation = {
  request: call,
  failure: null,
  mayRunAgain: false,
  isCancellation: true,
  payments: [],
  completeAssets: ['T'],
  otherPayees: [],
};

function replaced(fields: object = {}): PaidFacts {
  const sent = { sender: 'us', nonce: 7, request: plain, selfContained: false };
  const ended = {
    status: 'REPLACED',
    replacedBy: 'K',
    endedHeight: 9,
    further: null,
    execution: cancellation,
  };
  return { txHash: 'A', reference: null, expect: null, paid: null, ...sent, ...ended, ...fields } as any;
}
const expired = { status: 'EXPIRED', replacedBy: null, execution: null };

describe('a watch says that it did not pay', () => {
  it.each<[string, object, boolean | null]>([
    ["if a listed token's transfer was cancelled", {}, false],
    ['if a batch of listed tokens was', { request: { ...call, paysOnly: ['token', null] } }, false],
    ['if a self-contained call was', { request: call, selfContained: true }, false],
    ['if its own deadline has passed', expired, false],
    ['not for any other call', { request: call }, null],
    ['not for a token that is not listed', { request: { ...call, paysOnly: ['other'] } }, null],
    ['not for a signed call', { request: { ...call, isRelayed: true }, selfContained: true }, null],
    ["not on the caller's nonce", { sender: null, nonce: null, request: null, selfContained: true }, null],
    ["not on one endpoint's nonce", { request: { ...plain, isUnchecked: true } }, null],
    ["not on the caller's deadline", { ...expired, endedHeight: null }, null],
  ])('%s', (_name, fields, paid) => {
    expect(paidOf(replaced(fields), assets)).toBe(paid);
  });
});

describe('beside another watch of the same nonce or input, a watch', () => {
  const toBo = { request: { ...plain, payment: { ...payment, to: 'bo' } } };
  const spending = (...inputs: string[]) => ({ request: { ...plain, inputs } });
  it.each<[string, object, object, boolean]>([
    ['says false first', { paid: false }, {}, true],
    ['does not say false again', { paid: false }, { paid: false }, false],
    ['says false of another payee', { paid: false }, { paid: false, ...toBo }, true],
    [
      'does not say false of a reference that is paid',
      { paid: false, reference: 'a' },
      { paid: true, reference: 'a', ...toBo },
      false,
    ],
    [
      'does not say false while a bump has an input left',
      { paid: false, ...spending('1'), execution: { ...cancellation, ...spending('1') } },
      spending('1', '2'),
      false,
    ],
    [
      'says true again for the same reference',
      { paid: true, reference: 'a' },
      { paid: true, reference: 'a' },
      true,
    ],
    [
      'does not say true for a second reference',
      { paid: true, reference: 'a' },
      { paid: true, reference: 'b' },
      false,
    ],
    [
      "leaves a payment to its own transaction's watch",
      { paid: true, reference: 'a' },
      { txHash: 'K', reference: 'b' },
      false,
    ],
  ])('%s', (_name, own, other, expected) => {
    expect(mayAnswer(replaced(own), [replaced({ txHash: 'B', ...other })], assets)).toBe(expected);
  });
});
