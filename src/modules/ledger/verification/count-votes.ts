import { type Counted, type Movement, UNKNOWN_ENDPOINT } from '../../../domain';
import type { EndpointAnswer } from '../../../providers';
import type { Votes } from './decision';

/** A movement that is said to be in the transaction. */
export interface Listing extends Counted {
  listedBy: number[];
}

export interface ReceivedAnswer {
  endpoint: number;
  answer: EndpointAnswer;
  /** How many entries the answer has of each movement. */
  counts: Map<string, number>;
  /** Whether the answer had more movements than were listed when it came. */
  hadUnlisted: boolean;
  /** Equal for answers that name the same senders. Null if the answer names none. */
  senders: string | null;
}

/** `senders` are those that most of the answers name. */
export function countVotes(listing: Listing, answers: ReceivedAnswer[], senders: string | null): Votes {
  const { key, nth, listedBy, movement } = listing;
  let agreeing = listedBy.slice();
  const contradicting: number[] = [];
  const onOtherForks: number[] = [];
  let fullChecks = 0;
  let succeeded = false;
  for (const received of answers) {
    const { endpoint, answer } = received;
    const isDenied = denies(received, listing);
    if (isDenied || (received.senders ?? senders) !== senders) {
      agreeing = agreeing.filter((other) => other !== endpoint);
      (answer.weight === 'other-fork' ? onOtherForks : contradicting).push(endpoint);
      if (answer.weight === 'full' && isDenied) fullChecks++;
    } else {
      if (!agreeing.includes(endpoint) && (received.counts.get(key) ?? 0) > nth) agreeing.push(endpoint);
      succeeded ||= answer.succeeded;
    }
  }
  const { missedBy } = movement;
  if (missedBy && ![...agreeing, ...contradicting, ...onOtherForks].includes(missedBy))
    contradicting.push(missedBy);
  // If all have left the block, that is a reorg for the follower to deal with, and no dispute.
  if (agreeing.length > 0) contradicting.push(...onOtherForks);
  // Nobody can trace or read the movement any more, so the endpoint that it once came from counts as one that agrees.
  else if (succeeded && contradicting.length === 0) agreeing.push(UNKNOWN_ENDPOINT);
  return {
    agreeing: ascending(agreeing),
    contradicting: ascending(contradicting),
    listedBy,
    fullChecks,
    succeeded,
  };
}

export function denies({ answer, counts }: ReceivedAnswer, { movement, key, nth }: Listing): boolean {
  return covers(answer, movement) && (counts.get(key) ?? 0) <= nth;
}

export function covers({ assetIds, isTraced }: EndpointAnswer, { asset, needsTrace }: Movement): boolean {
  return assetIds.includes(asset.id) && (isTraced || !needsTrace);
}

function ascending(endpoints: number[]): number[] {
  return endpoints.length > 1 ? endpoints.sort((a, b) => a - b) : endpoints;
}
