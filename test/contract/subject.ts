import type { Reply } from '../../tools/devkit/http-server';

/** What the conformance suite has to be told about one family. */
export interface Subject {
  /** A valid entry of the chains file, less `provider`. Nothing is called with it. */
  settings: object;
  address: Spellings;
  txHash: Spellings;
  /** The largest answer that it reads, if that is not the default. */
  maxAnswerBytes?: number;
  /** Its chain shows only what each address gained in a transaction all in all, so 2 and 3 come as 5. */
  netsPayments?: boolean;
  /** Every family that has a provider needs it. */
  startProvider?: () => Promise<Provider>;
}

export interface Spellings {
  stored: string;
  /** Other ways to write the same one. */
  pasted: string[];
  /** Empty only for a family that does not know its chain, and so takes any text. */
  malformed: string[];
}

/**
 * A running provider with two transactions from one payer. The first pays 1 to `address`.
 * The second pays somebody else, and then 2 and 3 to `address`. Its pages are as small as it allows.
 */
export interface Provider {
  /** Setting `onRequest` answers in its place. */
  server: { onRequest: (...request: never[]) => Reply | undefined | Promise<Reply | undefined> };
  /** Its entry in the chains file. */
  chain: object;
  address: string;
  /** Every family that reads blocks needs it. */
  blocks?: Blocks;
}

export interface Blocks {
  /** Both transactions are final at this head. */
  head: number;
  payer: string;
  /** The first transaction. */
  payment: { txHash: string; blockHeight: number };
  /** A valid `network` setting that is not this provider's. */
  otherNetwork: string;
}
