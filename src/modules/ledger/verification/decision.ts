import { type QuorumRule, type Hold, UNKNOWN_ENDPOINT, votesNeeded } from '../../../domain';

/** What the endpoints say of one movement, by their numbers. */
export interface Votes {
  agreeing: number[];
  contradicting: number[];
  /** The endpoints that listed the movement. One of them may contradict it too, with its own receipt. */
  listedBy: number[];
  /** How many contradicting endpoints have made a full check, of the whole block. */
  fullChecks: number;
  /** Whether an endpoint that does not contradict the movement shows that its transaction took effect. */
  succeeded: boolean;
}

export const NO_VOTES: Votes = {
  agreeing: [],
  contradicting: [],
  listedBy: [],
  fullChecks: 0,
  succeeded: false,
};

export type Decision =
  | { kind: 'verified'; verifiedBy: number }
  | { kind: 'refuted' }
  | { kind: 'open'; hold: Extract<Hold, 'DISPUTED' | 'AWAITING_QUORUM'> };

export function decide(votes: Votes, quorumRule: QuorumRule, wasDisputed: boolean): Decision {
  // The unknown endpoint of a disputed transfer may be the very one that was removed for it.
  const agreeing = wasDisputed ? knownAmong(votes.agreeing) : votes.agreeing.length;
  const contradicting = votes.contradicting.length;
  const isDisputed = wasDisputed || contradicting > 0;
  // One endpoint must not be able to take a deposit back either.
  const fullChecksNeeded = votesNeeded({ quorum: 1, endpoints: quorumRule.endpoints }, true);
  if (contradicting > agreeing && votes.fullChecks >= fullChecksNeeded) return { kind: 'refuted' };

  const hasMajority = agreeing > contradicting && agreeing >= votesNeeded(quorumRule, isDisputed);
  if (hasMajority && (votes.succeeded || agreeing > 1)) return { kind: 'verified', verifiedBy: agreeing };
  return { kind: 'open', hold: isDisputed ? 'DISPUTED' : 'AWAITING_QUORUM' };
}

export function knownAmong(endpoints: number[]): number {
  return endpoints.length - Number(endpoints.includes(UNKNOWN_ENDPOINT));
}

/** The endpoints on the losing side, if the other side is larger and has at least two. */
export function outvoted({
  agreeing,
  contradicting,
  listedBy,
}: Pick<Votes, 'agreeing' | 'contradicting' | 'listedBy'>): number[] {
  if (agreeing.length > Math.max(1, contradicting.length)) return contradicting;
  return contradicting.length > Math.max(1, agreeing.length) ? [...new Set([...agreeing, ...listedBy])] : [];
}
