import type { ChainConfig } from './chain-config';

/** A chain's `quorum`, and how many endpoints it has. */
export interface QuorumRule {
  quorum: number;
  endpoints: number;
}

export function quorumRuleOf({ quorum, rpc }: ChainConfig): QuorumRule {
  return { quorum, endpoints: rpc.length };
}

/**
 * How many endpoints must agree. After a dispute at least two must, if the chain has two. Otherwise one
 * endpoint's outage would let the other win the dispute.
 */
export function votesNeeded({ quorum, endpoints }: QuorumRule, wasDisputed: boolean): number {
  return Math.max(quorum, wasDisputed ? Math.min(2, endpoints) : 1);
}
