import {
  counted,
  type Entry,
  type Movement,
  movementKey,
  type Placement,
  UNKNOWN_ENDPOINT,
  without,
} from '../../../domain';
import type { ProviderError, Question, Testimony } from '../../../providers';
import type { Votes } from './verdict';

/** A movement that is said to be in the transaction. Of equal ones, `nth` counts from 0. */
interface Claim {
  movement: Movement;
  key: string;
  nth: number;
  listedBy: number[];
}

interface Heard extends Testimony {
  /** How many entries it has of each movement. */
  counts: Map<string, number>;
}

/** All that is claimed of one transaction in one block, and what each endpoint has said to it. */
export class TransactionCase implements Question {
  readonly txHash: string;
  readonly blockHeight: number;
  readonly blockHash: string | null;
  /** What the page has of it. */
  listed: Entry[] = [];
  /** Entries for us that a witness has proved, and the page lacks. */
  readonly found: Entry[] = [];
  readonly claims: Claim[] = [];
  /** The sender that most endpoints name. */
  initiator: string | null = null;
  /** Equal claims are listed by their `nth`. */
  private readonly claimsByKey = new Map<string, Claim[]>();
  /** The endpoints that were asked, whether or not they had a say. */
  readonly asked = new Set<number>();
  /** Why an endpoint that was asked did not answer. */
  failure: ProviderError | undefined;
  wasDisputed = false;
  /** A dispute was open before, two reads differ, or a witness has a movement that nobody claimed. Every endpoint is then asked for proof. */
  isContested = false;
  /** Whether enough endpoints call its block final. */
  isFinal = true;
  /** Who sent it decides whether it is credited, so two receipts are wanted. */
  needsTwoReceipts = false;
  private readonly heard = new Map<number, Heard>();

  constructor({ txHash, blockHeight, blockHash }: Placement) {
    this.txHash = txHash;
    this.blockHeight = blockHeight;
    this.blockHash = blockHash;
  }

  /** Adds what one source has of the transaction. */
  claim<Claimed extends Movement>(
    movements: Claimed[],
    listerOf: (movement: Claimed) => number | undefined,
  ): void {
    for (const [movement, key, nth] of counted(movements)) {
      const equal = this.claimsByKey.get(key) ?? [];
      if (equal.length === 0) this.claimsByKey.set(key, equal);
      let claim = equal[nth];
      if (!claim) {
        claim = equal[nth] = { movement, key, nth, listedBy: [] };
        this.claims.push(claim);
      }
      const lister = listerOf(movement) ?? UNKNOWN_ENDPOINT;
      if (lister !== UNKNOWN_ENDPOINT && !claim.listedBy.includes(lister)) claim.listedBy.push(lister);
    }
  }

  /** Those of a witness's entries that neither the page nor another witness has given. */
  newAmong(entries: Entry[]): Entry[] {
    return without(entries, [...this.listed, ...this.found]);
  }

  /** Those of an endpoint's entries that are neither on the page nor stored. */
  unclaimedBy(endpoint: number): Entry[] {
    const heard = this.heard.get(endpoint);
    const isUnclaimed = (key: string, nth: number): boolean => !this.claimsByKey.get(key)?.[nth];
    if (!heard || [...heard.counts].every(([key, count]) => !isUnclaimed(key, count - 1))) return [];
    const unclaimed = new Set(
      counted(heard.entries).flatMap(([entry, key, nth]) => (isUnclaimed(key, nth) ? entry : [])),
    );
    return this.newAmong(heard.entries).filter((entry) => unclaimed.has(entry));
  }

  addFound(entries: Entry[]): void {
    const before = this.claims.length;
    this.found.push(...entries);
    // Equal movements are told apart by counting, so the page's come first.
    const keys = new Set(entries.map(movementKey));
    this.claim(
      [...this.listed, ...this.found].filter((entry) => keys.has(movementKey(entry))),
      () => undefined,
    );
    this.isContested ||= this.claims.length > before;
  }

  /** A later testimony of an endpoint replaces its earlier one. */
  hear(endpoint: number, testimony: Testimony): void {
    const counts = new Map<string, number>();
    for (const key of testimony.entries.map(movementKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
    this.heard.set(endpoint, { ...testimony, counts });

    const named = this.testimonies.flatMap(({ initiator }) => initiator ?? []);
    const timesNamed = (initiator: string): number => named.filter((each) => each === initiator).length;
    this.initiator = named.toSorted((a, b) => timesNamed(b) - timesNamed(a))[0] ?? null;
  }

  get testimonies(): Testimony[] {
    return [...this.heard.values()];
  }

  /** Whether this endpoint has borne the claims out as far as it can, so that its proof would add nothing. */
  isBorneOutBy(endpoint: number): boolean {
    const heard = this.heard.get(endpoint);
    return heard?.succeeded === true && !this.claims.some((claim) => denies(heard, claim));
  }

  /** Those to ask next, of `available`. None once enough have agreed, or all have been asked. */
  nextWitnesses(available: number[], quorum: number): number[] {
    const { claims } = this;
    const listers = claims.flatMap(({ listedBy }) => listedBy);
    const unasked = [...new Set([...available, ...listers])].filter((endpoint) => !this.asked.has(endpoint));
    const votes = claims.map((claim) => this.count(claim));
    this.isContested ||= votes.some(({ contradicting }) => contradicting.length > 0);
    if (this.isContested) return unasked.filter((endpoint) => available.includes(endpoint));

    const others = unasked.filter((endpoint) => claims.some(({ listedBy }) => !listedBy.includes(endpoint)));
    const agreeing = Math.min(
      ...votes.map((each) => each.agreeing.filter((endpoint) => endpoint !== UNKNOWN_ENDPOINT).length),
    );
    const missing = Math.max(2, quorum) - agreeing;
    if (missing > 0 && others.length > 0) return others.slice(0, missing);
    const receipts = this.testimonies.filter(({ succeeded }) => succeeded).length;
    return receipts < (this.needsTwoReceipts ? 2 : 1) ? unasked.slice(0, 1) : [];
  }

  /** For the `nth` of equal movements in the transaction, from 0. */
  votesOn(movement: Movement, nth: number): Votes {
    const key = movementKey(movement);
    return this.count(this.claimsByKey.get(key)?.[nth] ?? { movement, key, nth, listedBy: [] });
  }

  private count(claim: Claim): Votes {
    const { key, nth, listedBy, movement } = claim;
    const { initiator } = this;
    const agreeing = new Set(listedBy);
    const contradicting: number[] = [];
    const onOtherForks: number[] = [];
    let [proofs, succeeded] = [0, false];
    for (const [endpoint, heard] of this.heard) {
      const namesAnother = (heard.initiator ?? initiator) !== initiator;
      if (denies(heard, claim) || namesAnother) {
        agreeing.delete(endpoint);
        (heard.weight === 'other-fork' ? onOtherForks : contradicting).push(endpoint);
        if (heard.weight === 'proof' && denies(heard, claim)) proofs++;
      } else {
        if ((heard.counts.get(key) ?? 0) > nth) agreeing.add(endpoint);
        succeeded ||= heard.succeeded;
      }
    }
    const { missedBy } = movement;
    if (missedBy && ![...agreeing, ...contradicting, ...onOtherForks].includes(missedBy))
      contradicting.push(missedBy);
    // If all have left the block, that is a reorg for the follower to deal with, and no dispute.
    if (agreeing.size > 0) contradicting.push(...onOtherForks);
    // Nobody can trace or read it any more, so the endpoint that it once came from counts as one that agrees.
    else if (succeeded && contradicting.length === 0) agreeing.add(UNKNOWN_ENDPOINT);
    return {
      agreeing: [...agreeing].sort(ascending),
      contradicting: contradicting.sort(ascending),
      listedBy,
      proofs,
      succeeded,
    };
  }
}

function denies({ assetIds, isTraced, counts }: Heard, { movement, key, nth }: Claim): boolean {
  const speaksOfIt = assetIds.includes(movement.asset.id) && (isTraced || !movement.needsTrace);
  return speaksOfIt && (counts.get(key) ?? 0) <= nth;
}

function ascending(a: number, b: number): number {
  return a - b;
}
