import type { Asset, Payment } from '../../../domain';
import { type Log, TRANSFER_TOPIC } from '../node/log';
import { FIRST_INDEX } from '../numbering';

export interface TokenPayment extends Payment {
  /** Where the numbers of this kind of log begin. */
  firstIndex: number;
}

const WORD = 64;
/** Some nodes give this hash to every log of the system, in whichever block. */
export const NO_TRANSACTION = `0x${'0'.repeat(WORD)}`;
const ONE_WORD_OR_MORE = /^0x[0-9a-fA-F]{64,}$/;
const THREE_WORDS = /^0x[0-9a-fA-F]{192}$/;

export function addressTopic(address: string): string {
  return `0x${address.slice(2).padStart(WORD, '0')}`;
}

/**
 * The token payments in these logs, in the order of execution. `repeats` gets the logs that may be listed twice, which only a receipt can tell.
 * A payment is left out if `mayBeRegistered` refuses the padded words of both its parties.
 */
export function tokenPayments(
  logs: Log[],
  assets: Asset[],
  repeats: Log[] = [],
  mayBeRegistered?: (word: string) => boolean,
): TokenPayment[] {
  const payments: TokenPayment[] = [];
  let sameIndex: Log[] = [];
  let asset: Asset | undefined;
  for (const log of preferReceipts(logs).toSorted(inExecutionOrder)) {
    const first = sameIndex[0];
    if (first && isListedTwice(first, log)) repeats.push(log);
    let sharesIndex = false;
    if (first && isSamePlace(first, log)) {
      const original = originalOf(log, sameIndex);
      if (original && original.placeInReceipt === undefined) repeats.push(log);
      if (original) continue;
      // Within one contract only, so that the number does not depend on which assets are read.
      sharesIndex = sameIndex.map(({ address }) => address).includes(log.address);
      sameIndex.push(log);
    } else {
      sameIndex = [log];
    }

    if (asset?.contract !== log.address) asset = assetAt(log.address, assets);
    const payment = asset && paymentOf(log, asset, sharesIndex, mayBeRegistered);
    if (payment) payments.push(payment);
  }
  return payments;
}

function assetAt(address: string, assets: Asset[]): Asset | undefined {
  return assets.findLast(({ contract }) => contract === address);
}

function paymentOf(
  log: Log,
  asset: Asset,
  sharesIndex: boolean,
  mayBeRegistered: ((word: string) => boolean) | undefined,
): TokenPayment | undefined {
  const words = argumentsOf(log);
  if (!words || (mayBeRegistered && !mayBeRegistered(words.to) && !mayBeRegistered(words.from)))
    return undefined;
  const amount = BigInt(words.amount);
  // Anybody can log a transfer of nothing in another's name, and scammers do.
  if (amount === 0n) return undefined;
  const isStandard = log.data.length === 2 + WORD;
  const usualIndex = sharesIndex ? FIRST_INDEX.sharedLogIndex : FIRST_INDEX.ordinary;
  const indexOfShape = isStandard ? usualIndex : FIRST_INDEX.unusualShape;
  return {
    txHash: log.transactionHash,
    asset,
    from: `0x${words.from.slice(-40)}`,
    to: `0x${words.to.slice(-40)}`,
    amount,
    memo: null,
    blockHeight: log.blockNumber,
    blockHash: log.blockHash,
    blockTimeMs: log.blockTimestamp ? log.blockTimestamp * 1000 : null,
    firstIndex: log.transactionHash === NO_TRANSACTION ? FIRST_INDEX.noTransaction : indexOfShape,
  };
}

/** The parties of a Transfer of nothing, which is never stored. */
export function zeroPaymentIn(log: Log): { from: string; to: string } | undefined {
  const words = argumentsOf(log);
  if (!words || BigInt(words.amount) > 0n) return undefined;
  return { from: `0x${words.from.slice(-40)}`, to: `0x${words.to.slice(-40)}` };
}

/** The addresses that a Transfer log names, if it is of a shape that is no payment. */
export function partiesOfOddLog(log: Log): string[] {
  if (argumentsOf(log)) return [];
  const words = [...log.topics.slice(1, 3), ...wordsOf(log.data).slice(0, 2)];
  return words.map((word) => `0x${word.slice(-40)}`);
}

/** Undefined for an NFT's Transfer, which has a fourth topic, and where one party is indexed, since it could be either. */
function argumentsOf({ topics, data }: Log): { from: string; to: string; amount: string } | undefined {
  if (topics[0] !== TRANSFER_TOPIC || topics.length > 3) return undefined;
  const from = topics[1];
  const to = topics[2];
  if (from && to)
    return ONE_WORD_OR_MORE.test(data) ? { from, to, amount: data.slice(0, 2 + WORD) } : undefined;
  if (from || !THREE_WORDS.test(data)) return undefined;
  const words = wordsOf(data) as [string, string, string];
  return { from: words[0], to: words[1], amount: words[2] };
}

function wordsOf(data: string): string[] {
  const words = data.toLowerCase().match(/[0-9a-f]{64}/g) ?? [];
  return words.map((word) => `0x${word}`);
}

/** Drops the listed logs that a receipt has too. Goes by content, since a node may give the two different indexes. */
function preferReceipts(logs: Log[]): Log[] {
  const isFromReceipt = (log: Log): boolean => log.placeInReceipt !== undefined;
  if (logs.every(isFromReceipt)) return logs;
  const contentOf = ({ blockHash, transactionHash, address, topics, data }: Log): string =>
    [blockHash, transactionHash, address, ...topics, data.toLowerCase()].join();
  const inReceipts = new Set(logs.filter(isFromReceipt).map(contentOf));
  if (inReceipts.size === 0) return logs;
  return logs.filter((log) => isFromReceipt(log) || !inReceipts.has(contentOf(log)));
}

/** Some nodes give several transactions one index, so the hash keeps each one's logs together. */
function inExecutionOrder(a: Log, b: Log): number {
  const byPlace = a.blockNumber - b.blockNumber || a.transactionIndex - b.transactionIndex;
  if (byPlace !== 0) return byPlace;
  if (a.transactionHash === b.transactionHash) return a.logIndex - b.logIndex;
  return a.transactionHash < b.transactionHash ? -1 : 1;
}

/** Whether the logs put one transaction at two places of its block. */
function isListedTwice(a: Log, b: Log): boolean {
  return (
    a.transactionIndex !== b.transactionIndex &&
    a.transactionHash === b.transactionHash &&
    a.blockHash === b.blockHash &&
    a.transactionHash !== NO_TRANSACTION
  );
}

function isSamePlace(a: Log, b: Log): boolean {
  return a.logIndex === b.logIndex && a.transactionHash === b.transactionHash && a.blockHash === b.blockHash;
}

function originalOf(log: Log, earlier: Log[]): Log | undefined {
  return earlier.find((other) => isSameLog(other, log));
}

function isSameLog(a: Log, b: Log): boolean {
  const [here, there] = [a.placeInReceipt, b.placeInReceipt];
  return (
    (here === undefined || there === undefined || here === there) &&
    a.address === b.address &&
    a.data.toLowerCase() === b.data.toLowerCase() &&
    a.topics.join() === b.topics.join()
  );
}
