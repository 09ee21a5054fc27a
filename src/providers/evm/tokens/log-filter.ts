import { TRANSFER_TOPIC } from '../node/log';

// A standard Transfer's topics, as every node writes them: `"topics":["0xddf2…","0x<sender>","0x<recipient>"]`.
const TOPICS = `"topics":["${TRANSFER_TOPIC}","`;
const HASH_LENGTH = 66;
const SENDER_END = TOPICS.length + HASH_LENGTH;
const RECIPIENT_END = SENDER_END + '","'.length + HASH_LENGTH;
/** Enough of a hash to tell blocks or transactions apart. A wrong answer would only keep or drop logs of unregistered addresses. */
const HASH_TAIL = 12;
const BLOCK_HASH = '"blockHash":"';
const TRANSACTION_HASH = '"transactionHash":"';

/** Where in the text one log lies, from its opening brace to just after its closing one. */
interface Span {
  start: number;
  end: number;
}

interface UnregisteredLog extends Span {
  /** The digest of the log's transaction hash. */
  transaction: number;
}

/**
 * Cuts unregistered addresses' logs out of the text of an `eth_getLogs` answer. On a busy token they are nearly all of
 * it, and parsing them took two thirds of a rescan. Whatever is not written in the usual way stays, and is parsed and
 * checked.
 */
export class LogFilter {
  /** How many logs were cut out of the last answer. */
  dropped = 0;

  constructor(private readonly mayBeRegistered: (text: string, end: number) => boolean) {}

  readonly parse = (text: string): unknown => {
    try {
      const logs = this.logsToDrop(text);
      this.dropped = logs.length;
      return JSON.parse(cutOut(text, logs));
    } catch {
      // A gateway may add free text with a brace in it, and the cut then falls inside a string.
      this.dropped = 0;
      return JSON.parse(text);
    }
  };

  /**
   * A transaction's logs are numbered together, so if one stays, all do, wherever in the list they are.
   * The first log of each block stays: by it the list is checked against the headers.
   */
  private logsToDrop(text: string): UnregisteredLog[] {
    const [blocks, transactions] = [new HashField(BLOCK_HASH), new HashField(TRANSACTION_HASH)];
    const unregistered: UnregisteredLog[] = [];
    const staying = new Set<number>();
    let previousEnd = 0;
    let previousBlock: number | undefined;
    forEachTransfer(text, (start, end, topicsAt) => {
      const block = blocks.digestIn(text, start, end);
      const transaction = transactions.digestIn(text, start, end);
      if (block === undefined || transaction === undefined) return;
      const followsAnother = start === previousEnd + 1 && text[previousEnd] === ',';
      if (!followsAnother) addTransactions(text.slice(previousEnd, start), staying);
      const mayGo = followsAnother && block === previousBlock && !staying.has(transaction);
      if (mayGo && this.isBetweenUnregistered(text, topicsAt)) unregistered.push({ start, end, transaction });
      else staying.add(transaction);
      previousEnd = end;
      previousBlock = block;
    });
    addTransactions(text.slice(previousEnd), staying);
    return unregistered.filter(({ transaction }) => !staying.has(transaction));
  }

  private isBetweenUnregistered(text: string, at: number): boolean {
    const isStandard = text[at + SENDER_END] === '"' && text[at + RECIPIENT_END + 1] === ']';
    return (
      isStandard &&
      !this.mayBeRegistered(text, at + SENDER_END) &&
      !this.mayBeRegistered(text, at + RECIPIENT_END)
    );
  }
}

/** Finds one of a log's hashes. Logs are mostly laid out alike, so the search starts where the last log had the hash. */
class HashField {
  private offset = 0;

  constructor(private readonly name: string) {}

  /** Undefined if the log lacks the field. */
  digestIn(text: string, start: number, end: number): number | undefined {
    const { name } = this;
    if (start + this.offset >= end || !text.startsWith(name, start + this.offset)) {
      const offset = text.slice(start, end).indexOf(name);
      if (offset < 0) return undefined;
      this.offset = offset;
    }
    return digestOf(text, start + this.offset + name.length);
  }
}

/** Visits each object that has a Transfer's topics, and no object within it. */
function forEachTransfer(text: string, visit: (start: number, end: number, topicsAt: number) => void): void {
  let topicsAt = 0;
  for (let start = text.indexOf('{'), next: number; start >= 0; start = next) {
    next = text.indexOf('{', start + 1);
    if (topicsAt < start) topicsAt = text.indexOf(TOPICS, start);
    if (topicsAt < 0) return;
    if (next >= 0 && next < topicsAt) continue;
    const end = text.indexOf('}', start) + 1;
    if (end === 0) return;
    if (topicsAt < end && (next < 0 || next >= end)) visit(start, end, topicsAt);
  }
}

/** Adds the digest of each transaction that this text names. */
function addTransactions(text: string, digests: Set<number>): void {
  for (let at = text.indexOf(TRANSACTION_HASH); at >= 0; at = text.indexOf(TRANSACTION_HASH, at + 1))
    digests.add(digestOf(text, at + TRANSACTION_HASH.length));
}

/** A number for the hash that begins here, whatever its letter case. A slice for each log would be slower. */
function digestOf(text: string, hashAt: number): number {
  let digest = 0;
  for (let at = hashAt + HASH_LENGTH - HASH_TAIL; at < hashAt + HASH_LENGTH; at++)
    digest = Math.imul(digest ^ (text.charCodeAt(at) | 0x20), 0x01000193);
  return digest;
}

/** Each log goes with the comma before it. */
function cutOut(text: string, logs: Span[]): string {
  const kept: string[] = [];
  let from = 0;
  for (const { start, end } of logs) {
    if (start - 1 > from) kept.push(text.slice(from, start - 1));
    from = end;
  }
  return kept.join('') + text.slice(from);
}
