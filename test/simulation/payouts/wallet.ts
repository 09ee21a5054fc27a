import type { Pool } from './pool';

/** One payment that the exchange owes. */
export interface Owed {
  reference: string;
  to: string;
  asset: string;
  rawAmount: bigint;
}

/** A transaction of the exchange's wallet, with the truth about it. */
export interface Signed<Transaction = unknown> {
  raw: string;
  hash: string;
  /** As its model chain holds it. */
  transaction: Transaction;
  /** What it is signed for. A cancellation has none. */
  owed: Owed[];
  /** What it pays if it is mined: less than `owed` if it fails or skips a payee. */
  pays: Owed[];
  /** Its nonce or its inputs, which only one transaction can use. */
  spends: string[];
  /** The nonce that must be used before its own. */
  follows?: string;
  selfContained?: boolean;
}

/** The exchange's keys on one kind of chain. */
export interface Wallet<Transaction = any> {
  addresses: string[];
  payees: string[];
  /** By symbol. */
  decimals: Record<string, number>;
  /** Whether a transaction that is never sent holds up the later ones. */
  hasNonces: boolean;
  pool: Pool<Transaction>;
  /** With `rival`, the transaction shares its nonce or one of its inputs. */
  sign(owed: Owed[], rival?: Signed<Transaction>): Promise<Signed<Transaction>>;
  send(signed: Signed<Transaction>): void;
}
