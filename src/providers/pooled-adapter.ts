import type { FollowedAdapter } from './adapter';
import type { Call } from './call';
import type { Checker } from './checking/checkers';
import { type Inspection, type Inspector, inspectorOf } from './inspection';
import type { EndpointPool } from './transport/pool/endpoint-pool';
import type { Head } from './transport/pool/head-check';
import type { Node } from './transport/pool/member';

/** A client for one endpoint of a followed chain. */
export interface FollowedNode extends Node {
  head(call: Call): Promise<Head>;
  /** Checks the network, and gives the height of the head. */
  ping(call: Call): Promise<number>;
  /** Where the protocol has batches. See `JsonRpc.tryBatch`. */
  tryBatch?(calls: number, call: Call): Promise<number>;
}

/** What every followed family builds alike on its endpoints. `onHead` is told the highest head that each probe finds. */
export function pooledAdapter<N extends FollowedNode>(
  pool: EndpointPool<N>,
  checkerOf: (node: N, endpoint: number) => Checker,
  inspect: (node: N, ...question: Parameters<Inspector>) => Promise<Inspection>,
  onHead?: (height: number) => void,
): Omit<FollowedAdapter, 'ranges' | 'forks' | 'transactions' | 'balances'> {
  return {
    source: 'blocks',
    probe: async (call) => {
      const results = await pool.probe(call, (node) => node.ping(call));
      const heights = results.filter((result) => typeof result === 'number');
      if (heights.length > 0) onHead?.(Math.max(...heights));
      return results;
    },
    isProbeOutdated: () => pool.isProbeOutdated,
    lastCalls: () => pool.lastCalls(),
    head: (call) => pool.use(call, (node, own) => node.head(own)),
    tryBatch: (calls, call) => pool.use(call, async (node, own) => node.tryBatch?.(calls, own)),
    checkers: {
      available: () => pool.available(),
      ask: (endpoint, isLastResort, call, work) =>
        pool[isLastResort ? 'insist' : 'consult'](endpoint, call, (node, own) =>
          work(checkerOf(node, endpoint), own),
        ),
      demote: (endpoint) => pool.demote(endpoint),
    },
    inspect: inspectorOf(pool, inspect),
  };
}
