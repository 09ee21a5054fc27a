import type { Asset, BlockRef } from '../../domain';
import type { Call } from '../call';
import type { Ancestor, Execution, Fee, RequestedPayment, TransactionRequest } from './execution';

export interface Sender {
  from: string;
  nonce: number;
}

/** A transaction as a node has it, mined or not. */
export interface Sent {
  /** `from` and `nonce` are null on a chain without nonces. */
  from: string | null;
  nonce: number | null;
  request: TransactionRequest;
}

/** What is read from a signed transaction. Nothing in it can spend money. */
export interface SignedTransaction extends Sent {
  txHash: string;
  /** All that it pays, if it does nothing else and its bytes show each payee and amount. */
  payments: RequestedPayment[] | null;
  /** If it relays a signed call: a hash of that call, which a mere fee bump shares. */
  relayedCall?: string;
  /** No node has borne out that only one transaction can use its `inputs`, so it must not pass for a fee bump. */
  areInputsInDoubt?: true;
}

export interface TransactionQuery {
  txHash: string;
  /** If a sender is given, the transaction that took this nonce is looked for. */
  sender: Sender | null;
  /** If inputs are given, a transaction that spends one of them is looked for. */
  inputs?: string[] | null;
  /** As an earlier look-up gave them. A transaction that replaces one of them is looked for too. */
  ancestors?: Ancestor[];
  /**
   * The chain's head when the watch began, the block of its stored transfer, or an earlier look-up's `searchedTo`. For a
   * node that has no index.
   */
  sinceHeight?: number | null;
  /** The transaction's own deadline, as `Deadline` describes it. */
  deadline?: number | null;
  /** As `TransactionRequest` has it. */
  expiresAfter?: string;
  /** The transaction was read from its signed bytes, so its sender, inputs and deadline are certain. */
  isSigned?: boolean;
  /** When the transaction was first watched. */
  startedAtMs?: number;
  /** Where the transaction was last seen. */
  block: BlockRef | null;
  /** The caller has the transaction's `Sent` already, which saves a call. */
  isKnown?: boolean;
}

export type LookUpResult =
  /** The node's answers prove nothing either way. */
  | { kind: 'inconclusive' }
  /**
   * The transaction is in no block. `sent` is set if the node has it as pending. `isWaiting` if it, or a replacement,
   * may well be mined yet, so that its watch must not expire. `isDead` if its deadline has passed, and it never can be.
   * `searchedTo` is a final height up to which no block has the transaction or a replacement. A dead one needs it.
   * `ancestors` are to be kept for later queries, since a node forgets one that is replaced.
   */
  | {
      kind: 'absent';
      sent: Sent | null;
      isWaiting?: boolean;
      isDead?: boolean;
      searchedTo?: number;
      ancestors?: Ancestor[];
    }
  /**
   * Another transaction has used this one's nonce, or one of its inputs. Or it has replaced an ancestor whose output this
   * one spends, and `through` has that ancestor's inputs.
   */
  | {
      kind: 'displaced';
      by: string;
      block: { height: number; hash: string | null };
      final: boolean;
      through?: string[];
    }
  | { kind: 'mined'; blockHeight: number; blockHash: string | null; final: boolean; sent: Sent | null };

export const INCONCLUSIVE: LookUpResult = { kind: 'inconclusive' };

/** What one endpoint has said, and others are to check: this transaction is in this block. */
export interface Inclusion {
  txHash: string;
  blockHeight: number;
  blockHash: string | null;
  /** The watched transaction whose nonce this one is said to have taken. */
  replaces: (Sender & { txHash: string }) | null;
  /** The inputs of the watched transaction that this one is said to have replaced. */
  spendsOneOf?: string[];
  /** Endpoints have disagreed about the transaction, so no remembered answer is used. */
  isDisputed?: boolean;
}

/** One endpoint's answer about an inclusion that another has reported. */
export type InclusionAnswer =
  /** The endpoint has that height, and the transaction is not there. */
  | { kind: 'denied' }
  | {
      kind: 'executed';
      /** The execution by what every node keeps. */
      basic: Execution;
      /** The execution with what only some nodes show, such as a trace. Null if that matters, and this node cannot show it. */
      full: Execution | null;
      /** `full` is null only through a timeout or an outage, so the node may show it later. */
      mayShowMore?: boolean;
      fee: Fee | null;
      /** Why the transaction failed, if the node tells. Printable, and bounded. */
      reason: string | null;
    };

/** The time or height after which a chain no longer takes a transaction. Only its sender knows it for certain. */
export interface Deadline {
  /** The chain's own name for the deadline, which is a field of the request that starts a watch. */
  field: string;
  /** For the OpenAPI document. */
  docs: { example: number; description: string };
  /** Throws `InvalidInputError`. */
  assertPlausible?(value: number): void;
}

/** Endpoints go by their numbers. Every list of answers is in the order of the questions. */
export interface TransactionReader {
  /** Whether a transaction can be replaced by another with its sender and nonce. */
  readonly hasNonces: boolean;
  /** Where spending the same input replaces a transaction. Gives the stored spelling, or throws `InvalidInputError`. */
  readonly parseInput?: (text: string) => string;
  /**
   * Reads a signed transaction as it is given to a node. Throws `InvalidInputError` at `rawTransaction` if it cannot be
   * read, or is for another network. The text can spend money: it must reach no provider, error or log.
   */
  readSigned(raw: string, assets: Asset[], call: Call): Promise<SignedTransaction>;
  /** Asks the best endpoint that answers. `scannedHeight`, the follower's, helps to tell a false head. */
  lookUp(
    queries: TransactionQuery[],
    call: Call,
    scannedHeight?: number | null,
  ): Promise<{ endpoint: number; results: LookUpResult[] }>;
  /** A second opinion. All results are inconclusive if the endpoint fails. */
  lookUpAt(
    endpoint: number,
    queries: TransactionQuery[],
    call: Call,
    scannedHeight?: number | null,
  ): Promise<LookUpResult[]>;
  /** Null where the endpoint has no say: it fails, lags, or has pruned the transaction. */
  examine(
    endpoint: number,
    inclusions: Inclusion[],
    assets: Asset[],
    call: Call,
  ): Promise<(InclusionAnswer | null)[]>;
}
