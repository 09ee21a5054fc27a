import type { Call } from '../adapter';
import { InconsistentError, MisconfiguredError, RefusalError } from '../provider-error';
import type { RpcRequest } from '../transport/json-rpc';
import type { EvmNode } from './evm-node';
import { type BlockPayments, paymentsFromCallTraces, paymentsFromFlatTraces } from './traces';
import { type Block, type Header, toQuantity } from './wire';

interface TraceMethod {
  request(block: Header): RpcRequest;
  read(answer: unknown, block: Block): BlockPayments;
}

const CALL_TRACER = { tracer: 'callTracer' };

/** Best first: the first two tie their answer to the block's hash. */
const METHODS: TraceMethod[] = [
  {
    request: ({ hash }) => ({ method: 'debug_traceBlockByHash', params: [hash, CALL_TRACER] }),
    read: paymentsFromCallTraces,
  },
  {
    request: ({ number }) => ({ method: 'trace_block', params: [toQuantity(number)] }),
    read: paymentsFromFlatTraces,
  },
  {
    request: ({ number }) => ({
      method: 'debug_traceBlockByNumber',
      params: [toQuantity(number), CALL_TRACER],
    }),
    read: paymentsFromCallTraces,
  },
];

/** A block's traces run to megabytes. */
const BLOCKS_AT_ONCE = 4;

/** Traces blocks with whichever method one node has. */
export class Tracer {
  private method: TraceMethod | undefined;

  constructor(private readonly node: EvmNode) {}

  async detect(call: Call): Promise<TraceMethod> {
    if (this.method) return this.method;
    const head = await this.node.tagged('latest', call);
    if (!head) throw new InconsistentError('Provider has no latest block.');
    // Try a block a little below the head, since the next node behind a load balancer may not have the head yet.
    const sample = head.number > 2 ? await this.node.header(head.number - 2, call) : head;
    for (const method of METHODS) {
      const [answer] = await this.node.rpc.callEach([method.request(sample)], call);
      if (!(answer instanceof RefusalError) || answer.says(/genesis/i)) return (this.method = method);
    }
    throw new MisconfiguredError(
      'unfit',
      'Provider cannot trace blocks, so coins sent by contracts would go unseen. Use a node that can, or set traces: false.',
    );
  }

  /** The payments of all transactions in these blocks. */
  async trace(blocks: Block[], call: Call): Promise<BlockPayments> {
    const method = await this.detect(call);
    const payments: BlockPayments = new Map();
    const waiting = blocks.filter((block) => block.transactions.length > 0);
    while (waiting.length > 0) {
      const some = waiting.splice(0, BLOCKS_AT_ONCE);
      const answers = await this.node.rpc
        .callAll(
          some.map((block) => method.request(block)),
          call,
        )
        .catch((error: unknown) => {
          // The method may have been switched off.
          if (error instanceof RefusalError) this.method = undefined;
          throw error;
        });
      for (const [index, block] of some.entries()) {
        for (const [txHash, ofTransaction] of method.read(answers[index], block))
          payments.set(txHash, ofTransaction);
      }
    }
    return payments;
  }
}
