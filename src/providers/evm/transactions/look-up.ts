import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import { ProviderError, RefusalError, unless } from '../../provider-error';
import type { FinalHeights } from '../../range-reader';
import type { Tip } from '../../range-request';
import {
  INCONCLUSIVE,
  type LookUpResult,
  type Sender,
  type Sent,
  type TransactionQuery,
} from '../../transactions/transaction-reader';
import { type EvmNode, refOf } from '../node/evm-node';
import { parseReceipt } from '../node/receipts';
import { UnreadableError } from '../node/unreadable';
import { type Outline, quantity, type Receipt, toQuantity } from '../node/wire';
import { NonceSearch, type Trails } from './nonce-search';
import { parseTransaction, requestOf } from './request';

/** One batch of look-ups on one node, compared with a tip that was read before them. */
export class LookUp {
  private blockAt = new Map<number, Outline | null>();
  private nonceCounts = new Map<string, number | undefined>();
  private readonly search: NonceSearch;

  constructor(
    private readonly node: EvmNode,
    private readonly tip: Tip & Pick<FinalHeights, 'confirmable'>,
    trails: Trails,
    private readonly call: Call,
  ) {
    this.search = new NonceSearch(node, tip.head, trails, call);
  }

  async run(queries: TransactionQuery[]): Promise<LookUpResult[]> {
    const receipts = await this.ask(
      'eth_getTransactionReceipt',
      queries.map(({ txHash }) => txHash),
      parseReceipt,
    );
    const unknown = queries.filter(({ isKnown }) => !isKnown).map(({ txHash }) => txHash);
    const sents = await this.ask('eth_getTransactionByHash', unknown, sentIn);

    const heights = queries.flatMap(
      ({ txHash, block }) => receipts.get(txHash)?.blockNumber ?? block?.height ?? [],
    );
    const reached = [...new Set(heights)].filter((height) => height <= this.tip.head);
    // A height that is left out of the answer has no block.
    this.blockAt = new Map(reached.map((height) => [height, null]));
    for (const block of await this.node.outlines(reached, this.call)) this.blockAt.set(block.number, block);

    const unmined = queries.flatMap(({ txHash, sender }) =>
      sender && !receipts.get(txHash) && !sents.get(txHash) ? sender.from : [],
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
      const sent = sents.get(query.txHash) ?? null;
      if (receipt === undefined) results.push(INCONCLUSIVE);
      else results.push(receipt ? this.decideMined(receipt, sent) : await this.decideUnmined(query, sent));
    }
    return results;
  }

  private decideMined({ blockNumber: height, blockHash: hash }: Receipt, sent: Sent | null): LookUpResult {
    return this.blockAt.get(height)?.hash === hash ? this.minedIn({ height, hash }, sent) : INCONCLUSIVE;
  }

  private minedIn({ height, hash }: BlockRef, sent: Sent | null): LookUpResult {
    return {
      kind: 'mined',
      blockHeight: height,
      blockHash: hash,
      final: height <= this.tip.confirmable,
      sent,
    };
  }

  private async decideUnmined(query: TransactionQuery, sent: Sent | null): Promise<LookUpResult> {
    const { txHash, block, sender } = query;
    // A node may lag with its receipts, or have pruned its index. Only a block without the transaction takes it out of that height.
    const there = block ? this.blockAt.get(block.height) : null;
    if (there === undefined) return INCONCLUSIVE;
    if (there?.transactions.includes(txHash)) return this.minedIn(refOf(there), sent);
    // Prefer the sender that the node names to the query's, which may be mistyped.
    if (sent || !sender) return { kind: 'absent', sent };

    const count = this.nonceCounts.get(sender.from);
    if (count === undefined) return INCONCLUSIVE;
    if (count <= sender.nonce) return { kind: 'absent', sent, searchedTo: this.tip.confirmable };
    // A refusal must not delay the other watches of the batch.
    return (await unless([RefusalError], this.decideUsed(query, sender))) ?? INCONCLUSIVE;
  }

  private async decideUsed(
    { txHash, sinceHeight = null }: TransactionQuery,
    sender: Sender,
  ): Promise<LookUpResult> {
    const { confirmable } = this.tip;
    const use = await unless([UnreadableError], this.search.find(txHash, sender, sinceHeight));
    if (!use || use.kind === 'untraceable') return { kind: 'absent', sent: null };
    if (use.kind === 'searching') {
      // The batch's other searches have left this one too few blocks to get anywhere.
      if (use.clearTo < (sinceHeight ?? 0)) return INCONCLUSIVE;
      return { kind: 'absent', sent: null, isWaiting: true, searchedTo: Math.min(use.clearTo, confirmable) };
    }
    if (use.txHash === txHash) return this.minedIn(use.block, null);
    return { kind: 'displaced', by: use.txHash, block: use.block, final: use.block.height <= confirmable };
  }

  /** One call for each key, in batches. A key whose call was refused or oddly answered is left out, so that it delays no other. */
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

function sentIn(answer: unknown, txHash: string): Sent | null {
  const transaction = parseTransaction(answer, txHash);
  if (!transaction?.from || typeof transaction.nonce !== 'number') return null;
  return { from: transaction.from, nonce: transaction.nonce, request: requestOf(transaction) };
}
