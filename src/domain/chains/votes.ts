import type { ChainConfig } from './chain-config';

/** A chain's `quorum`, and how many endpoints it has. */
export interface Electorate {
  quorum: number;
  endpoints: number;
}

export function electorateOf({ quorum, rpc }: ChainConfig): Electorate {
  return { quorum, endpoints: rpc.length };
}

/**
 * How many endpoints must agree. What has been disputed takes two wherever there are two, so that one side's outage
 * does not hand the dispute to the other.
 */
export function votesNeeded({ quorum, endpoints }: Electorate, wasDisputed: boolean): number {
  return Math.max(quorum, wasDisputed ? Math.min(2, endpoints) : 1);
}
