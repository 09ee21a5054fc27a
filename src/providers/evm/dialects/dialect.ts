import type { Entry } from '../../../domain';
import type { CoinMove, CoinMoves } from '../coin/coin-move';
import type { Log } from '../node/log';
import type { Block, EvmTransaction, Receipt } from '../node/wire';

/** What a fee depends on, besides the receipt. */
export type FeeTerms = Pick<EvmTransaction, 'type' | 'gasPrice' | 'feeCurrency'>;

/** Undefined if the receipt lacks what every such receipt has. */
export type ReceiptReader = (receipt: Receipt) => CoinMoves | undefined;

export interface TransactionType {
  /** The transaction may move coins without a `value`, so a block's trace that leaves it out is incomplete. */
  needsTrace?: boolean;
  /** The transaction's `mint` goes to its sender, even if it fails. It then has no call at all. */
  mints?: boolean;
  /** Whatever the transaction moves is a charge or a refund. */
  paysNobody?: boolean;
  /** Reads the coins from the receipt, where traces leave this type out or show it empty. */
  movesInReceipt?: ReceiptReader;
}

/** The rules of one kind of EVM network. Each dialect starts from Ethereum's, and overrides what differs. */
export interface Dialect {
  /** What the key `dialect` of the chains file says. */
  name: string;
  /** The chain ids that are known to follow these rules. */
  networks: number[];
  /** A field that only these networks' blocks have. Their coin cannot be read without the dialect. */
  telltaleField?: string;

  /** A type that is not listed is traced only if the transaction has a `value`. */
  types: Record<number, TransactionType | undefined>;
  /** The coins that a block moves outside its transactions. */
  movesOfBlock: (block: Omit<Block, 'parentHash'>) => CoinMove[];
  /** The coins that a block mints because a transaction logged an order for them. `mayBeIn` tests a header's bloom. */
  loggedMints?: { mayBeIn: (logsBloom: unknown) => boolean; mintIn: (log: Log) => CoinMove[] };
  /** Reads every transaction's coins from its receipt, where traces mislead. No trace is asked for then. */
  movesInReceipt?: ReceiptReader;
  /** The type of the call frames that show what the network itself moves. */
  systemFrame?: string;

  /** What the sender paid, in wei. Null where the receipt does not tell. */
  feePaid: (receipt: Receipt, terms: FeeTerms) => bigint | null;
  /** Finds charges and refunds in a transaction's root frame. */
  chargesInTrace?: (root: unknown) => CoinMove[] | undefined;
  /** Refunds show in no receipt, so the coin cannot be listed with `traces: false`. */
  onlyTracesShowFees?: boolean;
  /** A fee may be paid in a token, so even a transaction that failed has true logs. */
  logsTokenFees?: boolean;
  /** Nets a token's reserve for a fee against its return. The other entries keep their numbers. */
  withoutFeeReserves?: (entries: Entry[]) => Entry[];

  /** Contracts that look like a token of the coin, and whose logs cannot give its deposits and balances. */
  coinMirrors: string[];
  /** The token that moves the coin's own balance. Its payments show in no trace, and the others in no log. */
  coinContract?: (network: string | null) => string;
  /** The wrapped coins that log no `Transfer` when they are made or redeemed. */
  wrappers: string[];
  /** The address of Multicall3, where that is deployed. */
  multicall: string;
}

/** Legacy transactions may name no type. */
export function typeRules({ types }: Dialect, type: number | null | undefined): TransactionType {
  return types[type ?? 0] ?? {};
}

/** Undefined unless the coins of this type of transaction are read from its receipt. */
export function receiptReaderOf(
  dialect: Dialect,
  type: number | null | undefined,
): ReceiptReader | undefined {
  return dialect.movesInReceipt ?? typeRules(dialect, type).movesInReceipt;
}

/** The address of a contract that is part of the network, such as `0x…800a`. */
export function systemAddress(lastDigits: string): string {
  return `0x${lastDigits.padStart(40, '0')}`;
}
