import { z } from 'zod';
import type { Call } from '../../adapter';
import { InconsistentError, parseAnswer, RefusalError } from '../../provider-error';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EvmNode } from './evm-node';
import { isTooLarge, missingReceipts, throwIfOutage } from './unreadable';
import { type Outline, type Receipt, receiptSchema } from './wire';

const receiptsSchema = z.array(receiptSchema.nullable());

/** Reads of receipts from one endpoint. */
export class Receipts {
  constructor(private readonly node: EvmNode) {}

  /** Null where the node gives none: the transaction is not mined, or too old for the node's index. */
  async ofTransactions(txHashes: string[], call: Call): Promise<(Receipt | null)[]> {
    const answers = await this.node.rpc.callEach(txHashes.map(receiptRequest), call);
    return answers.map((answer, index) => {
      throwIfOutage(answer);
      return answer instanceof RefusalError ? null : parseReceipt(answer, txHashes[index]);
    });
  }

  /** A receipt for each of the block's transactions, in one call if the node can. `detail` goes into the error. */
  async ofBlock(block: Outline, call: Call, detail?: string): Promise<Receipt[]> {
    const answer = await this.node.ask(blockReceiptsRequest(block), call);
    const isRefused = answer instanceof RefusalError || answer === null;
    const given = isRefused ? [] : parseAnswer(receiptsSchema, answer, 'receipts');
    const inBlock = (receipt: Receipt | null): receipt is Receipt => receipt?.blockHash === block.hash;
    const receipts = given.filter(inBlock);

    const answered = new Set(receipts.map(({ transactionHash }) => transactionHash));
    const missing = block.transactions.filter((txHash) => !answered.has(txHash));
    // One alone first, since a node that has pruned the block would refuse them all.
    for (const some of [missing.slice(0, 1), missing.slice(1)]) {
      const others = await this.ofTransactions(some, call);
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
}

function receiptRequest(txHash: string): RpcRequest {
  return { method: 'eth_getTransactionReceipt', params: [txHash] };
}

function blockReceiptsRequest({ hash }: Outline): RpcRequest {
  return { method: 'eth_getBlockReceipts', params: [hash] };
}

export function parseReceipt(answer: unknown, txHash: string | undefined): Receipt | null {
  // Some nodes answer for a pending transaction with a receipt that has no block.
  if (answer === null || (answer as { blockHash?: unknown }).blockHash === null) return null;
  const receipt = parseAnswer(receiptSchema, answer, 'receipt');
  if (receipt.transactionHash !== txHash)
    throw new InconsistentError("Provider sent another transaction's receipt.");
  return receipt;
}
