import { paymentsFromCallTraces } from '../coin/traces';
import { type Receipt, transactionSchema } from '../node/wire';
import { billsFromText, billsIn, billsToText } from '../postings/bills';
import { ARBITRUM } from './arbitrum';
import { CELO } from './celo';
import type { Dialect } from './dialect';
import { NO_DIALECT } from './dialects';
import { ETHEREUM } from './ethereum';
import { OP_STACK } from './op-stack';

const receipt = { gasUsed: 10n, effectiveGasPrice: 2n };
const blobs = { blobGasUsed: 3n, blobGasPrice: 5n };
const operator = { operatorFeeScalar: 2_000_000n, operatorFeeConstant: 4n };

it.each<[string, Dialect, object, object, bigint | null]>([
  ['adds blobs', ETHEREUM, blobs, { type: 3 }, 35n],
  [
    "adds the OP stack's L1 fee, and not its estimate of size",
    OP_STACK,
    { ...blobs, l1Fee: 7n },
    { type: 2 },
    27n,
  ],
  ['adds an operator fee as Isthmus does', OP_STACK, operator, { type: 2 }, 44n],
  [
    'adds an operator fee as Jovian does',
    OP_STACK,
    { ...operator, blobGasUsed: 3n },
    { type: 2 },
    2_000_000_024n,
  ],
  ['is nothing for a deposit from L1', OP_STACK, {}, { type: 0x7e }, 0n],
  [
    "takes an old node's price from the transaction",
    ETHEREUM,
    { effectiveGasPrice: undefined },
    { gasPrice: 3n },
    30n,
  ],
  ["is not in the receipt of Arbitrum's retryable ticket", ARBITRUM, {}, { type: 0x68 }, null],
  ['is unknown if a token paid it', CELO, {}, { feeCurrency: '0x765d' }, null],
])('the fee %s, with its dialect and with none', (_name, dialect, more, transaction, fee) => {
  for (const { feePaid } of [dialect, NO_DIALECT])
    expect(feePaid({ ...receipt, ...more } as Receipt, transaction)).toBe(fee);
});

it("takes Arbitrum's charges and refunds from the trace, and keeps them until the block is final", () => {
  const [from, to, hash] = [`0x${'11'.repeat(20)}`, `0x${'22'.repeat(20)}`, `0x${'33'.repeat(32)}`];
  const block = { transactions: [transactionSchema.parse({ hash, from, to, type: '0x2', value: '0x0' })] };
  const result = {
    type: 'CALL',
    from,
    to,
    beforeEVMTransfers: [{ purpose: 'feePayment', from, to: null, value: '0x64' }],
    afterEVMTransfers: [{ purpose: 'gasRefund', from: null, to: from, value: '0x1e' }],
  };
  const bills = billsIn(block, paymentsFromCallTraces([{ txHash: hash, result }], block, ARBITRUM));
  expect(billsFromText(billsToText(bills))).toEqual([
    { txHash: hash, address: from, change: -100n },
    { txHash: hash, address: from, change: 30n },
  ]);
});
