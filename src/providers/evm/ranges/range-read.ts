import type { LRUCache } from 'lru-cache';
import { type Asset, heightsBetween, isLastRead, type Payment } from '../../../domain';
import type { Call } from '../../call';
import { RefusalError, suggestsSmallerRequest } from '../../provider-error';
import type { RangePage, RangeRequest } from '../../range-request';
import { CoinRead, type Coins } from '../coin/coin-read';
import type { EvmEndpoint } from '../evm-endpoint';
import type { EvmChain } from '../evm-settings';
import { assertLinked, assertOneFork, type EvmNode, refOf } from '../node/evm-node';
import type { HeadTracker } from '../node/head-tracker';
import { isTransfer, type Log } from '../node/log';
import { conflictingBlock } from '../node/unreadable';
import type { Header } from '../node/wire';
import { inBlockOrder, numberedTokenEntries } from '../numbering';
import { PostingRead } from '../postings/posting-read';
import { WRAP_TOPICS } from '../postings/wraps';
import { LogFilter } from '../tokens/log-filter';
import type { SharedLogs, SharedPage } from '../tokens/shared-logs';
import { type RangeAnswer, TokenLogs } from '../tokens/token-logs';
import type { TokenShapes } from '../tokens/token-shapes';
import type { AdaptiveRange } from './adaptive-range';
import { touchingRegistered } from './touching-registered';

/** The coin costs a whole block and a trace for each height. */
const NATIVE_PAGE_BLOCKS = 32;

export function blocksInPage({ size }: AdaptiveRange, assets: Asset[]): number {
  return assets.some(({ native }) => native) ? Math.min(size, NATIVE_PAGE_BLOCKS) : size;
}

/** The newest blocks of a range, read one by one by their hashes. */
interface Tail {
  headers: Header[];
  logs: Log[];
}

/** What the reads of one chain share. */
export interface ReadContext {
  chain: EvmChain;
  heads: HeadTracker;
  shapes: TokenShapes;
  sharedLogs: SharedLogs;
  /** Spares an account pass from reading the same newest blocks once for each address. */
  tails: LRUCache<string, Tail>;
}

export class RangeRead {
  readonly tokenLogs: TokenLogs;
  readonly readsWraps: boolean;
  private readonly node: EvmNode;
  private readonly coin: Asset | undefined;
  private readonly logFilter: LogFilter | undefined;
  /** The contracts whose logs are read in full even for one address. */
  private readonly unfiltered: string[];
  /** Headers known to be on the chain that the page ends on. */
  private readonly headers = new Map<number, Header>();
  private coins: { endHash: string; reading: Promise<Coins> } | undefined;

  constructor(
    private readonly context: ReadContext,
    private readonly endpoint: EvmEndpoint,
    private readonly request: RangeRequest,
    private readonly call: Call,
  ) {
    this.node = endpoint.node;
    this.coin = request.assets.find((asset) => asset.native);
    const contracts = request.assets.flatMap((asset) => asset.contract ?? []);
    this.logFilter = request.mayBeRegistered && new LogFilter(request.mayBeRegistered);
    this.readsWraps = isLastRead(request.purpose) && request.assets.some(({ wrapped }) => wrapped);
    this.tokenLogs = new TokenLogs(
      endpoint,
      contracts,
      context.chain.maxLogs,
      call,
      this.readsWraps ? WRAP_TOPICS : [],
    );
    this.unfiltered = contracts.filter((each) => !context.shapes.isIndexed(each));
  }

  /** Up to this block an empty list of logs is believed. Above it, the node may simply not have the block yet. */
  get settledHeight(): number {
    const { purpose, to, anchor } = this.request;
    return isLastRead(purpose) ? this.context.heads.settledHeight(Math.max(to, anchor?.height ?? 0)) : to;
  }

  async page(): Promise<RangePage> {
    const range = this.request.address === undefined ? this.endpoint.chainRange : this.endpoint.addressRange;
    const page = await this.pageWithin(range);
    return { ...page, nextSize: blocksInPage(range, this.request.assets) };
  }

  private async pageWithin(range: AdaptiveRange): Promise<RangePage> {
    const { from, address } = this.request;
    // Keep settled and newer blocks on separate pages: some load balancers answer [] for all of a range that ends too high.
    // Its blocks are then read one by one. A dense page is short, and its logs nearly always spare that.
    const settled = this.settledHeight;
    const last = Math.min(
      this.request.to,
      from <= settled && !range.isDense ? settled : Infinity,
      this.coin ? from + NATIVE_PAGE_BLOCKS - 1 : Infinity,
    );
    const kept =
      address === undefined || this.request.purpose.kind === 'healing'
        ? undefined
        : this.context.sharedLogs.find(this.endpoint.number, from, this.unfiltered);
    let shared = kept && kept.end.number <= last ? kept : undefined;
    for (;;) {
      const wanted = shared?.end.number ?? Math.min(last, from + range.size - 1);
      const end = await this.endNear(wanted);
      if (!end) return { from, to: this.request.to, toHash: null, blocks: [], entries: [] };
      // An end above the wanted one is the page's only block.
      const first = end.number > wanted ? end.number : from;
      const blocks = end.number - first + 1;
      if (shared?.end.hash !== end.hash) shared = undefined;
      // The newest blocks are seldom too much for one request, so their coins need not wait for their logs.
      if (end.hash === this.request.tip?.headHash) this.coinsUpTo(end)?.catch(() => undefined);
      const askedAt = performance.now();
      let answer;
      try {
        answer = await this.logsBetween(first, end.number, shared);
      } catch (error) {
        shared = undefined;
        // No narrower range helps with a node that has pruned these blocks.
        if (error instanceof RefusalError) await this.proveKept(from, end.number, []);
        if (blocks > 1 && (error instanceof RefusalError || suggestsSmallerRequest(error)))
          range.refused(blocks, performance.now() - askedAt);
        if (blocks > 1 && error instanceof RefusalError) continue;
        throw error;
      }
      const { length } = answer.logs;
      range.answered(blocks, length + (this.logFilter?.dropped ?? 0), this.logFilter && length);
      await this.proveKept(from, end.number, answer.logs);
      if (end.number <= settled) {
        const page = await this.finish(end, answer.logs);
        // Only now have the logs passed every check.
        if (address !== undefined && !shared)
          this.context.sharedLogs.keep(this.endpoint.number, from, this.unfiltered, {
            end,
            logs: answer.logs,
          });
        return page;
      }
      return this.finish(
        end,
        await this.withProvenTail(answer, end),
        answer.lastBlocks.filter((height) => height >= from),
      );
    }
  }

  /**
   * Decodes the logs of the blocks up to `end`, whose header was read before them, and checks them against the chain.
   * `provingHeights` have the logs that show how far the node had come. They are checked too, since a log from a dead
   * fork would show nothing.
   */
  async finish(end: Header, logs: Log[], provingHeights: number[] = []): Promise<RangePage> {
    const { request, coin, context } = this;
    const transfers = this.readsWraps ? logs.filter(isTransfer) : logs;
    context.shapes.check(transfers);
    const tokens = await this.tokenLogs.payments(transfers, request.assets, request.mayBeRegistered);
    const coins = await this.coinsUpTo(end);
    for (const header of coins?.headers ?? []) this.headers.set(header.number, header);

    const wraps = this.readsWraps ? await new PostingRead(this.endpoint, request, this.call).wraps(logs) : [];

    const finalized =
      (isLastRead(request.purpose) ? await context.heads.finalizedHeight(this.node, this.call) : null) ?? -1;
    const needsHeader = (payment: Payment): boolean =>
      payment.blockHeight > finalized || payment.blockTimeMs === null;
    const unchecked = tokens.filter(
      (payment) => needsHeader(payment) && !this.headers.has(payment.blockHeight),
    );
    const heights = new Set(
      (await touchingRegistered(unchecked, this.request.registeredAmong)).map((each) => each.blockHeight),
    );
    for (const height of provingHeights) if (!this.headers.has(height)) heights.add(height);
    heights.delete(end.number);

    // A reorg during a first read is found by the next poll, so that needs no second look at its end.
    const isProved =
      !isLastRead(request.purpose) && heights.size === 0 && this.isTiedToAnchor(end, coins?.headers[0]);
    const headers = isProved
      ? [end]
      : await this.node.anchoredHeaders([...heights, end.number], request.anchor, this.call);
    for (const header of headers) this.headers.set(header.number, header);
    if (this.headers.get(end.number)?.hash !== end.hash) throw conflictingBlock(end.number);
    // The node has listed a log at a height that it has proved to have no block.
    for (const height of heights) if (!this.headers.has(height)) throw conflictingBlock(height);
    assertOneFork([...this.headers.values()], logs);
    if (isLastRead(request.purpose)) await context.shapes.warnOfOddLogs(transfers, request);
    else if (request.purpose.kind === 'head' && coin && coins?.traced.length)
      await request.purpose.decoded.keep([coin], coins.traced);

    for (const payment of tokens) {
      const header = this.headers.get(payment.blockHeight);
      if (header) payment.blockTimeMs = header.timestamp * 1000;
      else if (needsHeader(payment)) payment.blockTimeMs = null;
    }
    const logged = numberedTokenEntries(tokens, request.mayBeRegistered);
    return {
      from: this.request.from,
      to: end.number,
      toHash: end.hash,
      blocks: [...this.headers.values()].map(refOf),
      entries: inBlockOrder(
        this.endpoint.dialect.withoutFeeReserves?.(logged) ?? logged,
        coins?.entries ?? [],
      ),
      postings: [...wraps, ...(coins?.fees ?? [])],
      decoded: coins?.decoded,
    };
  }

  /** Throws unless the node keeps the logs of the blocks that come before the first of these. */
  async proveKept(from: number, to: number, logs: Log[]): Promise<void> {
    const { purpose, anchor } = this.request;
    if (!isLastRead(purpose) || this.tokenLogs.contracts.length === 0) return;
    const firstLog = logs.reduce((first, log) => Math.min(first, log.blockNumber), Infinity);
    if (firstLog === from) return;
    // Pruning follows the head, which may have moved far during a slow read.
    const reached = Math.max(this.request.to, anchor?.height ?? 0);
    const head = await this.context.heads.highestNow(this.node, reached, this.call);
    await this.endpoint.retention.prove({ from, to, firstLog }, head, this.call);
  }

  private coinsUpTo(end: Header): Promise<Coins> | undefined {
    if (this.coin && this.coins?.endHash !== end.hash) {
      const read = new CoinRead(this.endpoint, this.coin, this.request, this.call);
      this.coins = { endHash: end.hash, reading: read.upTo(end, this.context.chain.traces) };
    }
    return this.coins?.reading;
  }

  /** `lowest` is a block that parent hashes lead to from `end`. */
  private isTiedToAnchor(end: Header, lowest = end): boolean {
    const { anchor } = this.request;
    return anchor !== null && (lowest.parentHash === anchor.hash || this.endpoint.latest.ties(end, anchor));
  }

  /** A block to end the page on, if possible at this height. Null if the request has no block at all. */
  private async endNear(height: number): Promise<Header | null> {
    const tip = this.endpoint.latest.headerOf(this.request.tip);
    if (tip?.number === height) return tip;
    const below = await this.node.nearest(height, 'below', this.call);
    if (below.number >= this.request.from) return below;
    const above = await this.node.nearest(height, 'above', this.call);
    return above.number <= this.request.to ? above : null;
  }

  private logsBetween(from: number, to: number, shared: SharedPage | undefined): Promise<RangeAnswer> {
    const { address } = this.request;
    if (address === undefined) return this.tokenLogs.inRange(from, to, this.logFilter);
    return this.tokenLogs.ofAddress(from, to, address, this.unfiltered, shared?.logs);
  }

  /** The node had the blocks up to its last log. The later blocks are read again by hash, which a node that lacks them refuses. */
  private async withProvenTail({ logs, lastBlocks }: RangeAnswer, end: Header): Promise<Log[]> {
    const provenTo = Math.min(...lastBlocks);
    if (provenTo >= end.number) return logs;
    const key = [this.endpoint.number, end.hash, provenTo, ...this.tokenLogs.contracts].join();
    let tail = this.request.purpose.kind === 'healing' ? undefined : this.context.tails.get(key);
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
}
