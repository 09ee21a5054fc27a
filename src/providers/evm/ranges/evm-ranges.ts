import { LRUCache } from 'lru-cache';
import type { Asset, BlockRef, CanonicalBlock } from '../../../domain';
import type { Call } from '../../call';
import { readBy } from '../../checking/checkers';
import type { FinalHeights, ForkReader, RangeReader } from '../../range-reader';
import type { RangePage, RangeRequest, Tip } from '../../range-request';
import { readTip } from '../../reading/pooled-reads';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { EvmEndpoint } from '../evm-endpoint';
import type { EvmChain } from '../evm-settings';
import type { HeadTracker } from '../node/head-tracker';
import { SharedLogs } from '../tokens/shared-logs';
import { TokenShapes } from '../tokens/token-shapes';
import { GapReader } from './gap-reader';
import { blocksInPage, RangeRead, type ReadContext } from './range-read';

export class EvmRanges implements RangeReader, ForkReader {
  protected readonly context: ReadContext;

  constructor(
    private readonly pool: EndpointPool<EvmEndpoint>,
    chain: EvmChain,
    heads: HeadTracker,
  ) {
    this.context = {
      chain,
      heads,
      shapes: new TokenShapes(chain),
      sharedLogs: new SharedLogs(),
      tails: new LRUCache({ max: 4 }),
    };
  }

  async tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    const tip = await readTip(this.pool, scannedHeight, call, async ({ latest }, own) => {
      const { number, hash } = await latest.read(scannedHeight, own);
      return { head: number, headHash: hash };
    });
    this.context.heads.sawHead(tip.head);
    return tip;
  }

  finalHeights(tip: Tip, call: Call): Promise<FinalHeights> {
    return this.pool.use(call, ({ node }) => this.context.heads.finalHeights(node, tip, call));
  }

  read(request: RangeRequest, call: Call): Promise<RangePage> {
    const readFrom = async (endpoint: EvmEndpoint, part: RangeRequest, own: Call): Promise<RangePage> => {
      await endpoint.checkAssets(part.assets, own);
      return readBy(endpoint.number, await this.readFrom(endpoint, part, own));
    };
    return new GapReader(this.pool, this.context.heads, readFrom, call).read(request);
  }

  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<CanonicalBlock[]> {
    return this.pool.use(call, async (endpoint) => {
      // Transfers are reverted on this answer, so make sure that the URL still leads to the right network.
      await endpoint.checkNetwork(call);
      await endpoint.node.anchoredHeaders([], anchor, call);
      const headers = await endpoint.node.anchoredHeaders(heights, anchor, call);
      const hashes = new Map(headers.map(({ number, hash }) => [number, hash]));
      return heights.map((height) => ({ height, hash: hashes.get(height) ?? null }));
    });
  }

  assertReplaced({ height, hash }: BlockRef, call: Call): Promise<void> {
    return this.pool.checkReorg(
      call,
      async ({ node }, own) => (await node.headers([height], own))[0]?.hash === hash,
    );
  }

  pageSize(assets: Asset[]): number {
    return blocksInPage(this.pool.preferred.chainRange, assets);
  }

  /** The coin is found in full blocks and their traces. */
  readsWholeBlocks(assets: Asset[]): boolean {
    return assets.some((asset) => asset.native);
  }

  protected readFrom(endpoint: EvmEndpoint, request: RangeRequest, call: Call): Promise<RangePage> {
    return this.begin(endpoint, request, call).page();
  }

  protected begin(endpoint: EvmEndpoint, request: RangeRequest, call: Call): RangeRead {
    return new RangeRead(this.context, endpoint, request, call);
  }
}
