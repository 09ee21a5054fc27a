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

/** Whose balances are wanted. */
export interface Scope {
  /** In the order of their ids. */
  assets: AssetOnChain[];
  accountId?: string;
  address?: string;
}

/** Just after a block, or a time. Both are included. */
export type Moment = { height: number } | { time: Date };

/** What the chain held after a block. Rows at or below that block are not added to it. */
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
