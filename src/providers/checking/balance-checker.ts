import type { Asset, DecodedBlock } from '../../domain';
import type { Call } from '../call';
import type { ProviderError } from '../provider-error';

/** One payment of the coin to an address. */
export interface Inflow {
  txHash: string;
  amount: bigint;
}

/** Asks how much of the coin arrived at an address in a block. */
export interface BalanceQuestion {
  address: string;
  blockHeight: number;
  blockHash: string;
  /** All that is said to have arrived there. */
  inflows: Inflow[];
}

/** How much arrived by one endpoint's balances, allowing for what left. The answer stays true if the inflows change. */
export interface BalanceAnswer {
  atLeast: bigint;
  /** Null if the endpoint has not looked at what left the address. */
  atMost: bigint | null;
  /** What the block's transactions paid the address as their own value. For a request that `isPartial`, in any way. */
  direct: Inflow[];
}

export interface BalanceRequest {
  coin: Asset;
  /** All about one block. */
  questions: BalanceQuestion[];
  /** The block as a read has just decoded it. Only the endpoint that gave it may go by it. */
  decoded: DecodedBlock | undefined;
  /** The block is at the head, so an endpoint that does not know it may just lag. */
  isNew: boolean;
  /** The questions list one transaction's inflows only, so the endpoint must find the others in the block's trace. */
  isPartial?: boolean;
}

/** For a chain whose nodes may all show a payment of the coin that never happened. */
export interface BalanceChecker {
  /** Whether the network's rules are known well enough to believe a payment that no balance can be read for. */
  believesWithoutState: boolean;
  /** The endpoints that are worth asking now, best first: those of `Checkers`, less any whose balance calls fail. */
  available(): number[];
  /** The answers are in the order of the questions. Null if the endpoint has no state for the block. */
  ask(endpoint: number, request: BalanceRequest, call: Call): Promise<BalanceAnswer[] | null | ProviderError>;
}

/** What must have arrived if the inflows are true. A direct payment that they lack must not cover for a false one. */
export function amountDue(inflows: Inflow[], direct: Inflow[]): bigint {
  const unlisted = direct.filter(
    (own) => !inflows.some(({ txHash, amount }) => txHash === own.txHash && amount === own.amount),
  );
  return [...inflows, ...unlisted].reduce((sum, { amount }) => sum + amount, 0n);
}
