/** Coins that moved, and that no failure took back. */
export interface CoinMove {
  /** Null for coins that come from outside the network, and `to` for those that leave it. */
  from: string | null;
  to: string | null;
  amount: bigint;
  /** The network itself moved the coins, and no call did. */
  isSystemMove?: boolean;
}

/** One transaction's moves, in execution order. */
export type CoinMoves = CoinMove[] & {
  /** What was charged and refunded for the transaction, where the network shows that. It replaces the receipt's fee. */
  charges?: CoinMove[];
};
