import type { Asset, Chain } from '../../domain';

/** One asset at one bare address. Its memos share it. */
export interface BalanceKey {
  assetId: number;
  address: string;
}

export interface AssetOnChain {
  chain: Chain;
  asset: Asset;
}

export interface Scope {
  /** In the order of their ids. */
  assets: AssetOnChain[];
  accountId?: string;
  address?: string;
}

/** Just after a block, or a time. Both are included. */
export type Moment = { height: number } | { time: Date };

/** What an address had on the chain after a block. Rows at or below that block are not added to this amount. */
export interface OpeningAmount extends BalanceKey {
  amount: bigint;
  height: number;
  timeMs: number;
}

/** A difference from the chain that an admin has accepted. */
export interface NewAdjustment extends BalanceKey {
  addressId: string;
  amount: bigint;
  blockHeight: number;
  blockTime: Date;
  reconciliationId: string;
  reason: string;
  createdBy: string;
}

/** What the books say of a balance after a block. Amounts are in base units. */
export interface Standing {
  /** What the address should have on the chain. Held transfers count, since the chain has them. */
  expected: bigint;
  /** The part of `expected` that is not confirmed. */
  held: bigint;
  /** The block of the balance's newest adjustment. */
  adjustedHeight: number | null;
  /** The block of the opening amount, if that includes funds which no rows explain. */
  unexplainedHeight: number | null;
}
