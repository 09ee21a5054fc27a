/** An amount that left a registered address. */
export interface Outflow {
  address: string;
  assetId: number;
  /** In base units. */
  amount: string;
  counterparty: string | null;
}

/**
 * What verification has shown of where an incoming transfer came from, beyond its own fields and its transaction's other
 * transfers. It is stored as JSON, since the transfer may be announced long after. Most transfers have none.
 */
export interface Origin {
  /** Who paid, where the transfer has no `counterparty`. Null stands for a payer with no address. */
  payers?: (string | null)[];
  /** Those who sent the transaction, and are not the transfer's initiator, counterparty or payers. */
  cosigners?: string[];
  /** The transfer is the rent of its address's own token account. */
  isRent?: boolean;
  /** What left registered addresses in the transaction and has no transfer, such as an asset that is not watched. */
  outflows?: Outflow[];
  /** All of the transfer's asset that registered addresses got, where some of that has no transfer. */
  received?: string;
}
