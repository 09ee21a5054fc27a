import { feePaid } from './fee';

const receipt = { gasUsed: '0xa', effectiveGasPrice: '0x2' };
const blobs = { blobGasUsed: '0x3', blobGasPrice: '0x5' };

it.each<[string, object, object, bigint | null]>([
  ['adds blobs', blobs, { type: 3 }, 35n],
  ["adds the OP stack's L1 fee, and not its estimate of size", { ...blobs, l1Fee: '0x7' }, { type: 2 }, 27n],
  ['is nothing for a deposit from L1', {}, { type: 0x7e }, 0n],
  ["takes an old node's price from the transaction", { effectiveGasPrice: undefined }, { gasPrice: 3n }, 30n],
  ['is unknown with an operator fee by gas', { operatorFeeScalar: '0x1' }, { type: 2 }, null],
  ['is unknown if a token paid it', {}, { feeCurrency: '0x765d' }, null],
])('the fee %s', (_name, more, transaction, fee) => {
  expect(feePaid({ ...receipt, ...more }, transaction)).toBe(fee);
});
