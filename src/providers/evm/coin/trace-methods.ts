import { z } from 'zod';
import { parseAnswer } from '../../provider-error';
import type { RpcRequest } from '../../transport/json-rpc';
import type { Dialect, ReceiptReader } from '../dialects/dialect';
import { blockReceiptsRequest, receiptRequest } from '../node/receipts';
import { type Block, type EvmTransaction, type Header, receiptSchema, toQuantity } from '../node/wire';
import type { CoinMoves } from './coin-move';
import { type BlockPayments, paymentsFromCallTraces, paymentsFromFlatTraces } from './traces';

/** One of the ways in which nodes trace. */
export interface TraceMethod {
  ofBlock: (block: Header) => RpcRequest;
  read: (answer: unknown, block: Block, dialect: Dialect) => BlockPayments;
  ofTransaction: (txHash: string) => RpcRequest;
  /** Undefined if the answer is no trace of that transaction. */
  readOne: (answer: unknown, transaction: EvmTransaction, dialect: Dialect) => CoinMoves | undefined;
}

const CALL_TRACER = { tracer: 'callTracer' };

const CALL_TRACES: Omit<TraceMethod, 'ofBlock'> = {
  read: paymentsFromCallTraces,
  ofTransaction: (txHash) => ({ method: 'debug_traceTransaction', params: [txHash, CALL_TRACER] }),
  readOne: (result, transaction, dialect) =>
    paymentsFromCallTraces(
      [{ txHash: transaction.hash, result }],
      { transactions: [transaction] },
      dialect,
    ).get(transaction.hash),
};

/** Best first: the first two tie their answer to the block's hash. */
export const TRACE_METHODS: TraceMethod[] = [
  {
    ...CALL_TRACES,
    ofBlock: ({ hash }) => ({ method: 'debug_traceBlockByHash', params: [hash, CALL_TRACER] }),
  },
  {
    ofBlock: ({ number }) => ({ method: 'trace_block', params: [toQuantity(number)] }),
    read: paymentsFromFlatTraces,
    ofTransaction: (txHash) => ({ method: 'trace_transaction', params: [txHash] }),
    readOne: (answer, { hash }) => paymentsFromFlatTraces(answer).get(hash),
  },
  {
    ...CALL_TRACES,
    ofBlock: ({ number }) => ({
      method: 'debug_traceBlockByNumber',
      params: [toQuantity(number), CALL_TRACER],
    }),
  },
];

/** Stands in for tracing where receipts show the coins. */
export function receiptsMethod(movesIn: ReceiptReader): TraceMethod {
  return {
    ofBlock: blockReceiptsRequest,
    read(answer, block) {
      const payments: BlockPayments = new Map();
      for (const each of parseAnswer(z.array(z.unknown()), answer, 'receipts')) {
        const receipt = receiptSchema.safeParse(each).data;
        const moves = receipt?.blockHash === block.hash && movesIn(receipt);
        if (moves) payments.set(receipt.transactionHash, moves);
      }
      return payments;
    },
    ofTransaction: receiptRequest,
    readOne(answer, { hash }) {
      const receipt = receiptSchema.safeParse(answer).data;
      return receipt?.transactionHash === hash ? movesIn(receipt) : undefined;
    },
  };
}
