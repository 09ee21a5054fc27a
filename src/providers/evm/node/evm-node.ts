import type { z } from 'zod';
import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import { ForkError, InconsistentError, parseAnswer, RefusalError } from '../../provider-error';
import type { JsonRpc, RpcRequest } from '../../transport/json-rpc';
import type { Log } from './log';
import {
  asRefusal,
  conflictingBlock,
  isTooLarge,
  missingBlock,
  throwIfOutage,
  UnreadableError,
} from './unreadable';
import {
  type Block,
  blockSchema,
  type Header,
  headerSchema,
  type Outline,
  outlineSchema,
  quantity,
  toQuantity,
} from './wire';

/** The most heights in a row that may have no block. */
const LONGEST_HOLE = 64;

/** The blocks on both sides of heights that have none. */
interface Hole {
  below: Header;
  above: Header;
}

/** Typed reads of blocks from one endpoint. A list leaves out the heights that are proved to have no block. */
export class EvmNode {
  constructor(readonly rpc: JsonRpc) {}

  ask(request: RpcRequest, call: Call): Promise<unknown> {
    return this.rpc.call(request, call).catch(asRefusal);
  }

  async height(call: Call): Promise<number> {
    const answer = await this.rpc.call({ method: 'eth_blockNumber', params: [] }, call);
    return parseAnswer(quantity, answer, 'block number');
  }

  async latest(call: Call): Promise<Header> {
    return parseLatest(await this.rpc.call(blockRequest('latest'), call));
  }

  /** Also gives the hash at a lower height, if the node has it. One batch is answered by one node, from one fork. */
  async latestWithAncestor(height: number, call: Call): Promise<{ head: Header; ancestorHash?: string }> {
    const [head, ancestor] = await this.rpc.callEach(
      [blockRequest('latest'), blockRequest(toQuantity(height))],
      call,
    );
    if (head instanceof RefusalError) throw head;
    return { head: parseLatest(head), ancestorHash: headerSchema.safeParse(ancestor).data?.hash };
  }

  /** Null if the node does not know the tag. */
  async tagged(tag: 'safe' | 'finalized', call: Call): Promise<Header | null> {
    const answer = await this.rpc.call(blockRequest(tag), call);
    return parseAnswer(headerSchema.nullable(), answer, 'block');
  }

  /** The block at this height or, if it has none, the nearest on that side. */
  async nearest(height: number, side: keyof Hole, call: Call): Promise<Header> {
    const [header] = await this.lookUp([height], false, headerSchema, call);
    return header ?? (await this.proveHole(height, call))[side];
  }

  headers(heights: number[], call: Call): Promise<Header[]> {
    return this.atHeights(heights, false, headerSchema, call);
  }

  outlines(heights: number[], call: Call): Promise<Outline[]> {
    return this.atHeights(heights, false, outlineSchema, call);
  }

  blocks(heights: number[], call: Call): Promise<Block[]> {
    return this.atHeights(heights, true, blockSchema, call);
  }

  /** Reads headers, and makes sure that the node still has `anchor` when it has answered them. */
  async anchoredHeaders(heights: number[], anchor: BlockRef | null, call: Call): Promise<Header[]> {
    if (!anchor) return this.headers(heights, call);
    const headers = await this.headers(
      [...heights.filter((height) => height !== anchor.height), anchor.height],
      call,
    );
    if (headers.at(-1)?.hash !== anchor.hash) throw new ForkError(anchor.height);
    return heights.includes(anchor.height) ? headers : headers.slice(0, -1);
  }

  /** The first of these blocks that has a transaction. It is usually the very first, so the batches start small. */
  async firstWithTransactions(heights: number[], call: Call): Promise<Outline | undefined> {
    for (let start = 0, end = 1; start < heights.length; start = end, end *= 2) {
      const outlines = await this.outlines(heights.slice(start, end), call);
      const found = outlines.find(({ transactions }) => transactions.length > 0);
      if (found) return found;
    }
    return undefined;
  }

  private async atHeights<T extends Header>(
    heights: number[],
    full: boolean,
    schema: z.ZodType<T>,
    call: Call,
  ): Promise<T[]> {
    const blocks = await this.lookUp(heights, full, schema, call);
    let hole: Hole | undefined;
    for (const [index, height] of heights.entries()) {
      const isInHole = hole && hole.below.number < height && height < hole.above.number;
      if (!blocks[index] && !isInHole) hole = await this.proveHole(height, call);
    }
    return blocks.filter((block) => block !== null);
  }

  /** A height has no block if the next block's parent lies below it. Without that link, the node just lacks it. */
  private async proveHole(height: number, call: Call): Promise<Hole> {
    const head = await this.height(call);
    let above: Header | null | undefined;
    for (let next = height + 1; !above && next <= Math.min(head, height + LONGEST_HOLE); next++)
      [above] = await this.lookUp([next], false, headerSchema, call);
    if (!above) throw missingBlock(height);

    const params = [above.parentHash, false];
    const parent = await this.ask({ method: 'eth_getBlockByHash', params }, call);
    throwIfOutage(parent);
    const below = headerSchema.safeParse(parent).data;
    if (below?.hash !== above.parentHash || below.number >= height) throw missingBlock(height);
    return { below, above };
  }

  /** Null where the node gives no block. */
  private async lookUp<T extends Header>(
    heights: number[],
    full: boolean,
    schema: z.ZodType<T>,
    call: Call,
  ): Promise<(T | null)[]> {
    const requests = heights.map((height) => blockRequest(toQuantity(height), full));
    const answers = await this.rpc.callEach(requests, call);
    return heights.map((height, index) => parseBlock(answers[index], height, schema));
  }
}

export function blockRequest(heightOrTag: string, full = false): RpcRequest {
  return { method: 'eth_getBlockByNumber', params: [heightOrTag, full] };
}

function parseLatest(answer: unknown): Header {
  if (answer === null) throw new InconsistentError('Provider has no latest block.');
  return parseAnswer(headerSchema, answer, 'block');
}

function parseBlock<T extends Header>(answer: unknown, height: number, schema: z.ZodType<T>): T | null {
  const unreadable = (cause: string): UnreadableError =>
    new UnreadableError(height, `Block ${height} cannot be read: ${cause}.`, { lacks: null, hasBlock: true });
  if (answer === null) return null;
  if (isTooLarge(answer)) throw unreadable('it is too large for this node to send');
  if (answer instanceof RefusalError) {
    if (answer.says(/null round/i)) return null;
    throw answer.says(/prun|histor|archive|not found|unknown block/i) ? missingBlock(height) : answer;
  }
  const block = schema.safeParse(answer).data;
  const { number } = block ?? parseAnswer(headerSchema, answer, 'block');
  if (number !== height) throw new InconsistentError(`Provider sent another block for height ${height}.`);
  if (!block) throw unreadable('this node gives its transactions in an unknown form');
  return block;
}

/** Throws unless the headers, in order of height, lead up to `end` by their parent hashes. */
export function assertLinked(headers: Header[], end: Header): void {
  let expected = end.hash;
  for (const header of headers.toReversed()) {
    if (header.hash !== expected) throw conflictingBlock(header.number);
    expected = header.parentHash;
  }
}

/** Throws if the headers and the logs name two hashes for one height. */
export function assertOneFork(headers: Header[], logs: Log[]): void {
  const hashes = new Map(headers.map(({ number, hash }) => [number, hash]));
  for (const { blockNumber, blockHash } of logs) {
    if ((hashes.get(blockNumber) ?? blockHash) !== blockHash) throw conflictingBlock(blockNumber);
    hashes.set(blockNumber, blockHash);
  }
}

export function refOf({ number, hash }: Header): BlockRef {
  return { height: number, hash };
}
