import { asFingerprint, type MayBeRegistered } from '../../../domain';
import { textOf } from '../../transport/http-answer';
import { TRANSFER_TOPIC } from '../node/log';
import { LogScanner } from './log-scanner';

const COMMA = ','.charCodeAt(0);
const ANY_TRANSFER = new RegExp(TRANSFER_TOPIC, 'i');
const ANY_HASH = /0x[0-9a-f]{64}/gi;

type UnregisteredLog = Pick<LogScanner, 'start' | 'end' | 'transaction' | 'place'>;

/**
 * Cuts unregistered addresses' Transfers out of an answer that lists logs, before its bytes become text. On a busy token
 * they are nearly all of it. Whatever is not written in the usual way stays, and is parsed and checked.
 */
export class LogFilter {
  /** How many logs were cut out of the last answer. */
  dropped = 0;

  constructor(private readonly mayBeRegistered: MayBeRegistered) {}

  readonly parse = (bytes: Buffer): unknown => {
    try {
      const logs = this.logsToDrop(bytes);
      this.dropped = logs.length;
      return JSON.parse(textOf(cutOut(bytes, logs)));
    } catch {
      // A gateway may add free text with a brace in it, and the cut then falls inside a string.
      this.dropped = 0;
      return JSON.parse(textOf(bytes));
    }
  };

  /**
   * A log's number depends on the others that have its index in its transaction, so if one of those stays, all do,
   * wherever in the list they are. The first log of each block stays: by it the list is checked against the headers.
   */
  private logsToDrop(bytes: Buffer): UnregisteredLog[] {
    const unregistered: UnregisteredLog[] = [];
    const stayingPlaces = new Set<number>();
    const stayingTransactions = new Set<number>();
    const log = new LogScanner(bytes);
    let previousEnd = 0;
    let previousBlock: number | undefined;
    while (log.next()) {
      const { start, end, block, transaction, place } = log;
      const followsAnother = start === previousEnd + 1 && bytes[previousEnd] === COMMA;
      if (!followsAnother) addOddTransactions(bytes.subarray(previousEnd, start), stayingTransactions);
      const mayGo = followsAnother && block === previousBlock;
      if (mayGo && !this.mayBeRegistered(log.recipient) && !this.mayBeRegistered(log.sender))
        unregistered.push({ start, end, transaction, place });
      else stayingPlaces.add(place);
      previousEnd = end;
      previousBlock = block;
    }
    if (unregistered.length > 0) addOddTransactions(bytes.subarray(previousEnd), stayingTransactions);
    return unregistered.filter(
      ({ place, transaction }) => !stayingPlaces.has(place) && !stayingTransactions.has(transaction),
    );
  }
}

/** A Transfer that the scanner skipped may have any index, and any hash near it may be its transaction's. */
function addOddTransactions(skipped: Buffer, fingerprints: Set<number>): void {
  const text = skipped.toString('latin1');
  if (ANY_TRANSFER.test(text))
    for (const [hash] of text.matchAll(ANY_HASH)) fingerprints.add(asFingerprint(hash));
}

/** Each log goes with the comma before it. */
function cutOut(bytes: Buffer, logs: UnregisteredLog[]): Buffer {
  if (logs.length === 0) return bytes;
  const kept: Buffer[] = [];
  let from = 0;
  for (const { start, end } of logs) {
    if (start - 1 > from) kept.push(bytes.subarray(from, start - 1));
    from = end;
  }
  return Buffer.concat([...kept, bytes.subarray(from)]);
}
