import { NO_DIALECT } from '../dialects/dialects';
import { blockSchema } from '../node/wire';
import { coinEntries, untracedIn } from './coin-payments';
import { paymentsFromCallTraces } from './traces';

const ETH = { id: 1, symbol: 'ETH', contract: null, native: true, decimals: 18, enabled: true };
const [A, B] = ['a', 'b'].map((digit) => `0x${digit.repeat(40)}`);
const [BLOCK, TX] = ['1', '2'].map((digit) => `0x${digit.repeat(64)}`);

function arrivalsIn(transactions: object[], frames: object[], more: object = {}) {
  const block = blockSchema.parse({
    number: '0x5',
    hash: BLOCK,
    parentHash: TX,
    timestamp: '0x1',
    transactions,
    ...more,
  });
  const payments = paymentsFromCallTraces(
    frames.map((result) => ({ result })),
    block,
    NO_DIALECT,
  );
  if (untracedIn(block, payments, NO_DIALECT).length > 0)
    throw new Error('The node did not trace every transaction.');
  return coinEntries(block, payments, ETH, NO_DIALECT)
    .filter(({ direction }) => direction === 'INBOUND')
    .map(({ txHash, counterparty, address, amount, eventIndex }) => ({
      txHash,
      from: counterparty,
      to: address,
      amount,
      toIndex: eventIndex,
    }));
}

describe('coins in a block', () => {
  const transaction = { hash: TX, from: A, to: B, value: '0x7' };
  const frame = { type: 'CALL', from: A, to: B, value: '0x7' };

  it("count beacon withdrawals in gwei, under the block's hash", () => {
    const withdrawals = ['0x2', '0x0', '0x3'].map((amount) => ({ address: A, amount }));
    expect(arrivalsIn([], [], { withdrawals })).toEqual([
      { txHash: BLOCK, from: null, to: A, amount: 2_000_000_000n, toIndex: 0 },
      { txHash: BLOCK, from: null, to: A, amount: 3_000_000_000n, toIndex: 1 },
    ]);
  });

  it("credit an OP-stack deposit's mint to its sender, even if the transaction fails", () => {
    const deposit = { ...transaction, type: '0x7e', mint: '0x9' };
    expect(arrivalsIn([deposit], [frame])).toMatchObject([
      { from: null, to: A, amount: 9n },
      { from: A, to: B, amount: 7n },
    ]);
    expect(arrivalsIn([deposit], [{ type: 'STOP', error: 'failed deposit transaction' }])).toMatchObject([
      { to: A, amount: 9n },
    ]);
  });

  it("count an Arbitrum retryable's value only when it is redeemed", () => {
    expect(arrivalsIn([{ ...transaction, type: '0x69' }], [frame])).toEqual([]);
    expect(arrivalsIn([{ ...transaction, type: '0x68' }], [frame])).toHaveLength(1);
  });

  it('are not paid below a frame that only its reason marks as reverted', () => {
    const undone = { ...frame, value: '0x0', error: null, revertReason: 'Too late', calls: [frame] };
    expect(arrivalsIn([transaction], [{ ...frame, calls: [undone] }])).toHaveLength(1);
  });

  it('are not stopped by an unknown type, an unknown field or a system transaction with no trace', () => {
    const strange = { ...transaction, type: '0xfe', novelty: { a: 1 } };
    expect(
      arrivalsIn([strange, { hash: BLOCK, type: '0x7f' }], [{ ...frame, calls: [{ type: 'NOVELTY' }] }]),
    ).toHaveLength(1);
  });

  it('are not taken from a block whose trace leaves out an ordinary transaction', () => {
    expect(() => arrivalsIn([transaction], [])).toThrow('did not trace');
  });

  it('are found at the greatest depth of calls', () => {
    const deep = Array.from({ length: 1024 }).reduce<object>(
      (inner) => ({ type: 'CALL', from: A, to: A, value: '0x0', calls: [inner] }),
      frame,
    );
    expect(arrivalsIn([transaction], [deep])).toHaveLength(1);
  });
});
