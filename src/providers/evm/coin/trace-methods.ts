import type { RpcRequest } from '../../transport/json-rpc';
import { type Block, type EvmTransaction, type Header, toQuantity } from '../node/wire';
import { type BlockPayments, type CoinMove, paymentsFromCallTraces, paymentsFromFlatTraces } from './traces';

/** One of the ways in which nodes trace. */
export interface TraceMethod {
  ofBlock: (block: Header) => RpcRequest;
  read: (answer: unknown, block: Block) => BlockPayments;
  ofTransaction: (txHash: string) => RpcRequest;
  /** Undefined if the answer is no trace of that transaction. */
  readOne: (answer: unknown, transaction: EvmTransaction) => CoinMove[] | undefined;
}

const CALL_TRACER = { tracer: 'callTracer' };

const CALL_TRACES: Omit<TraceMethod, 'ofBlock'> = {
  read: paymentsFromCallTraces,
  ofTransaction: (txHash) => ({ method: 'debug_traceTransaction', params: [txHash, CALL_TRACER] }),
  readOne: (result, transaction) =>
    paymentsFromCallTraces([{ txHash: transaction.hash, result }], { transactions: [transaction] }).get(
      transaction.hash,
    ),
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
