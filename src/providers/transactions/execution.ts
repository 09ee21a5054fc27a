import { type Asset, toDecimal } from '../../domain';

// These types are stored as JSON with their watch.

export interface PaymentMade {
  /** Null for what is minted or has several senders, and `to` for what is burnt. */
  from: string | null;
  to: string | null;
  asset: string;
  amount: string;
  rawAmount: string;
  memo: string | null;
}

export interface Fee {
  /** Null if the chain's coin is not listed. */
  asset: string | null;
  amount: string;
}

export interface RequestedPayment {
  to: string;
  /** As an asset has it. It may be that of no listed asset. */
  contract: string | null;
  rawAmount: string;
  memo: string | null;
}

/** A transaction that was not mined when a watched one spent its output, directly or through others. */
export interface Ancestor {
  txHash: string;
  inputs: string[];
  /** A hash of what it pays. */
  outputs: string;
}

/** What a transaction asks for, which can be read before it runs. */
export interface TransactionRequest {
  /** Set if it is one plain payment. */
  payment: RequestedPayment | null;
  /**
   * Set if it does nothing but pay, once or many times, so that nothing of it outlives it: the `contract` of each asset
   * that it pays. `payment` says as much of a single payment.
   */
  paysOnly?: (string | null)[];
  /** Set if `payment` is only what the balances show of a call, of which something else may outlive it. */
  mayDoMore?: true;
  /** The transaction carries a call that is signed apart from it, and that another transaction could carry too. */
  isRelayed: boolean;
  /**
   * The names of what only one transaction can use, such as earlier outputs, where that is no plain nonce. Another
   * transaction that uses one of them replaces it.
   */
  inputs?: string[];
  /** Where a transaction expires, and says when. */
  deadline?: number;
  /** Where a transaction expires some blocks after a block that it names: that block's hash. */
  expiresAfter?: string;
}

/** What a final transaction did. Endpoints must agree on all of it. */
export interface Execution {
  /** Where a transaction has several hashes: the one that its transfers carry. */
  minedAs?: string;
  from: string | null;
  nonce: number | null;
  request: TransactionRequest;
  /** In our own words, with no full stop. Set only if it is certain that nothing it asked for took effect. */
  failure: string | null;
  /** The relayed call may not have been used up, and can then run under another hash. */
  mayRunAgain: boolean;
  /** The transaction does nothing but use its nonce. */
  isCancellation: boolean;
  payments: PaymentMade[];
  /** The symbols of the assets of which `payments` is sure to lack none. */
  completeAssets: string[];
  /** The addresses that got a token that is not listed. */
  otherPayees: string[];
}

export function paymentMade(
  asset: Asset,
  { from, to, amount }: { from: string | null; to: string | null; amount: bigint },
  memo: string | null = null,
): PaymentMade {
  const rawAmount = String(amount);
  return { from, to, asset: asset.symbol, amount: toDecimal(rawAmount, asset.decimals), rawAmount, memo };
}

/** `coinDecimals` counts if the chain's coin is not listed. */
export function feeOf(baseUnits: bigint, assets: Asset[], coinDecimals: number): Fee {
  const coin = assets.find(({ native }) => native);
  return {
    asset: coin?.symbol ?? null,
    amount: toDecimal(String(baseUnits), coin?.decimals ?? coinDecimals),
  };
}
