import { fingerprintOf } from '../../../domain';
import { TRANSFER_TOPIC } from '../node/log';

const OPEN = '{'.charCodeAt(0);
const CLOSE = '}'.charCodeAt(0);
const QUOTE = '"'.charCodeAt(0);
const END_OF_LIST = ']'.charCodeAt(0);
const HASH_LENGTH = 66;
const NEXT_TOPIC = '","'.length + HASH_LENGTH;
/** Larger indexes count as one, since a number cannot tell all of them apart. */
const MAX_INDEX = 2 ** 31;

/**
 * Steps through the standard Transfer logs in the bytes of a JSON answer, and gives fingerprints of their fields. It
 * skips any log that is not written in the usual way, with no spaces and no object inside.
 */
export class LogScanner {
  /** Where the log lies, from its opening brace to just after its closing one. */
  start = 0;
  end = 0;
  block = 0;
  transaction = 0;
  /** Of the transaction's hash together with the log's index. */
  place = 0;
  sender = 0;
  recipient = 0;

  private readonly view: DataView;
  private readonly topics = new Field(`"topics":["${TRANSFER_TOPIC}","`);
  private readonly blockHash = new Field('"blockHash":"');
  private readonly transactionHash = new Field('"transactionHash":"');
  private readonly logIndex = new Field('"logIndex":"0x');
  private nextOpen: number;

  constructor(private readonly bytes: Buffer) {
    this.view = viewOf(bytes);
    this.nextOpen = bytes.indexOf(OPEN);
  }

  /** False when no log is left. */
  next(): boolean {
    const { bytes } = this;
    while (this.nextOpen >= 0) {
      this.start = this.nextOpen;
      this.nextOpen = bytes.indexOf(OPEN, this.start + 1);
      if (this.end <= this.start) this.end = bytes.indexOf(CLOSE, this.start) + 1;
      if (this.end === 0) return false;
      const isFlat = this.nextOpen < 0 || this.nextOpen >= this.end;
      if (isFlat && this.readFields()) return true;
    }
    return false;
  }

  private readFields(): boolean {
    const { bytes, view, end } = this;
    const senderEnd = this.find(this.topics) + HASH_LENGTH;
    const recipientEnd = senderEnd + NEXT_TOPIC;
    if (recipientEnd >= end || bytes[senderEnd] !== QUOTE || bytes[recipientEnd + 1] !== END_OF_LIST)
      return false;
    const blockEnd = this.find(this.blockHash) + HASH_LENGTH;
    const transactionEnd = this.find(this.transactionHash) + HASH_LENGTH;
    const indexAt = this.find(this.logIndex);
    if (Math.max(blockEnd, transactionEnd, indexAt) >= end) return false;

    this.sender = fingerprintOf(view, senderEnd);
    this.recipient = fingerprintOf(view, recipientEnd);
    this.block = fingerprintOf(view, blockEnd);
    this.transaction = fingerprintOf(view, transactionEnd);
    this.place = (this.transaction + this.indexAt(indexAt)) | 0;
    return true;
  }

  /** Where the field's value begins, or the log's end if it lacks the field. */
  private find(field: Field): number {
    const { start, end } = this;
    const { name } = field;
    if (start + field.offset + name.length > end || !field.isAt(this.view, start + field.offset)) {
      const offset = this.bytes.subarray(start, end).indexOf(name);
      if (offset < 0) return end;
      field.offset = offset;
    }
    return start + field.offset + name.length;
  }

  private indexAt(digitsAt: number): number {
    let index = 0;
    for (let at = digitsAt; at < this.end && this.bytes[at] !== QUOTE; at++) {
      const digit = this.view.getUint8(at);
      // The letters a to f, in either case, have bit 6 set, and 1 to 6 in their low bits.
      index = Math.min(MAX_INDEX, index * 16 + (digit & 0xf) + 9 * (digit >> 6));
    }
    return index;
  }
}

class Field {
  readonly name: Buffer;
  /** Where the last log had the field. Logs are mostly laid out alike, so that spares a search. */
  offset = 0;
  private readonly words: DataView;

  constructor(name: string) {
    this.name = Buffer.from(name);
    this.words = viewOf(this.name);
  }

  isAt(view: DataView, at: number): boolean {
    const { words } = this;
    const last = this.name.length - 4;
    for (let offset = 0; offset < last; offset += 4)
      if (view.getInt32(at + offset, true) !== words.getInt32(offset, true)) return false;
    return view.getInt32(at + last, true) === words.getInt32(last, true);
  }
}

function viewOf({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}
