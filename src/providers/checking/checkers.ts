import type { Asset, BlockRef, Entry, MayBeRegistered, Movement, Placement } from '../../domain';
import type { Call } from '../call';
import type { ProviderError } from '../provider-error';
import type { RangePage } from '../range-request';

/** Asks what a transaction moved in a block. */
export interface Question extends Placement {
  /** The movements that the transaction is said to have, each with the endpoints that have listed it already. */
  listings: { movement: Movement; listedBy: number[] }[];
}

export interface CheckRequest {
  questions: Question[];
  assets: Asset[];
  /** A block of the chain that we follow, at or above every question's. Null if the chain cannot fork. */
  anchor: BlockRef | null;
  /** The entries of an address that this filter refuses may be left out. */
  mayBeRegistered?: MayBeRegistered;
}

/** One endpoint's answer to one question. */
export interface EndpointAnswer {
  /** Only a full check's entries are sure to have their time and their number. */
  entries: Entry[];
  /** The assets that the answer covers. A movement of such an asset that is not among `entries` is denied. */
  assetIds: number[];
  /** False if the answer does not cover the movements that only a trace shows. */
  isTraced: boolean;
  /** Whether the answer shows that the transaction took effect. A list of logs or a trace does not. */
  succeeded: boolean;
  initiator: string | null;
  /** Where a chain's transfers have no initiator: who signed. Any endpoint's word counts, since it can only cause a review. */
  signers?: string[];
  /** Where addresses send a transaction together: all of them. A registered one counts as its initiator. */
  funders?: string[];
  /** Whether one of those who funded the transaction has no address, and so is not among `funders`. */
  hasUnnamedFunder?: boolean;
  /** By an asset's id, the funders that paid that asset, the main payer first. The others may only have paid the fee. */
  payers?: Map<number, string[]>;
  /** By an asset's id, the addresses that got their own money back. Each initiates that transfer, whoever sent it. */
  refunded?: Map<number, string[]>;
  /** Those of `refunded` that got no more of the coin than the rent of their own token accounts. */
  refundedRent?: string[];
  /**
   * A `quick` answer, about the transaction alone, can get a transfer held. Only a `full` one, from the whole block,
   * can take a transfer back. `other-fork` means that the endpoint has another block there, and is not on our chain.
   */
  weight: 'quick' | 'full' | 'other-fork';
}

/** In the order of the questions. Null where the endpoint has no say, as when it has pruned the block. */
export type EndpointAnswers = (EndpointAnswer | null)[];

/** How a family asks one of its endpoints. Both checks throw `BehindError` if the endpoint lags. */
export interface Checker {
  /** The cheapest calls that can confirm the listed movements, in one round trip. */
  quickCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers>;
  /** For questions about one block: all that the endpoint has on it. */
  fullCheck(request: CheckRequest, call: Call): Promise<EndpointAnswers>;
  /** The highest block that the endpoint calls final. Left out where every block is final. */
  finalHeight?(call: Call): Promise<number>;
  /** The endpoint's newest block. Left out where the chain cannot fork, so that further confirmations need no check. */
  headHeight?(call: Call): Promise<number>;
}

/** A call that failed, and the number of its endpoint. */
export interface EndpointFailure {
  endpoint: number;
  error: ProviderError;
}

/** A chain's endpoints, by their numbers, for checking what one of them has said. */
export interface Checkers {
  /** The endpoints that are worth asking now, best first. */
  available(): number[];
  /** Only a last resort is waited for beyond a few seconds. */
  ask<T>(
    endpoint: number,
    isLastResort: boolean,
    call: Call,
    work: (checker: Checker, call: Call) => Promise<T>,
  ): Promise<T | ProviderError>;
  /** For an endpoint that a majority has contradicted. */
  demote(endpoint: number): void;
}

/** The answer of an endpoint that has no such transaction there. */
export function denialOf(assets: Asset[], weight: EndpointAnswer['weight']): EndpointAnswer {
  const assetIds = assets.map(({ id }) => id);
  return { entries: [], assetIds, isTraced: true, succeeded: false, initiator: null, weight };
}

/** Notes on a page and its entries which endpoint gave them. Entries that were kept from an earlier read have theirs. */
export function readBy(endpoint: number, page: RangePage): RangePage {
  for (const entry of page.entries) entry.readBy ??= endpoint;
  return { ...page, readBy: endpoint };
}
