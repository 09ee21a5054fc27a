import type { Asset } from './chains/chain';
import type { Direction, Memo } from './transfer';

/**
 * One side of what moved: an amount of an asset that entered or left one address on a followed chain. The entry becomes
 * a transfer if that address is registered.
 */
export interface Entry {
  txHash: string;
  asset: Asset;
  address: string;
  direction: Direction;
  /**
   * Tells apart a transaction's entries for one address and asset, whatever their direction. The index must be the same
   * at every read.
   */
  eventIndex: number;
  /**
   * On a `SELF` entry whose memo may be a customer's: the `eventIndex` of that customer's transfer. It must differ
   * from that of every entry.
   */
  inboundIndex?: number;
  /** The amount in base units, always above zero. */
  amount: bigint;
  /** The other side, where there is exactly one. */
  counterparty: string | null;
  memo: Memo | null;
  blockHeight: number;
  blockHash: string | null;
  /** Null if the reader skipped its checks because the address was not registered. Such an entry must not be stored. */
  blockTimeMs: number | null;
  /** The entry needs this many confirmations whatever the chain's finality, as a block's reward may. */
  minConfirmations?: number;
  /** Whether only a trace shows the entry, as for coins that a contract sent. */
  needsTrace?: boolean;
  /** Only where a transaction is explained: why no read yields the entry, and what to do. */
  uncreditable?: string;
  /** The number of the endpoint that gave the entry. */
  readBy?: number;
  /** The number of an endpoint whose earlier trace of the block lacked the entry. */
  missedBy?: number;
}

/** An amount that went from one address to another, for chains that describe what moved in that way. */
export interface Payment extends Omit<Entry, 'address' | 'direction' | 'eventIndex' | 'counterparty'> {
  /** Null for coins that are minted, and `to` for those that are burnt. */
  from: string | null;
  to: string | null;
}

/** The sender's entry and then the recipient's, or a single one if they are the same. */
export function entriesOf(payment: Payment, senderIndex: number, recipientIndex: number): Entry[] {
  const { from, to } = payment;
  const entries: Entry[] = [];
  if (from !== null) entries.push(sideOf(payment, from, senderIndex));
  if (to !== null && to !== from) entries.push(sideOf(payment, to, recipientIndex));
  return entries;
}

/** The entry of one of a payment's two parties. */
export function sideOf(payment: Payment, address: string, eventIndex: number): Entry {
  const { from, to } = payment;
  const isSender = address === from;
  const senderSide = from === to ? 'SELF' : 'OUTBOUND';
  const { txHash, asset, amount, memo, blockHeight, blockHash, blockTimeMs, needsTrace } = payment;
  return {
    txHash,
    asset,
    address,
    direction: isSender ? senderSide : 'INBOUND',
    eventIndex,
    amount,
    counterparty: isSender ? to : from,
    memo,
    blockHeight,
    blockHash,
    blockTimeMs,
    needsTrace,
    readBy: undefined,
  };
}
