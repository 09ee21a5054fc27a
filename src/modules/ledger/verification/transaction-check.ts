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
import type { EndpointAnswer, EndpointFailure, Question } from '../../../providers';
import { countVotes, covers, denies, type Listing, type ReceivedAnswer } from './count-votes';
import { knownAmong, type Votes } from './decision';

/** The movements that are listed for one transaction in one block, and what each endpoint has answered about them. */
export class TransactionCheck implements Question {
  readonly txHash: string;
  readonly blockHeight: number;
  readonly blockHash: string | null;
  /** The page's entries of the transaction. */
  listed: Entry[] = [];
  /** Entries of registered addresses that a full check has shown, and the page lacks. */
  readonly found: Entry[] = [];
  readonly listings: Listing[] = [];
  /** An answer with the senders that most endpoints name. */
  usualAnswer: EndpointAnswer | undefined;
  private senders: string | null = null;
  /** Equal listings are in the order of their `nth`. */
  private readonly listingsByKey = new Map<string, Listing[]>();
  /** The endpoints that were asked, whether or not they answered. */
  readonly asked = new Set<number>();
  failure: EndpointFailure | undefined;
  wasDisputed = false;
  /**
   * A dispute was open before, two reads differ, or an answer has a movement that nobody listed. Every endpoint then
   * makes a full check.
   */
  isContested = false;
  /** Whether enough endpoints call the transaction's block final. */
  isFinal = true;
  /** The transaction's sender decides whether it is credited, so two receipts are wanted. */
  needsTwoReceipts = false;
  private received: ReceivedAnswer[] = [];

  constructor({ txHash, blockHeight, blockHash }: Placement) {
    this.txHash = txHash;
    this.blockHeight = blockHeight;
    this.blockHash = blockHash;
  }

  /** Adds what one source has of the transaction. */
  addListings<Listed extends Movement>(
    movements: Listed[],
    listerOf: (movement: Listed) => number | undefined,
  ): void {
    for (const { movement, key, nth } of counted(movements)) {
      const lister = listerOf(movement) ?? UNKNOWN_ENDPOINT;
      const equal = this.listingsByKey.get(key);
      const known = equal?.[nth];
      if (known) {
        if (lister !== UNKNOWN_ENDPOINT && !known.listedBy.includes(lister)) known.listedBy.push(lister);
        continue;
      }
      const listing = { movement, key, nth, listedBy: lister === UNKNOWN_ENDPOINT ? [] : [lister] };
      this.listings.push(listing);
      if (equal) equal.push(listing);
      else this.listingsByKey.set(key, [listing]);
    }
  }

  /** The entries of an answer that neither the page nor another answer has given. */
  newAmong(entries: Entry[]): Entry[] {
    return without(entries, [...this.listed, ...this.found]);
  }

  /** The entries of an endpoint's answer that are neither on the page nor stored. */
  unlistedBy(endpoint: number): Entry[] {
    const received = this.answerOf(endpoint);
    if (!received?.hadUnlisted) return [];
    const { entries } = received.answer;
    const unlisted = new Set(
      counted(entries).flatMap(({ movement, key, nth }) =>
        this.listingsByKey.get(key)?.[nth] ? [] : movement,
      ),
    );
    return this.newAmong(entries).filter((entry) => unlisted.has(entry));
  }

  addFound(entries: Entry[]): void {
    const before = this.listings.length;
    this.found.push(...entries);
    // Equal movements are told apart by counting, so the page's come first.
    const keys = new Set(entries.map(movementKey));
    this.addListings(
      [...this.listed, ...this.found].filter((entry) => keys.has(movementKey(entry))),
      () => undefined,
    );
    this.isContested ||= this.listings.length > before;
  }

  /** A later answer of an endpoint replaces its earlier one. */
  addAnswer(endpoint: number, answer: EndpointAnswer): void {
    const counts = new Map<string, number>();
    let hadUnlisted = false;
    for (const entry of answer.entries) {
      const key = movementKey(entry);
      const nth = counts.get(key) ?? 0;
      const listing = this.listingsByKey.get(key)?.[nth];
      // The listing's copy of the key saves memory, and compares faster.
      counts.set(listing?.key ?? key, nth + 1);
      hadUnlisted ||= !listing;
    }
    const { funders, payers = [], refunded = [], refundedRent, hasUnnamedFunder, initiator } = answer;
    const senders = funders
      ? [funders, hasUnnamedFunder, refundedRent, ...payers, ...refunded].join(' ')
      : initiator;
    const received = { endpoint, answer, counts, hadUnlisted, senders };
    const earlier = this.received.findIndex((each) => each.endpoint === endpoint);
    this.received = earlier < 0 ? [...this.received, received] : this.received.with(earlier, received);

    const naming = this.received.filter((each) => each.senders !== null);
    const backers = (one: ReceivedAnswer): number =>
      naming.filter((each) => each.senders === one.senders).length;
    const [usual] = naming.toSorted((a, b) => backers(b) - backers(a));
    this.senders = usual?.senders ?? null;
    this.usualAnswer = usual?.answer;
  }

  get initiator(): string | null {
    return this.usualAnswer?.initiator ?? null;
  }

  /** Empty unless addresses send a transaction together. */
  get funders(): string[] {
    return this.usualAnswer?.funders ?? [];
  }

  /** All who sent the transaction, whether together or alone. */
  get allSenders(): string[] {
    return this.funders.length > 0 || this.initiator === null ? this.funders : [this.initiator];
  }

  get placement(): Placement {
    return { txHash: this.txHash, blockHeight: this.blockHeight, blockHash: this.blockHash };
  }

  /** By endpoint, all that its answer shows to have moved in a movement's asset, address and direction. */
  amountsLike(movement: Movement): Map<number, bigint> {
    const { asset, address, direction } = movement;
    const isLike = (entry: Entry): boolean =>
      entry.asset.id === asset.id && entry.address === address && entry.direction === direction;
    return new Map(
      this.received
        .filter(({ answer }) => covers(answer, movement))
        .map(({ endpoint, answer }) => [
          endpoint,
          answer.entries.filter(isLike).reduce((sum, { amount }) => sum + amount, 0n),
        ]),
    );
  }

  get answers(): EndpointAnswer[] {
    return this.received.map(({ answer }) => answer);
  }

  /**
   * Whether this endpoint shows that the transaction succeeded and denies no listing, so that a full check would add
   * nothing.
   */
  isSupportedBy(endpoint: number): boolean {
    const received = this.answerOf(endpoint);
    return received?.answer.succeeded === true && !this.listings.some((listing) => denies(received, listing));
  }

  /** The endpoints to ask next, of `available`. None once enough have agreed, or all have been asked. */
  nextEndpoints(available: number[], quorum: number): number[] {
    const { listings } = this;
    const candidates = new Set(available);
    for (const { listedBy } of listings) for (const endpoint of listedBy) candidates.add(endpoint);
    const unasked = [...candidates].filter((endpoint) => !this.asked.has(endpoint));
    if (unasked.length === 0) return [];
    let agreeing = Infinity;
    for (const listing of listings) {
      const votes = this.count(listing);
      this.isContested ||= votes.contradicting.length > 0;
      agreeing = Math.min(agreeing, knownAmong(votes.agreeing));
    }
    if (this.isContested) return unasked.filter((endpoint) => available.includes(endpoint));

    const others = unasked.filter((endpoint) =>
      listings.some(({ listedBy }) => !listedBy.includes(endpoint)),
    );
    const missing = Math.max(2, quorum) - agreeing;
    if (missing > 0 && others.length > 0) return others.slice(0, missing);
    const receipts = this.answers.filter(({ succeeded }) => succeeded).length;
    return receipts < (this.needsTwoReceipts ? 2 : 1) ? unasked.slice(0, 1) : [];
  }

  votesOn({ movement, key, nth }: Counted): Votes {
    return this.count(this.listingsByKey.get(key)?.[nth] ?? { movement, key, nth, listedBy: [] });
  }

  private answerOf(endpoint: number): ReceivedAnswer | undefined {
    return this.received.find((each) => each.endpoint === endpoint);
  }

  private count(listing: Listing): Votes {
    return countVotes(listing, this.received, this.senders);
  }
}
