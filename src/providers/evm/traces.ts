import { z } from 'zod';
import { InconsistentError, parseAnswer } from '../provider-error';
import { address, amount, type Block, hash } from './wire';

/** Coins that one call frame sent, and that no failure took back. */
export interface CoinMove {
  from: string;
  to: string;
  amount: bigint;
}

/** The payments of each traced transaction, in execution order, by its hash. */
export type BlockPayments = Map<string, CoinMove[]>;

/** DELEGATECALL repeats its parent's value, and CALLCODE's stays with the caller. */
const PAYING_FRAMES = new Set(['CALL', 'CREATE', 'CREATE2', 'SELFDESTRUCT', 'SUICIDE']);

const party = address.or(z.literal('').transform(() => null)).nullish();
const value = amount.or(z.literal('0x').transform(() => null)).nullish();

/** One level only: calls nest up to 1,024 deep, which would overflow a recursive parser. */
const frameSchema = z.object({
  type: z.string().toUpperCase().nullish(),
  from: party,
  to: party,
  value,
  error: z.string().nullish(),
  calls: z.array(z.unknown()).nullish(),
});
const callTracesSchema = z.array(z.object({ txHash: hash.nullish(), result: z.unknown().optional() }));

/** Reads the answer of `debug_traceBlockBy…` with the call tracer. */
export function paymentsFromCallTraces(answer: unknown, block: Block): BlockPayments {
  const traces = parseAnswer(callTracesSchema, answer, 'traces');
  const payments: BlockPayments = new Map();
  for (const [position, { txHash, result }] of traces.entries()) {
    // Older nodes name no transaction, and only the position tells.
    const owner = txHash ?? block.transactions[position]?.hash;
    if (owner !== undefined && result !== undefined && result !== null)
      payments.set(owner, paymentsUnder(result));
  }
  return payments;
}

function paymentsUnder(root: unknown): CoinMove[] {
  const payments: CoinMove[] = [];
  const unvisited = [root];
  while (unvisited.length > 0) {
    const { type, from, to, value, error, calls } = parseAnswer(frameSchema, unvisited.pop(), 'traces');
    // Frames below a failed one are undone with it, though they carry no error of their own.
    if (error) continue;
    if (PAYING_FRAMES.has(type ?? '') && from && to && value) payments.push({ from, to, amount: value });
    for (const call of calls?.toReversed() ?? []) unvisited.push(call);
  }
  return payments;
}

const flatTracesSchema = z.array(
  z.object({
    type: z.string().toUpperCase(),
    blockHash: hash.nullish(),
    transactionHash: hash.nullish(),
    traceAddress: z.array(z.int()),
    error: z.string().nullish(),
    action: z.object({
      callType: z.string().toUpperCase().nullish(),
      from: party,
      to: party,
      value,
      address: party,
      refundAddress: party,
      balance: value,
    }),
    result: z.object({ address: party }).nullish(),
  }),
);

/** Reads the answer of `trace_block`, which lists frames depth first. */
export function paymentsFromFlatTraces(answer: unknown, block: Block): BlockPayments {
  const payments: BlockPayments = new Map();
  let failedPath: string | undefined;
  for (const trace of parseAnswer(flatTracesSchema, answer ?? [], 'traces')) {
    const { transactionHash, action } = trace;
    if (trace.blockHash && trace.blockHash !== block.hash) {
      throw new InconsistentError(`Provider traced another version of block ${block.number}.`);
    }
    // Mining rewards belong to no transaction.
    if (!transactionHash) continue;
    const ofTransaction = payments.get(transactionHash) ?? [];
    payments.set(transactionHash, ofTransaction);

    const path = `${[transactionHash, ...trace.traceAddress].join('/')}/`;
    if (failedPath !== undefined && path.startsWith(failedPath)) continue;
    if (trace.error) {
      failedPath = path;
      continue;
    }
    const from = action.from ?? action.address;
    const to = action.to ?? action.refundAddress ?? trace.result?.address;
    const moved = action.value ?? action.balance;
    const pays = PAYING_FRAMES.has(action.callType ?? trace.type);
    if (pays && from && to && moved) ofTransaction.push({ from, to, amount: moved });
  }
  return payments;
}
