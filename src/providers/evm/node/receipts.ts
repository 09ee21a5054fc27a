import { z } from 'zod';
import { type Placement, placementKey } from '../../../domain';
import type { Call } from '../../call';
import { InconsistentError, parseAnswer, RefusalError } from '../../provider-error';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EvmNode } from './evm-node';
import { releaseLogs } from './release-logs';
import {
  asRefusal,
  conflictingBlock,
  isTooLarge,
  malformedReceipt,
  missingReceipts,
  throwIfOutage,
} from './unreadable';
import { type Outline, type Receipt, receiptSchema } from './wire';

const REFUSAL_KEPT_MS = 5 * 60_000;
const receiptsSchema = z.array(receiptSchema.nullable());

export class Receipts {
  private refusedBlocksAt = -Infinity;

  constructor(private readonly node: EvmNode) {}

  /** False for a while after the node has refused every block's receipts. */
  get servesBlocks(): boolean {
    return Date.now() - this.refusedBlocksAt > REFUSAL_KEPT_MS;
  }

  /** The receipts of these transactions by `placementKey`, at one call for each block. Any that the node does not give is left out. */
  async amongBlocks(wanted: Placement[], call: Call): Promise<Map<string, Receipt>> {
    const blockHashes = [...new Set(wanted.flatMap(({ blockHash }) => blockHash ?? []))];
    const answers = await this.node.rpc
      .callEach(
        blockHashes.map((hash) => blockReceiptsRequest({ hash })),
        call,
      )
      .catch(asRefusal);
    const lists = answers instanceof RefusalError ? [] : answers.filter((answer) => Array.isArray(answer));
    if (wanted.length > 0 && lists.length === 0) this.refusedBlocksAt = Date.now();

    const txHashes = new Set<unknown>(wanted.map(({ txHash }) => txHash));
    const receipts = (lists.flat() as ({ transactionHash?: unknown } | null)[])
      .filter((answer) => txHashes.has(answer?.transactionHash))
      .flatMap((answer) => receiptSchema.safeParse(answer).data ?? []);
    lists.forEach(releaseLogs);
    return new Map(receipts.map((receipt) => [keyOf(receipt), receipt]));
  }

  /** Null where the node gives none: the transaction is not mined, or too old for the node's index. */
  async ofTransactions(txHashes: string[], call: Call): Promise<(Receipt | null)[]> {
    const answers = await this.askEach(txHashes, call);
    return answers.map((answer, index) => parseReceipt(answer, txHashes[index]));
  }

  /** Each transaction with its receipt. A receipt that is older than the node's index of transactions comes from its block. */
  async inTheirBlocks<Item extends Placement>(wanted: Item[], call: Call): Promise<[Item, Receipt][]> {
    const indexed = await this.ofTransactions(
      wanted.map(({ txHash }) => txHash),
      call,
    );
    const found = new Map(
      indexed.flatMap((receipt) => (receipt ? [[keyOf(receipt), receipt] as const] : [])),
    );
    const pairs: [Item, Receipt][] = [];
    for (const item of wanted) {
      const { txHash, blockHeight: number, blockHash } = item;
      if (!found.has(placementKey(item))) {
        const block = { number, hash: String(blockHash), transactions: [txHash] };
        for (const receipt of await this.ofBlock(block, call)) found.set(keyOf(receipt), receipt);
      }
      const receipt = found.get(placementKey(item));
      if (!receipt) throw conflictingBlock(number);
      pairs.push([item, receipt]);
    }
    return pairs;
  }

  /** A receipt for each of the block's transactions, in one call if the node can. `detail` goes into the error. */
  async ofBlock(
    block: Pick<Outline, 'number' | 'hash' | 'transactions'>,
    call: Call,
    detail?: string,
  ): Promise<Receipt[]> {
    const answer = await this.node.ask(blockReceiptsRequest(block), call);
    const isRefused = answer instanceof RefusalError || answer === null;
    const list = isRefused ? [] : parseAnswer(z.array(z.unknown()), answer, 'receipts');
    const inBlock = (receipt: Receipt | null): receipt is Receipt => receipt?.blockHash === block.hash;
    const receipts = parseInBlock(list, block.number).filter(inBlock);

    const answered = new Set(receipts.map(({ transactionHash }) => transactionHash));
    const missing = block.transactions.filter((txHash) => !answered.has(txHash));
    // One receipt is asked for first, since a node that has pruned the block would refuse them all.
    for (const some of [missing.slice(0, 1), missing.slice(1)]) {
      const others = parseInBlock(await this.askEach(some, call), block.number);
      for (const [index, receipt] of others.entries()) assertIsOf(receipt, some[index]);
      if (!others.every(inBlock)) {
        throwIfOutage(answer);
        throw missingReceipts(block.number, detail);
      }
      receipts.push(...others);
    }
    return receipts;
  }

  /** Whether the node has receipts of this block, which has a transaction. */
  async areKept(block: Outline, call: Call): Promise<boolean> {
    const [first] = await this.ofTransactions(block.transactions.slice(0, 1), call);
    if (first) return true;
    // Nodes keep receipts for longer than their index of transactions.
    const answer = await this.node.ask(blockReceiptsRequest(block), call);
    throwIfOutage(answer);
    return isTooLarge(answer) || (Array.isArray(answer) && answer.some(Boolean));
  }

  private async askEach(txHashes: string[], call: Call): Promise<unknown[]> {
    const answers = await this.node.rpc.callEach(txHashes.map(receiptRequest), call);
    answers.forEach(throwIfOutage);
    return answers.map((answer) => (answer instanceof RefusalError ? null : answer));
  }
}

/** One malformed receipt makes its block unreadable at this node, and must not stop the chain. */
function parseInBlock(answers: unknown[], height: number): (Receipt | null)[] {
  const receipts = receiptsSchema.safeParse(answers.map((answer) => (isMined(answer) ? answer : null))).data;
  if (!receipts) throw malformedReceipt(height);
  return receipts;
}

function keyOf({ transactionHash, blockNumber, blockHash }: Receipt): string {
  return placementKey({ txHash: transactionHash, blockHeight: blockNumber, blockHash });
}

export function receiptRequest(txHash: string): RpcRequest {
  return { method: 'eth_getTransactionReceipt', params: [txHash] };
}

export function blockReceiptsRequest({ hash }: Pick<Outline, 'hash'>): RpcRequest {
  return { method: 'eth_getBlockReceipts', params: [hash] };
}

export function parseReceipt(answer: unknown, txHash: string | undefined): Receipt | null {
  const receipt = isMined(answer) ? parseAnswer(receiptSchema, answer, 'receipt') : null;
  assertIsOf(receipt, txHash);
  return receipt;
}

/** Some nodes answer for a pending transaction with a receipt that has no block. */
function isMined(answer: unknown): boolean {
  return answer !== null && (answer as { blockHash?: unknown }).blockHash !== null;
}

function assertIsOf(receipt: Receipt | null, txHash: string | undefined): void {
  if (receipt && receipt.transactionHash !== txHash)
    throw new InconsistentError("Provider sent another transaction's receipt.");
}
