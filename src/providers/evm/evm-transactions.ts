import type { Call, LookUpResult, Sender, Tip, TransactionQuery, TransactionReader } from '../adapter';
import { ProviderError, RefusalError } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { EvmEndpoint } from './evm-endpoint';
import type { EvmNode } from './node/evm-node';
import type { HeadTracker } from './node/head-tracker';
import { parseReceipt } from './node/receipts';
import { quantity, type Receipt, toQuantity, transactionSchema } from './node/wire';
import { findTransactionWithNonce } from './nonce-search';

const INCONCLUSIVE: LookUpResult = { kind: 'inconclusive' };

export class EvmTransactions implements TransactionReader {
  constructor(
    private readonly pool: EndpointPool<EvmEndpoint>,
    private readonly heads: HeadTracker,
  ) {}

  lookUp(queries: TransactionQuery[], call: Call): Promise<LookUpResult[]> {
    return this.pool.use(call, async ({ node }) =>
      new LookUp(node, await this.heads.tip(node, call), call).run(queries),
    );
  }
}

/** One batch of look-ups on one node, judged against a tip that was read before them. */
class LookUp {
  private hashAt = new Map<number, string | null>();
  private nonceCounts = new Map<string, number | undefined>();

  constructor(
    private readonly node: EvmNode,
    private readonly tip: Tip,
    private readonly call: Call,
  ) {}

  async run(queries: TransactionQuery[]): Promise<LookUpResult[]> {
    const receipts = await this.ask(
      'eth_getTransactionReceipt',
      queries.map(({ txHash }) => txHash),
      parseReceipt,
    );
    const withoutSender = queries.filter(({ sender }) => sender === null).map(({ txHash }) => txHash);
    const senders = await this.ask('eth_getTransactionByHash', withoutSender, senderIn);

    const heights = queries.flatMap(
      ({ txHash, block }) => receipts.get(txHash)?.blockNumber ?? block?.height ?? [],
    );
    const reached = [...new Set(heights)].filter((height) => height <= this.tip.head);
    // A height that is left out of the headers has no block.
    this.hashAt = new Map(reached.map((height) => [height, null]));
    for (const { number, hash } of await this.node.headers(reached, this.call)) this.hashAt.set(number, hash);

    const unmined = queries.flatMap(({ txHash, sender }) =>
      sender && !receipts.get(txHash) ? sender.from : [],
    );
    const countIn = (answer: unknown): number | undefined => quantity.safeParse(answer).data;
    this.nonceCounts = await this.ask(
      'eth_getTransactionCount',
      [...new Set(unmined)],
      countIn,
      toQuantity(this.tip.head),
    );

    const results: LookUpResult[] = [];
    for (const query of queries) {
      const receipt = receipts.get(query.txHash);
      const sender = query.sender ?? senders.get(query.txHash) ?? null;
      if (receipt === undefined) results.push(INCONCLUSIVE);
      else results.push(receipt ? this.judgeMined(receipt, sender) : await this.judgeUnmined(query, sender));
    }
    return results;
  }

  private judgeMined({ blockNumber, blockHash, status }: Receipt, sender: Sender | null): LookUpResult {
    if (this.hashAt.get(blockNumber) !== blockHash) return INCONCLUSIVE;
    const error = status === 0 ? 'The transaction reverted.' : null;
    return {
      kind: 'mined',
      blockHeight: blockNumber,
      blockHash,
      final: blockNumber <= this.tip.confirmable,
      error,
      sender,
    };
  }

  private async judgeUnmined(
    { txHash, block, sender: known }: TransactionQuery,
    sender: Sender | null,
  ): Promise<LookUpResult> {
    // A missing receipt alone may be a node that lags. Only another hash at that height is a reorg.
    if (block && (!this.hashAt.has(block.height) || this.hashAt.get(block.height) === block.hash))
      return INCONCLUSIVE;
    if (!known) return { kind: 'absent', sender };

    const count = this.nonceCounts.get(known.from);
    if (count === undefined) return INCONCLUSIVE;
    const spender =
      count > known.nonce ? await findTransactionWithNonce(this.node, known, this.tip.head, this.call) : null;
    if (!spender) return { kind: 'absent', sender };
    if (spender.txHash === txHash) return INCONCLUSIVE;
    return { kind: 'displaced', by: spender.txHash, final: spender.height <= this.tip.confirmable };
  }

  /** One call for each key, in batches. A key whose call was refused or oddly answered is left out, to hold up no other. */
  private async ask<T>(
    method: string,
    keys: string[],
    parse: (answer: unknown, key: string) => T,
    ...moreParams: unknown[]
  ): Promise<Map<string, T>> {
    const answers = await this.node.rpc.callEach(
      keys.map((key) => ({ method, params: [key, ...moreParams] })),
      this.call,
    );
    const results = new Map<string, T>();
    for (const [index, key] of keys.entries()) {
      try {
        if (!(answers[index] instanceof RefusalError)) results.set(key, parse(answers[index], key));
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
      }
    }
    return results;
  }
}

function senderIn(answer: unknown, txHash: string): Sender | null {
  const { hash, from, nonce } = transactionSchema.safeParse(answer).data ?? {};
  return hash === txHash && from && typeof nonce === 'number' ? { from, nonce } : null;
}
