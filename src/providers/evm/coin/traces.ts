import { z } from 'zod';
import { InconsistentError, parseAnswer } from '../../provider-error';
import { type Dialect, typeRules } from '../dialects/dialect';
import {
  type Block,
  type EvmTransaction,
  hash,
  type Header,
  optionalAddress as party,
  optionalAmount as value,
  ZERO_ADDRESS,
} from '../node/wire';
import type { CoinMove, CoinMoves } from './coin-move';

/** By the hash of each traced transaction. */
export type BlockPayments = Map<string, CoinMoves>;

/** DELEGATECALL repeats its parent's value, and CALLCODE's stays with the caller. */
const PAYING_FRAMES = new Set(['CALL', 'CREATE', 'CREATE2', 'SELFDESTRUCT', 'SUICIDE']);

/** One level only: calls nest up to 1,024 deep, which would overflow a recursive parser. */
const frameSchema = z.object({
  type: z.string().toUpperCase().nullish(),
  from: party,
  to: party,
  value,
  error: z.string().nullish(),
  /** Some nodes mark a frame that reverted only by this. */
  revertReason: z.unknown().optional(),
  calls: z.array(z.unknown()).nullish(),
});
const callTracesSchema = z.array(z.object({ txHash: hash.nullish(), result: z.unknown().optional() }));

/** Reads the answer of `debug_traceBlockBy…` with the call tracer. Leaves out what is no true trace. */
export function paymentsFromCallTraces(
  answer: unknown,
  block: Pick<Block, 'transactions'>,
  dialect: Dialect,
): BlockPayments {
  const traces = parseAnswer(callTracesSchema, answer, 'traces');
  const byHash = new Map(block.transactions.map((each) => [each.hash, each]));
  const payments: BlockPayments = new Map();
  for (const [position, { txHash, result }] of traces.entries()) {
    // Older nodes name no transaction, and only the position tells.
    const owner = txHash ? byHash.get(txHash) : block.transactions[position];
    const moves = owner && isRootOf(owner, result, dialect) && paymentsUnder(result, dialect);
    if (moves) payments.set(owner.hash, withCharges(moves, owner, result, dialect));
  }
  return payments;
}

function withCharges(
  moves: CoinMove[],
  { type }: EvmTransaction,
  root: unknown,
  dialect: Dialect,
): CoinMoves {
  const charges = dialect.chargesInTrace?.(root);
  if (!typeRules(dialect, type).paysNobody) return charges ? Object.assign(moves, { charges }) : moves;
  const settled = moves.filter(({ isSystemMove }) => isSystemMove);
  return Object.assign([], { charges: [...(charges ?? []), ...settled] });
}

/** A node may answer with a bare error or another tracer's output, which would pass for a call that paid nothing. */
function isRootOf(transaction: EvmTransaction, frame: unknown, dialect: Dialect): boolean {
  const root = frameSchema.safeParse(frame).data;
  if (!root?.type) return false;
  if (!transaction.from || root.from === transaction.from) return true;
  return Boolean(typeRules(dialect, transaction.type).mints && root.error);
}

/** Undefined if a frame cannot be read, or pays without saying whom. */
function paymentsUnder(root: unknown, { systemFrame }: Dialect): CoinMove[] | undefined {
  const payments: CoinMove[] = [];
  const unvisited = [root];
  while (unvisited.length > 0) {
    const frame = frameSchema.safeParse(unvisited.pop()).data;
    if (!frame) return undefined;
    const { type, from, to, value, error, revertReason, calls } = frame;
    // Frames below a failed one are undone with it, though they carry no error of their own.
    if (error || revertReason) continue;
    if (value && (!type || PAYING_FRAMES.has(type))) {
      if (!type || !from || !to) return undefined;
      payments.push({ from, to, amount: value });
    } else if (value && type === systemFrame) {
      if (!from || !to) return undefined;
      payments.push({ from: from === ZERO_ADDRESS ? null : from, to, amount: value, isSystemMove: true });
    }
    for (const call of calls?.toReversed() ?? []) unvisited.push(call);
  }
  return payments;
}

const flatTraceSchema = z.object({
  type: z.string().toUpperCase(),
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
});
const flatOwnersSchema = z.array(
  z.looseObject({ blockHash: hash.nullish(), transactionHash: hash.nullish() }),
);

/** Reads the answer of `trace_block`, which lists frames depth first. Leaves out what is no true trace. */
export function paymentsFromFlatTraces(answer: unknown, block?: Header): BlockPayments {
  const frames = new Map<string, unknown[]>();
  for (const frame of parseAnswer(flatOwnersSchema, answer ?? [], 'traces')) {
    if (block && frame.blockHash && frame.blockHash !== block.hash) {
      throw new InconsistentError(`Provider traced another version of block ${block.number}.`);
    }
    // Mining rewards belong to no transaction.
    if (!frame.transactionHash) continue;
    const ofTransaction = frames.get(frame.transactionHash) ?? [];
    frames.set(frame.transactionHash, ofTransaction);
    ofTransaction.push(frame);
  }
  const payments: BlockPayments = new Map();
  for (const [txHash, ofTransaction] of frames) {
    const moves = paymentsAmong(ofTransaction);
    if (moves) payments.set(txHash, moves);
  }
  return payments;
}

/** Undefined unless the frames begin with the transaction's own, and each that pays says whom. */
function paymentsAmong(frames: unknown[]): CoinMove[] | undefined {
  const payments: CoinMove[] = [];
  let failedPath: string | undefined;
  for (const [position, frame] of frames.entries()) {
    const trace = flatTraceSchema.safeParse(frame).data;
    if (!trace || (position === 0 && trace.traceAddress.length > 0)) return undefined;
    const { action } = trace;
    const path = trace.traceAddress.map((step) => `${step}/`).join('');
    if (failedPath !== undefined && path.startsWith(failedPath)) continue;
    if (trace.error) {
      failedPath = path;
      continue;
    }
    const from = action.from ?? action.address;
    const to = action.to ?? action.refundAddress ?? trace.result?.address;
    const moved = action.value ?? action.balance;
    if (!moved || !PAYING_FRAMES.has(action.callType ?? trace.type)) continue;
    if (!from || !to) return undefined;
    payments.push({ from, to, amount: moved });
  }
  return payments;
}
