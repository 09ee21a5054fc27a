import { LRUCache } from 'lru-cache';
import type { ChainConfig } from '../../platform/config';
import type { BlockRef, Call, RangePage, RangeReader, RangeRequest, Tip } from '../provider';
import { BehindError } from '../provider-error';
import type { EndpointPool } from '../transport/endpoint-pool';
import type { ChainView } from './chain-view';
import type { EvmEndpoint } from './evm-endpoint';
import { refOf } from './evm-node';
import { RangeRead, type ReadContext } from './range-read';

export class EvmRanges implements RangeReader {
  private readonly context: ReadContext;

  constructor(
    private readonly pool: EndpointPool<EvmEndpoint>,
    chain: ChainConfig,
    view: ChainView,
  ) {
    this.context = { chain, view, tails: new LRUCache({ max: 4 }) };
  }

  tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    return this.pool.use(call, async ({ node }) => {
      const tip = await this.context.view.tip(node, call);
      // Whether it lags or is stuck on a dead fork, it has no say until it has come as far as we have.
      if (tip.head < (scannedHeight ?? 0)) {
        throw new BehindError(tip.head, scannedHeight ?? 0);
      }
      return tip;
    });
  }

  read(request: RangeRequest, call: Call): Promise<RangePage> {
    return this.pool.use(call, async (endpoint) => {
      await endpoint.checkAssets(request.assets, call);
      return this.readFrom(endpoint, request, call);
    });
  }

  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<BlockRef[]> {
    return this.pool.use(call, async (endpoint) => {
      // Transfers are reverted on this answer, and the URL may have changed hands since the last probe.
      await endpoint.checkNetwork(call);
      await endpoint.node.anchoredHeaders([], anchor, call);
      return (await endpoint.node.anchoredHeaders(heights, anchor, call)).map(refOf);
    });
  }

  protected readFrom(endpoint: EvmEndpoint, request: RangeRequest, call: Call): Promise<RangePage> {
    return this.begin(endpoint, request, call).page();
  }

  protected begin(endpoint: EvmEndpoint, request: RangeRequest, call: Call): RangeRead {
    return new RangeRead(this.context, endpoint, request, call);
  }
}
