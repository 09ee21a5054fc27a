import type { Asset, Entry, Placement } from '../domain';
import type { Call } from './call';
import { ProviderError } from './provider-error';
import type { EndpointPool } from './transport/pool/endpoint-pool';
import type { Node } from './transport/pool/member';

/** What one endpoint shows of one transaction. */
export type Inspection = UnminedInspection | MinedInspection;

export interface UnminedInspection {
  state: 'UNKNOWN' | 'PENDING';
  /** A sentence, if the endpoint could not look everywhere. */
  caveat?: string | null;
}

export interface MinedInspection extends Placement {
  state: 'MINED' | 'FAILED';
  /** The entries as a read of the block gives them, for the assets that were asked about. */
  entries: Entry[];
  /** What such a read leaves out: other assets, each made by `unlistedAsset`, amounts of zero, and what is `uncreditable`. */
  ignored: Entry[];
  /** A sentence, if the transaction may have moved more than this endpoint shows. */
  caveat: string | null;
}

/** `likelyHeights` are for a node that has no index of transactions. */
export type Inspector = (
  txHash: string,
  assets: Asset[],
  call: Call,
  likelyHeights?: number[],
) => Promise<Inspection>;

/** Asks the other endpoints too if the first has no such transaction, since it may lag or have pruned its index. */
export function inspectorOf<N extends Node>(
  pool: EndpointPool<N>,
  inspect: (node: N, ...question: Parameters<Inspector>) => Promise<Inspection>,
): Inspector {
  return async (txHash, assets, call, likelyHeights) => {
    const asked = new Set<number>();
    const ask = async (node: N, own: Call, endpoint: number): Promise<Inspection> => {
      asked.add(endpoint);
      const inspection = await inspect(node, txHash, assets, own, likelyHeights);
      if ('entries' in inspection) for (const entry of inspection.entries) entry.readBy = endpoint;
      return inspection;
    };
    let best = await pool.use(call, ask);
    for (const endpoint of pool.available().filter((each) => !asked.has(each))) {
      if ('entries' in best) break;
      const other = await pool.consult(endpoint, call, ask);
      if (!(other instanceof ProviderError) && other.state !== 'UNKNOWN') best = other;
    }
    return best;
  };
}
