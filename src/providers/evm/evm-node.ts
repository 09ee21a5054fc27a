import { z } from 'zod';
import type { BlockRef } from '../../domain';
import type { Call } from '../adapter';
import { ForkError, InconsistentError, parseAnswer, RefusalError } from '../provider-error';
import type { JsonRpc } from '../transport/json-rpc';
import {
  type Block,
  blockSchema,
  hash,
  type Header,
  headerSchema,
  type Receipt,
  receiptSchema,
  toQuantity,
} from './wire';

/** Typed reads of blocks and receipts from one endpoint. */
export class EvmNode {
  constructor(readonly rpc: JsonRpc) {}

  /** Null if the node does not know the tag. */
  async tagged(tag: 'latest' | 'safe' | 'finalized', call: Call): Promise<Header | null> {
    const answer = await this.rpc.call({ method: 'eth_getBlockByNumber', params: [tag, false] }, call);
    return parseAnswer(headerSchema.nullable(), answer, 'block');
  }

  async header(height: number, call: Call): Promise<Header> {
    const [header] = await this.headers([height], call);
    return header as Header;
  }

  headers(heights: number[], call: Call): Promise<Header[]> {
    return this.atHeights(heights, false, headerSchema, call);
  }

  blocks(heights: number[], call: Call): Promise<Block[]> {
    return this.atHeights(heights, true, blockSchema, call);
  }

  /** Reads headers, and makes sure that the node still holds `anchor` when it has answered them. */
  async anchoredHeaders(heights: number[], anchor: BlockRef | null, call: Call): Promise<Header[]> {
    if (!anchor) return this.headers(heights, call);
    const headers = await this.headers(
      [...heights.filter((height) => height !== anchor.height), anchor.height],
      call,
    );
    if (headers.at(-1)?.hash !== anchor.hash) throw new ForkError(anchor.height);
    return heights.includes(anchor.height) ? headers : headers.slice(0, -1);
  }

  /** Null stands for a transaction that the node does not know as mined. */
  async receipts(txHashes: string[], call: Call): Promise<(Receipt | null)[]> {
    const requests = txHashes.map((txHash) => ({ method: 'eth_getTransactionReceipt', params: [txHash] }));
    const answers = await this.rpc.callAll(requests, call);
    return answers.map((answer, index) => parseReceipt(answer, txHashes[index]));
  }

  async blockReceipts(height: number, call: Call): Promise<Receipt[]> {
    const params = [toQuantity(height), false];
    const answer = await this.rpc.call({ method: 'eth_getBlockByNumber', params }, call);
    const block = parseAnswer(z.object({ hash, transactions: z.array(hash) }).nullable(), answer, 'block');
    if (!block) throw missingBlock(height);

    const [all] = await this.rpc.callEach([{ method: 'eth_getBlockReceipts', params: [block.hash] }], call);
    const receipts =
      all instanceof RefusalError || all === null
        ? await this.receipts(block.transactions, call)
        : parseAnswer(z.array(receiptSchema), all, 'receipts');
    const inBlock = receipts.filter((receipt): receipt is Receipt => receipt?.blockHash === block.hash);
    if (inBlock.length < block.transactions.length)
      throw new InconsistentError(`Provider lacks receipts of block ${height}.`);
    return inBlock;
  }

  private async atHeights<T extends Header>(
    heights: number[],
    full: boolean,
    schema: z.ZodType<T>,
    call: Call,
  ): Promise<T[]> {
    const requests = heights.map((height) => ({
      method: 'eth_getBlockByNumber',
      params: [toQuantity(height), full],
    }));
    const answers = await this.rpc.callAll(requests, call);
    return heights.map((height, index) => {
      const block = answers[index] === null ? null : parseAnswer(schema, answers[index], 'block');
      if (block?.number !== height) throw missingBlock(height);
      return block;
    });
  }
}

export function parseReceipt(answer: unknown, txHash: string | undefined): Receipt | null {
  // Some nodes answer for a pending transaction with a receipt that has no block.
  if (answer === null || (answer as { blockHash?: unknown }).blockHash === null) return null;
  const receipt = parseAnswer(receiptSchema, answer, 'receipt');
  if (receipt.transactionHash !== txHash)
    throw new InconsistentError("Provider sent another transaction's receipt.");
  return receipt;
}

function missingBlock(height: number): InconsistentError {
  return new InconsistentError(`Provider lacks block ${height}.`);
}

export function conflictingBlock(height: number): InconsistentError {
  return new InconsistentError(`Provider gave two versions of block ${height}.`);
}

/** Throws unless the headers, in order of height, lead up to `end` by their parent hashes. */
export function assertLinked(headers: Header[], end: Header): void {
  let expected = end.hash;
  for (const header of headers.toReversed()) {
    if (header.hash !== expected) throw conflictingBlock(header.number);
    expected = header.parentHash;
  }
}

export function heightsBetween(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, offset) => from + offset);
}

export function refOf({ number, hash }: Header): BlockRef {
  return { height: number, hash };
}
