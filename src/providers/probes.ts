import type { Call } from './call';
import type { EndpointPool, ProbeResult } from './transport/pool/endpoint-pool';
import type { Head } from './transport/pool/head-check';
import type { Node } from './transport/pool/member';

export interface Probes {
  /** Asks every endpoint for its head. */
  probe: (call: Call) => Promise<ProbeResult[]>;
  /** Whether an endpoint has failed, or has worked again, since the last probe said otherwise. */
  isProbeOutdated: () => boolean;
  /** When the newest block was made, or null if the node does not tell. */
  headTimeMs: (call: Call) => Promise<number | null>;
}

/** A client for one endpoint of a followed chain. */
export interface FollowedNode extends Node {
  head(call: Call): Promise<Head>;
  /** Checks the network, and gives the height of the head. */
  ping(call: Call): Promise<number>;
}

/** `onHead` is told the highest head that each probe finds. */
export function probesOf<N extends FollowedNode>(
  pool: EndpointPool<N>,
  onHead?: (height: number) => void,
): Probes {
  return {
    probe: async (call) => {
      const results = await pool.probe(call, (node) => node.ping(call));
      const heights = results.filter((result) => typeof result === 'number');
      if (heights.length > 0) onHead?.(Math.max(...heights));
      return results;
    },
    isProbeOutdated: () => pool.isProbeOutdated,
    headTimeMs: async (call) => (await pool.use(call, (node, own) => node.head(own))).timeMs,
  };
}
