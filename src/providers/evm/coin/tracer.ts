import { heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import { MisconfiguredError, ProviderError, ProviderTimeoutError, RefusalError } from '../../provider-error';
import { METHOD_NOT_FOUND } from '../../transport/rpc-replies';
import { type Dialect, receiptReaderOf } from '../dialects/dialect';
import type { EvmNode } from '../node/evm-node';
import { isTooLarge, throwIfOutage, UnreadableError } from '../node/unreadable';
import { type Block, type EvmTransaction, type Header, ZERO_ADDRESS } from '../node/wire';
import type { CoinMove } from './coin-move';
import { needsTrace, untracedIn } from './coin-payments';
import { receiptsMethod, TRACE_METHODS, type TraceMethod } from './trace-methods';
import type { BlockPayments } from './traces';

/** A block's traces run to megabytes. */
const BLOCKS_AT_ONCE = 4;
const SEARCHED_FOR_SAMPLES = 16;
const UNABLE_FOR_MS = 60_000;
const NO_STATE = /missing trie node|historical state|prun|state.*(not available|unavailable)/i;

/** Traces blocks with whichever method one node has. */
export class Tracer {
  private method: TraceMethod | undefined;
  private unableUntil = 0;
  /** The methods that have given a true trace of a transaction. */
  private readonly proved = new Set<TraceMethod>();

  constructor(
    private readonly node: EvmNode,
    private readonly dialect: Dialect,
  ) {}

  async detect(call: Call): Promise<TraceMethod> {
    if (this.method) return this.method;
    const { movesInReceipt } = this.dialect;
    if (movesInReceipt) return (this.method = receiptsMethod(movesInReceipt));
    const samples = await this.samples(call);
    for (const method of TRACE_METHODS)
      if (await this.works(method, samples, call)) return (this.method = method);
    this.unableUntil = Date.now() + UNABLE_FOR_MS;
    throw cannotTrace(this.dialect);
  }

  async trace(blocks: Block[], call: Call): Promise<BlockPayments[]> {
    const method = await this.detect(call);
    const payments = new Map<Block, BlockPayments>();
    const waiting = blocks.filter((block) => block.transactions.length > 0);
    while (waiting.length > 0) {
      const some = waiting.splice(0, BLOCKS_AT_ONCE);
      const answers = await this.node.rpc.callEach(some.map(method.ofBlock), call).catch(asSizeFailure);
      for (const [index, block] of some.entries()) {
        let answer = answers instanceof ProviderError ? answers : answers[index];
        if (answer === answers && some.length > 1)
          answer = await this.node.rpc.call(method.ofBlock(block), call).catch(asSizeFailure);
        payments.set(block, await this.complete(method, block, answer, call));
      }
    }
    return blocks.map((block) => payments.get(block) ?? new Map<string, CoinMove[]>());
  }

  /** The coins that one transaction moved. Undefined if this node cannot trace it. */
  async traceTransaction(transaction: EvmTransaction, call: Call): Promise<CoinMove[] | undefined> {
    return (await this.traceEach([transaction], call))[0];
  }

  /** As `traceTransaction`, in one batch. */
  async traceEach(transactions: EvmTransaction[], call: Call): Promise<(CoinMove[] | undefined)[]> {
    const method = transactions.length > 0 ? await this.methodIfAny(call) : undefined;
    if (!method) return transactions.map(() => undefined);
    const answers = await this.node.rpc.callEach(
      transactions.map(({ hash }) => method.ofTransaction(hash)),
      call,
    );
    return transactions.map((transaction, index) => {
      throwIfOutage(answers[index]);
      return answers[index] instanceof RefusalError
        ? undefined
        : method.readOne(answers[index], transaction, this.dialect);
    });
  }

  async canTrace(call: Call): Promise<boolean> {
    return (await this.methodIfAny(call)) !== undefined;
  }

  /** Whether the node has the state that tracing this block takes. */
  async hasState(block: Header, call: Call): Promise<boolean> {
    const answer = await this.node.ask((await this.detect(call)).ofBlock(block), call);
    throwIfOutage(answer);
    return Array.isArray(answer) || isTooLarge(answer);
  }

  /** Finding out that a node cannot trace takes many calls, so that is remembered for a while. */
  private async methodIfAny(call: Call): Promise<TraceMethod | undefined> {
    if (!this.method && Date.now() < this.unableUntil) return undefined;
    return this.detect(call).catch((error: unknown) => {
      if (error instanceof MisconfiguredError && error.reason === 'unfit') return undefined;
      throw error;
    });
  }

  /** Traces one at a time the transactions that the block's trace left out, or all if there is none. */
  private async complete(
    method: TraceMethod,
    block: Block,
    answer: unknown,
    call: Call,
  ): Promise<BlockPayments> {
    const { dialect } = this;
    if (answer instanceof RefusalError && answer.rpcCode === METHOD_NOT_FOUND && !dialect.movesInReceipt) {
      // The method has been switched off, and another may still work.
      this.method = undefined;
      throw answer;
    }
    const isTraced = answer !== null && !(answer instanceof ProviderError);
    const payments = isTraced ? method.read(answer, block, dialect) : new Map<string, CoinMove[]>();
    for (const transaction of isTraced ? untracedIn(block, payments, dialect) : block.transactions) {
      const movesInReceipt = receiptReaderOf(dialect, transaction.type);
      const { ofTransaction, readOne } = movesInReceipt ? receiptsMethod(movesInReceipt) : method;
      const own = await this.node.ask(ofTransaction(transaction.hash), call);
      const moves = own instanceof RefusalError ? undefined : readOne(own, transaction, dialect);
      if (moves) payments.set(transaction.hash, moves);
      else if (movesInReceipt || transaction.from !== ZERO_ADDRESS || transaction.value) {
        if (answer instanceof ProviderTimeoutError) throw answer;
        for (const each of [answer, own]) throwIfOutage(each);
        if (movesInReceipt) throw unusableReceipt(block, transaction);
        if (isTraced && payments.size === 0 && !this.proved.has(method)) {
          this.method = undefined;
          throw cannotTrace(this.dialect);
        }
        throw untraceable(block, transaction, answer);
      }
    }
    if (payments.size > 0) this.proved.add(method);
    return payments;
  }

  /** Two recent blocks with transactions, so that one odd block decides nothing. On a quiet chain, an empty one. */
  private async samples(call: Call): Promise<Block[]> {
    const head = await this.node.height(call);
    // A little below the head, since the next node behind a load balancer may not have the head yet.
    const top = head > 2 ? head - 2 : head;
    const heights = heightsBetween(Math.max(0, top - SEARCHED_FOR_SAMPLES), top).reverse();
    const outlines = await this.node.outlines(heights, call);
    const busy = outlines.filter(({ transactions }) => transactions.length > 0).slice(0, 2);
    const chosen = new Set([...busy, ...outlines.slice(0, 1)].map(({ number }) => number));
    return this.node.blocks([...chosen], call);
  }

  private async works(method: TraceMethod, samples: Block[], call: Call): Promise<boolean> {
    let [answers, misleads] = [false, false];
    for (const block of samples) {
      const answer = await this.node.ask(method.ofBlock(block), call);
      if (answer instanceof RefusalError) {
        if (answer.rpcCode === METHOD_NOT_FOUND) return false;
        throwIfOutage(answer);
        answers ||= isTooLarge(answer) || answer.says(/genesis/i) !== null;
        continue;
      }
      answers = true;
      if (Array.isArray(answer) && method.read(answer, block, this.dialect).size > 0) this.proved.add(method);
      if (this.proved.has(method)) return true;
      misleads ||= block.transactions.some((each) => needsTrace(each, this.dialect));
    }
    return answers && !misleads;
  }
}

/** For `catch`: gives as a value the failures after which a smaller request may succeed. */
function asSizeFailure(error: unknown): ProviderError {
  if (error instanceof RefusalError || error instanceof ProviderTimeoutError) return error;
  throw error;
}

function cannotTrace({ onlyTracesShowFees }: Dialect): MisconfiguredError {
  const remedy = onlyTracesShowFees ? 'Use a node that can.' : 'Use a node that can, or set traces: false.';
  return new MisconfiguredError(
    'unfit',
    `Provider cannot trace blocks, so coins sent by contracts would go unseen. ${remedy}`,
  );
}

function unusableReceipt({ number }: Block, { hash }: EvmTransaction): UnreadableError {
  const cause = `Block ${number} cannot be read: this node gives no usable receipt of its transaction ${hash}.`;
  return new UnreadableError(number, cause, { lacks: null });
}

/** `answer` is what the node gave for the whole block. */
function untraceable({ number }: Block, { hash }: EvmTransaction, answer: unknown): UnreadableError {
  if ((Array.isArray(answer) && answer.length > 0) || isTooLarge(answer)) {
    const cause = `Block ${number} cannot be read: this node gives no usable trace of its transaction ${hash}.`;
    return new UnreadableError(number, cause, { lacks: null, hasBlock: true });
  }
  const hasBlock = answer instanceof RefusalError && answer.says(NO_STATE) !== null;
  const cause = `The coin cannot be traced: this node keeps no state for block ${number}.`;
  return new UnreadableError(number, cause, { lacks: 'state', hasBlock });
}
