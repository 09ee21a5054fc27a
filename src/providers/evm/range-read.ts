import type { LRUCache } from 'lru-cache';
import type { Asset, Payment } from '../../domain';
import type { Call, RangePage, RangeRequest } from '../adapter';
import { RefusalError, suggestsSmallerRequest } from '../provider-error';
import { assertTraced, coinPayments, paymentsFromReceipt } from './coin-payments';
import type { EvmEndpoint } from './evm-endpoint';
import { assertLinked, conflictingBlock, type EvmNode, heightsBetween, refOf } from './evm-node';
import type { EvmChain } from './evm-settings';
import type { HeadTracker } from './head-tracker';
import type { Log } from './log';
import { numberedEntries } from './numbering';
import { type RangeAnswer, TokenLogs } from './token-logs';
import { tokenPayments } from './token-payments';
import { touchingWatched } from './touching-watched';
import type { BlockPayments } from './traces';
import type { Block, Header } from './wire';

/** The coin costs a whole block and a trace for each height. */
const NATIVE_PAGE_BLOCKS = 32;

/** The newest blocks of a range, read one by one by their hashes. */
export interface Tail {
  headers: Header[];
  logs: Log[];
}

/** What the reads of one chain share. */
export interface ReadContext {
  chain: EvmChain;
  heads: HeadTracker;
  /** Spares an account pass from reading the same newest blocks once for each address. */
  tails: LRUCache<string, Tail>;
}

/** One read of one page from one endpoint. */
export class RangeRead {
  readonly tokenLogs: TokenLogs;
  private readonly node: EvmNode;
  private readonly coin: Asset | undefined;
  /** Headers known to be on the chain that the page ends on. */
  private readonly headers = new Map<number, Header>();

  constructor(
    private readonly context: ReadContext,
    private readonly endpoint: EvmEndpoint,
    private readonly request: RangeRequest,
    private readonly call: Call,
  ) {
    this.node = endpoint.node;
    this.coin = request.assets.find((asset) => asset.native);
    const contracts = request.assets.flatMap((asset) => asset.contract ?? []);
    this.tokenLogs = new TokenLogs(this.node, contracts, context.chain.maxLogs, call);
  }

  /** Up to this block an empty list of logs is believed. Above it, the node may simply not have the block yet. */
  get settledHeight(): number {
    const { lastRead, to, anchor } = this.request;
    return lastRead ? this.context.heads.settledHeight(Math.max(to, anchor?.height ?? 0)) : to;
  }

  async page(): Promise<RangePage> {
    const { from, address } = this.request;
    const range = address === undefined ? this.endpoint.chainRange : this.endpoint.addressRange;
    // Keep settled and newer blocks on separate pages: some load balancers answer [] for all of a range that ends too high.
    const settled = this.settledHeight;
    const last = Math.min(
      this.request.to,
      from <= settled ? settled : Infinity,
      this.coin ? from + NATIVE_PAGE_BLOCKS - 1 : Infinity,
    );
    for (;;) {
      const end = await this.node.header(Math.min(last, from + range.size - 1), this.call);
      const blocks = end.number - from + 1;
      let answer;
      try {
        answer = await this.logsUpTo(end);
      } catch (error) {
        if (blocks > 1 && (error instanceof RefusalError || suggestsSmallerRequest(error)))
          range.refused(blocks);
        if (!(error instanceof RefusalError)) throw error;
        if (blocks === 1)
          throw new RefusalError(`The logs of block ${from} cannot be read. ${error.message}`);
        continue;
      }
      range.answered(blocks, answer.logs.length);
      if (from <= settled) return this.finish(end, answer.logs);
      return this.finish(
        end,
        await this.withProvenTail(answer, end),
        answer.lastBlocks.filter((height) => height >= from),
      );
    }
  }

  /**
   * Decodes the logs of the blocks up to `end`, whose header was read before them, and checks them against the chain.
   * `provingHeights` hold the logs that show how far the node had come. They are checked too, since a log from a dead
   * fork would show nothing.
   */
  async finish(end: Header, logs: Log[], provingHeights: number[] = []): Promise<RangePage> {
    const tokens = tokenPayments(logs, this.request.assets);
    const coins = this.coin ? await this.readCoins(this.coin, end) : [];

    const finalized = (await this.context.heads.finalizedHeight(this.node, this.call)) ?? -1;
    const needsHeader = (payment: Payment): boolean =>
      payment.blockHeight > finalized || payment.blockTimeMs === null;
    const unchecked = tokens.filter(
      (payment) => needsHeader(payment) && !this.headers.has(payment.blockHeight),
    );
    const heights = new Set(
      (await touchingWatched(unchecked, this.request.watchedAmong)).map((each) => each.blockHeight),
    );
    for (const height of provingHeights) if (!this.headers.has(height)) heights.add(height);
    heights.delete(end.number);

    const headers = await this.node.anchoredHeaders([...heights, end.number], this.request.anchor, this.call);
    for (const header of headers) this.headers.set(header.number, header);
    if (this.headers.get(end.number)?.hash !== end.hash) throw conflictingBlock(end.number);
    this.assertOneFork(logs);

    for (const payment of tokens) {
      const header = this.headers.get(payment.blockHeight);
      if (header) payment.blockTimeMs = header.timestamp * 1000;
      else if (needsHeader(payment)) payment.blockTimeMs = null;
    }
    const entries = [...numberedEntries(tokens), ...numberedEntries(coins)];
    if (coins.length > 0) entries.sort((a, b) => a.blockHeight - b.blockHeight);
    return {
      from: this.request.from,
      to: end.number,
      toHash: end.hash,
      blocks: [...this.headers.values()].map(refOf),
      entries,
    };
  }

  private async logsUpTo(end: Header): Promise<RangeAnswer> {
    // An empty list of contracts would match every log.
    if (this.tokenLogs.contracts.length === 0) return { logs: [], lastBlocks: [end.number] };
    return this.tokenLogs.inRange(this.request.from, end.number, this.request.address);
  }

  /** The node had the blocks up to its last log. Those after it are read again by hash, which a node that lacks them refuses. */
  private async withProvenTail({ logs, lastBlocks }: RangeAnswer, end: Header): Promise<Log[]> {
    const provenTo = Math.min(...lastBlocks);
    if (provenTo >= end.number) return logs;
    const key = [end.hash, provenTo, ...this.tokenLogs.contracts].join();
    let tail = this.context.tails.get(key);
    if (!tail) {
      const headers = [
        ...(await this.node.headers(heightsBetween(provenTo + 1, end.number - 1), this.call)),
        end,
      ];
      assertLinked(headers, end);
      tail = { headers, logs: await this.tokenLogs.inBlocks(headers) };
      if (this.request.address !== undefined) this.context.tails.set(key, tail);
    }
    for (const header of tail.headers) this.headers.set(header.number, header);
    return [...logs.filter((log) => log.blockNumber <= provenTo), ...tail.logs];
  }

  private async readCoins(coin: Asset, end: Header): Promise<Payment[]> {
    const blocks = await this.node.blocks(heightsBetween(this.request.from, end.number), this.call);
    assertLinked(blocks, end);
    for (const block of blocks) this.headers.set(block.number, block);
    const { traces } = this.context.chain;
    const payments = traces
      ? await this.endpoint.tracer.trace(blocks, this.call)
      : await this.ownValues(blocks);
    return blocks.flatMap((block) => {
      if (traces) assertTraced(block, payments);
      return coinPayments(block, payments, coin);
    });
  }

  /** Without traces: the value of each transaction that may concern us, if its receipt says that it succeeded. */
  private async ownValues(blocks: Block[]): Promise<BlockPayments> {
    const paying = blocks.flatMap((block) =>
      block.transactions.filter(({ value }) => value).map((each) => ({ ...each, block })),
    );
    // Only its receipt names the contract that a transaction creates.
    const wanted = [
      ...paying.filter(({ to }) => !to),
      ...(await touchingWatched(
        paying.filter(({ to }) => to),
        this.request.watchedAmong,
      )),
    ];
    const receipts = await this.node.receipts(
      wanted.map(({ hash }) => hash),
      this.call,
    );
    return new Map(
      wanted.map((transaction, index) => {
        const receipt = receipts[index];
        if (receipt?.blockHash !== transaction.block.hash) throw conflictingBlock(transaction.block.number);
        return [transaction.hash, paymentsFromReceipt(transaction, receipt)];
      }),
    );
  }

  private assertOneFork(logs: Log[]): void {
    const hashes = new Map([...this.headers.values()].map(({ number, hash }) => [number, hash]));
    for (const { blockNumber, blockHash } of logs) {
      if ((hashes.get(blockNumber) ?? blockHash) !== blockHash) throw conflictingBlock(blockNumber);
      hashes.set(blockNumber, blockHash);
    }
  }
}
