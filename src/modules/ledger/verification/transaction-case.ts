import {
  type Counted,
  counted,
  type Entry,
  type Movement,
  movementKey,
  type Placement,
  UNKNOWN_ENDPOINT,
  without,
} from '../../../domain';
import type { ProviderError, Question, EndpointAnswer } from '../../../providers';
import { knownAmong, type Votes } from './verdict';

/** A movement that is said to be in the transaction. */
interface Claim extends Counted {
  listedBy: number[];
}

interface Heard {
  endpoint: number;
  testimony: EndpointAnswer;
  /** How many entries it has of each movement. */
  counts: Map<string, number>;
  /** Whether it had more than was claimed when it was heard. */
  hadUnclaimed: boolean;
  /** Equal for endpoints that name the same senders. Null if it names none. */
  senders: string | null;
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
  readonly listings: Claim[] = [];
  /** The sender that most endpoints name. */
  initiator: string | null = null;
  /** Likewise, where addresses send a transaction together. */
  funders: string[] = [];
  payers: EndpointAnswer['payers'];
  private senders: string | null = null;
  /** Equal claims are listed by their `nth`. */
  private readonly claimsByKey = new Map<string, Claim[]>();
  /** The endpoints that were asked, whether or not they answered. */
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
  private heard: Heard[] = [];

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
    for (const { movement, key, nth } of counted(movements)) {
      const lister = listerOf(movement) ?? UNKNOWN_ENDPOINT;
      const equal = this.claimsByKey.get(key);
      const known = equal?.[nth];
      if (known) {
        if (lister !== UNKNOWN_ENDPOINT && !known.listedBy.includes(lister)) known.listedBy.push(lister);
        continue;
      }
      const claim = { movement, key, nth, listedBy: lister === UNKNOWN_ENDPOINT ? [] : [lister] };
      this.listings.push(claim);
      if (equal) equal.push(claim);
      else this.claimsByKey.set(key, [claim]);
    }
  }

  /** Those of a witness's entries that neither the page nor another witness has given. */
  newAmong(entries: Entry[]): Entry[] {
    return without(entries, [...this.listed, ...this.found]);
  }

  /** Those of an endpoint's entries that are neither on the page nor stored. */
  unclaimedBy(endpoint: number): Entry[] {
    const heard = this.heardFrom(endpoint);
    if (!heard?.hadUnclaimed) return [];
    const { entries } = heard.testimony;
    const unclaimed = new Set(
      counted(entries).flatMap(({ movement, key, nth }) =>
        this.claimsByKey.get(key)?.[nth] ? [] : movement,
      ),
    );
    return this.newAmong(entries).filter((entry) => unclaimed.has(entry));
  }

  addFound(entries: Entry[]): void {
    const before = this.listings.length;
    this.found.push(...entries);
    // Equal movements are told apart by counting, so the page's come first.
    const keys = new Set(entries.map(movementKey));
    this.claim(
      [...this.listed, ...this.found].filter((entry) => keys.has(movementKey(entry))),
      () => undefined,
    );
    this.isContested ||= this.listings.length > before;
  }

  /** A later testimony of an endpoint replaces its earlier one. */
  hear(endpoint: number, testimony: EndpointAnswer): void {
    const counts = new Map<string, number>();
    let hadUnclaimed = false;
    for (const entry of testimony.entries) {
      const key = movementKey(entry);
      const nth = counts.get(key) ?? 0;
      const claim = this.claimsByKey.get(key)?.[nth];
      // The claim's copy of the key saves memory, and compares faster.
      counts.set(claim?.key ?? key, nth + 1);
      hadUnclaimed ||= !claim;
    }
    const { funders, payers = [], initiator } = testimony;
    const senders = funders ? [funders, ...payers].join(' ') : initiator;
    const heard = { endpoint, testimony, counts, hadUnclaimed, senders };
    const earlier = this.heard.findIndex((each) => each.endpoint === endpoint);
    this.heard = earlier < 0 ? [...this.heard, heard] : this.heard.with(earlier, heard);

    const naming = this.heard.filter((each) => each.senders !== null);
    const backers = (one: Heard): number => naming.filter((each) => each.senders === one.senders).length;
    const [usual] = naming.toSorted((a, b) => backers(b) - backers(a));
    this.senders = usual?.senders ?? null;
    this.initiator = usual?.testimony.initiator ?? null;
    this.funders = usual?.testimony.funders ?? [];
    this.payers = usual?.testimony.payers;
  }

  /** All who sent it, whether together or alone. */
  get allSenders(): string[] {
    return this.funders.length > 0 || this.initiator === null ? this.funders : [this.initiator];
  }

  get testimonies(): EndpointAnswer[] {
    return this.heard.map(({ testimony }) => testimony);
  }

  /**
   * Whether this endpoint shows that the transaction succeeded and denies no claim, so that its proof would add
   * nothing.
   */
  isSupportedBy(endpoint: number): boolean {
    const heard = this.heardFrom(endpoint);
    return heard?.testimony.succeeded === true && !this.listings.some((claim) => denies(heard, claim));
  }

  /** Those to ask next, of `available`. None once enough have agreed, or all have been asked. */
  nextWitnesses(available: number[], quorum: number): number[] {
    const { listings } = this;
    const candidates = new Set(available);
    for (const { listedBy } of listings) for (const endpoint of listedBy) candidates.add(endpoint);
    const unasked = [...candidates].filter((endpoint) => !this.asked.has(endpoint));
    if (unasked.length === 0) return [];
    let agreeing = Infinity;
    for (const claim of listings) {
      const votes = this.count(claim);
      this.isContested ||= votes.contradicting.length > 0;
      agreeing = Math.min(agreeing, knownAmong(votes.agreeing));
    }
    if (this.isContested) return unasked.filter((endpoint) => available.includes(endpoint));

    const others = unasked.filter((endpoint) =>
      listings.some(({ listedBy }) => !listedBy.includes(endpoint)),
    );
    const missing = Math.max(2, quorum) - agreeing;
    if (missing > 0 && others.length > 0) return others.slice(0, missing);
    const receipts = this.testimonies.filter(({ succeeded }) => succeeded).length;
    return receipts < (this.needsTwoReceipts ? 2 : 1) ? unasked.slice(0, 1) : [];
  }

  votesOn({ movement, key, nth }: Counted): Votes {
    return this.count(this.claimsByKey.get(key)?.[nth] ?? { movement, key, nth, listedBy: [] });
  }

  private heardFrom(endpoint: number): Heard | undefined {
    return this.heard.find((each) => each.endpoint === endpoint);
  }

  private count(claim: Claim): Votes {
    const { key, nth, listedBy, movement } = claim;
    const { senders } = this;
    let agreeing = listedBy.slice();
    const contradicting: number[] = [];
    const onOtherForks: number[] = [];
    let proofs = 0;
    let succeeded = false;
    for (const heard of this.heard) {
      const { endpoint, testimony } = heard;
      const isDenied = denies(heard, claim);
      if (isDenied || (heard.senders ?? senders) !== senders) {
        agreeing = agreeing.filter((other) => other !== endpoint);
        (testimony.weight === 'other-fork' ? onOtherForks : contradicting).push(endpoint);
        if (testimony.weight === 'full' && isDenied) proofs++;
      } else {
        if (!agreeing.includes(endpoint) && (heard.counts.get(key) ?? 0) > nth) agreeing.push(endpoint);
        succeeded ||= testimony.succeeded;
      }
    }
    const { missedBy } = movement;
    if (missedBy && ![...agreeing, ...contradicting, ...onOtherForks].includes(missedBy))
      contradicting.push(missedBy);
    // If all have left the block, that is a reorg for the follower to deal with, and no dispute.
    if (agreeing.length > 0) contradicting.push(...onOtherForks);
    // Nobody can trace or read it any more, so the endpoint that it once came from counts as one that agrees.
    else if (succeeded && contradicting.length === 0) agreeing.push(UNKNOWN_ENDPOINT);
    return {
      agreeing: ascending(agreeing),
      contradicting: ascending(contradicting),
      listedBy,
      proofs,
      succeeded,
    };
  }
}

function denies({ testimony, counts }: Heard, { movement, key, nth }: Claim): boolean {
  const { assetIds, isTraced } = testimony;
  const coversMovement = assetIds.includes(movement.asset.id) && (isTraced || !movement.needsTrace);
  return coversMovement && (counts.get(key) ?? 0) <= nth;
}

function ascending(endpoints: number[]): number[] {
  return endpoints.length > 1 ? endpoints.sort((a, b) => a - b) : endpoints;
}
