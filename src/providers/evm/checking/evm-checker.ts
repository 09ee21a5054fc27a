import type { z } from 'zod';
import { type Asset, groupBy, placementKey } from '../../../domain';
import type { Call } from '../../call';
import type { Checker, CheckRequest, EndpointAnswers, Question } from '../../checking/checkers';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EvmEndpoint } from '../evm-endpoint';
import { releaseLogs } from '../node/release-logs';
import { type Receipt, receiptSchema, transactionSchema } from '../node/wire';
import { LogFilter } from '../tokens/log-filter';
import { BlockCheck } from './block-check';
import { answerFrom } from './endpoint-answer';

/** From this many transactions of one block on, its receipts are fetched in one call. That answer is large, and priced so. */
const MANY_IN_A_BLOCK = 10;

/** Asks one endpoint what transactions moved: by their receipts, and for the coin by the transactions or their traces. */
export class EvmChecker implements Checker {
  constructor(private readonly endpoint: EvmEndpoint) {}

  async quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    const { questions, assets } = request;
    const { tracer } = this.endpoint;
    // Beacon withdrawals go by their block's hash, and have no receipt.
    const ordinary = questions.filter(({ txHash, blockHash }) => txHash !== blockHash);
    const byNeed = groupBy(ordinary, (question) => this.needForCoin(question, assets));
    const toTrace = byNeed.get('trace') ?? [];

    const [receipts, transactions, moves] = await Promise.all([
      this.receiptsOf(ordinary, request, call),
      this.askEach('eth_getTransactionByHash', transactionSchema, byNeed.get('transaction') ?? [], call),
      tracer.traceEach(
        toTrace.map(({ txHash }) => ({ hash: txHash })),
        call,
      ),
    ]);
    const traces = new Map(toTrace.map((question, index) => [question, moves[index]]));
    const canTrace = toTrace.length > 0 && (await tracer.canTrace(call));

    const answers = questions.map((question) => {
      const { txHash, blockHeight, blockHash } = question;
      const receipt = receipts.get(question);
      if (
        receipt?.transactionHash !== txHash ||
        receipt.blockHash !== blockHash ||
        receipt.blockNumber !== blockHeight
      )
        return null;
      const trace = traces.get(question);
      const transaction = traces.has(question) ? { hash: txHash } : transactions.get(question);
      // An endpoint that has not shown the coins this way may do so from the whole block.
      if (transactions.has(question) && transaction?.hash !== txHash) return null;
      if (traces.has(question) && canTrace && !trace) return null;
      const block = { number: blockHeight, hash: receipt.blockHash, timestamp: 0 };
      return answerFrom({ receipt, transaction, trace }, block, request, 'quick', this.endpoint.dialect);
    });
    receipts.forEach(releaseLogs);
    return answers;
  }

  fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers> {
    return new BlockCheck(this.endpoint, request, call).answers();
  }

  finalHeight(call: Call): Promise<number> {
    return this.endpoint.finalHeight(call);
  }

  headHeight(call: Call): Promise<number> {
    return this.endpoint.node.height(call);
  }

  /** An endpoint is not asked again for the coins that it has listed itself. Its receipt is all that it can add. */
  private needForCoin({ listings }: Question, assets: Asset[]): 'nothing' | 'transaction' | 'trace' {
    const coin = assets.find(({ native }) => native);
    const ofCoin = listings.filter(
      ({ movement, listedBy }) => movement.asset.id === coin?.id && !listedBy.includes(this.endpoint.number),
    );
    if (ofCoin.length === 0) return 'nothing';
    return this.endpoint.chain.traces && ofCoin.some(({ movement }) => movement.needsTrace)
      ? 'trace'
      : 'transaction';
  }

  private async receiptsOf(
    questions: Question[],
    { mayBeRegistered }: CheckRequest,
    call: Call,
  ): Promise<Map<Question, Receipt | undefined>> {
    const parse = mayBeRegistered && new LogFilter(mayBeRegistered).parse;
    const { receipts } = this.endpoint;
    const isCrowded = (inBlock: Question[]): boolean =>
      inBlock.length >= MANY_IN_A_BLOCK && receipts.servesBlocks;
    const blocks = groupBy(groupBy(questions, ({ blockHash }) => blockHash).values(), isCrowded);
    const crowded = blocks.get(true)?.flat() ?? [];
    const oneByOne = (some: Question[]): Promise<Map<Question, Receipt | undefined>> =>
      this.askEach('eth_getTransactionReceipt', receiptSchema, some, call, parse);

    const [found, inBlocks] = await Promise.all([
      oneByOne(blocks.get(false)?.flat() ?? []),
      receipts.amongBlocks(crowded, call),
    ]);
    for (const question of crowded) found.set(question, inBlocks.get(placementKey(question)));
    return new Map([...found, ...(await oneByOne(crowded.filter((question) => !found.get(question))))]);
  }

  /** An answer that is refused or odd is undefined, so that it delays no other. */
  private async askEach<T>(
    method: string,
    schema: z.ZodType<T>,
    questions: Question[],
    call: Call,
    parse?: RpcRequest['parse'],
  ): Promise<Map<Question, T | undefined>> {
    const requests = questions.map(({ txHash }) => ({ method, params: [txHash], parse }));
    const answers = await this.endpoint.node.rpc.callEach(requests, call);
    const parsed = answers.map((answer) => schema.safeParse(answer).data);
    answers.forEach(releaseLogs);
    return new Map(questions.map((question, index) => [question, parsed[index]]));
  }
}
