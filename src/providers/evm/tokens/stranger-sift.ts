import { TRANSFER_TOPIC } from '../node/log';

// A standard Transfer's topics, as every node writes them: `"topics":["0xddf2…","0x<sender>","0x<recipient>"]`.
const TOPICS = `"topics":["${TRANSFER_TOPIC}","`;
const TOPIC_LENGTH = 66;
const SENDER_END = TOPICS.length + TOPIC_LENGTH;
const RECIPIENT_END = SENDER_END + '","'.length + TOPIC_LENGTH;
/** Enough of a hash to tell blocks or transactions apart. A wrong answer would only keep or drop one log that is a stranger's. */
const HASH_TAIL = 12;
const BLOCK_HASH = '"blockHash":"';
const TRANSACTION_HASH = '"transactionHash":"';

/** Where in the text one log of the list lies, from the comma before it to just after its closing brace. */
interface Span {
  start: number;
  end: number;
}

/**
 * Cuts strangers' logs out of the text of an `eth_getLogs` answer. On a busy token they are nearly all of it, and
 * parsing them took two thirds of a rescan. Whatever is not written in the usual way stays, and is parsed and checked.
 */
export class StrangerSift {
  /** How many logs were cut out of the last answer. */
  dropped = 0;

  constructor(private readonly mayBeWatched: (text: string, end: number) => boolean) {}

  readonly parse = (text: string): unknown => {
    try {
      return JSON.parse(this.sift(text));
    } catch {
      // A gateway may add free text with a brace in it, and the cut then falls inside a string.
      this.dropped = 0;
      return JSON.parse(text);
    }
  };

  private sift(text: string): string {
    const kept: string[] = [];
    let from = 0;
    this.dropped = 0;
    for (const run of this.runsOfStrangers(text)) {
      const spans = withoutNeighboursOwn(text, run);
      const [first, last] = [spans[0], spans.at(-1)];
      if (!first || !last) continue;
      kept.push(text.slice(from, first.start));
      from = last.end;
      this.dropped += spans.length;
    }
    return kept.join('') + text.slice(from);
  }

  /** Strangers' logs that follow each other. The first log of each block is in none: by it the list is checked against the headers. */
  private runsOfStrangers(text: string): Span[][] {
    const runs: Span[][] = [];
    let [block, blockOffset, previousEnd] = ['', 0, -1];
    for (let at = text.indexOf(TOPICS), end: number; at >= 0; at = text.indexOf(TOPICS, end)) {
      // The nearest braces are the log's own, unless `isFlat` finds an object in it.
      end = text.indexOf('}', at + SENDER_END) + 1;
      if (end === 0) break;
      const span = { start: text.lastIndexOf('{', at) - 1, end };
      // The logs of a block are mostly laid out alike, so its hash is first looked for where it last was.
      const isAsBefore = block !== '' && text.slice(at + blockOffset, at + blockOffset + HASH_TAIL) === block;
      let beginsBlock = false;
      if (!isAsBefore) {
        const tailAt = hashTailAt(text, span, BLOCK_HASH);
        const tail = tailAt < 0 ? '' : text.slice(tailAt, tailAt + HASH_TAIL);
        beginsBlock = tail === '' || tail !== block;
        [block, blockOffset] = [tail, tailAt - at];
      }
      const isInList = text[span.start - 1] === '}' && text[span.start] === ',' && isFlat(text, span, at);
      if (beginsBlock || !isInList || !this.isBetweenStrangers(text, at)) continue;
      if (span.start === previousEnd) runs.at(-1)?.push(span);
      else runs.push([span]);
      previousEnd = span.end;
    }
    return runs;
  }

  private isBetweenStrangers(text: string, at: number): boolean {
    const isStandard = text[at + SENDER_END] === '"' && text[at + RECIPIENT_END + 1] === ']';
    return (
      isStandard && !this.mayBeWatched(text, at + SENDER_END) && !this.mayBeWatched(text, at + RECIPIENT_END)
    );
  }
}

/** A transaction's logs are numbered together, so those that belong with a log before or after the run stay. */
function withoutNeighboursOwn(text: string, run: Span[]): Span[] {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const before = transactionOf(text, { start: text.lastIndexOf('{', start), end: start });
  const after = transactionOf(text, { start: end, end: text.indexOf('}', end) });
  const first = run.findIndex((span) => transactionOf(text, span) !== before);
  const last = run.findLastIndex((span) => transactionOf(text, span) !== after);
  return first < 0 ? [] : run.slice(first, last + 1);
}

function isFlat(text: string, { start, end }: Span, topicsAt: number): boolean {
  const nextOpening = text.indexOf('{', topicsAt);
  return text.indexOf('}', start) === end - 1 && (nextOpening < 0 || nextOpening >= end);
}

/** Empty if the log lacks it. */
function transactionOf(text: string, span: Span): string {
  const at = hashTailAt(text, span, TRANSACTION_HASH);
  return at < 0 ? '' : text.slice(at, at + HASH_TAIL);
}

/** Where the last characters of a log's hash begin, or -1 if it lacks that field. */
function hashTailAt(text: string, { start, end }: Span, field: string): number {
  const at = text.slice(start, end).indexOf(field);
  return at < 0 ? -1 : start + at + field.length + TOPIC_LENGTH - HASH_TAIL;
}
