import { TRANSFER_TOPIC } from '../node/log';

// A standard Transfer's topics, as every node writes them: `"topics":["0xddf2…","0x<sender>","0x<recipient>"]`.
const TOPICS = `"topics":["${TRANSFER_TOPIC}","`;
const TOPIC_LENGTH = 66;
const SENDER_END = TOPICS.length + TOPIC_LENGTH;
const RECIPIENT_END = SENDER_END + '","'.length + TOPIC_LENGTH;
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

  readonly sift = (text: string): string => {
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
  };

  /** Strangers' logs that follow each other. The first log of each block is in none: by it the list is checked against the headers. */
  private runsOfStrangers(text: string): Span[][] {
    const runs: Span[][] = [];
    let [block, previousEnd] = ['', -1];
    for (let at = text.indexOf(TOPICS); at >= 0; at = text.indexOf(TOPICS, at + RECIPIENT_END)) {
      // A log holds no object and no free text, so the nearest braces are its own.
      const span = { start: text.lastIndexOf('{', at) - 1, end: text.indexOf('}', at) + 1 };
      const hash = hashIn(text, span, BLOCK_HASH);
      const beginsBlock = hash === '' || hash !== block;
      block = hash;
      const isInList = text.startsWith('},', span.start - 1) && span.end > 0;
      if (beginsBlock || !isInList || !this.isBetweenStrangers(text, at)) continue;
      if (span.start === previousEnd) runs.at(-1)?.push(span);
      else runs.push([span]);
      previousEnd = span.end;
    }
    return runs;
  }

  private isBetweenStrangers(text: string, at: number): boolean {
    const isStandard = text.startsWith('","', at + SENDER_END) && text.startsWith('"]', at + RECIPIENT_END);
    return (
      isStandard && !this.mayBeWatched(text, at + SENDER_END) && !this.mayBeWatched(text, at + RECIPIENT_END)
    );
  }
}

/** A transaction's logs are numbered together, so those that belong with a log before or after the run stay. */
function withoutNeighboursOwn(text: string, run: Span[]): Span[] {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const before = hashIn(text, { start: text.lastIndexOf('{', start), end: start }, TRANSACTION_HASH);
  const after = hashIn(text, { start: end, end: text.indexOf('}', end) }, TRANSACTION_HASH);
  const first = run.findIndex((span) => hashIn(text, span, TRANSACTION_HASH) !== before);
  const last = run.findLastIndex((span) => hashIn(text, span, TRANSACTION_HASH) !== after);
  return first < 0 ? [] : run.slice(first, last + 1);
}

/** Empty if the log lacks the field. */
function hashIn(text: string, { start, end }: Span, field: string): string {
  const log = text.slice(start, end);
  const at = log.indexOf(field);
  return at < 0 ? '' : log.slice(at + field.length, at + field.length + TOPIC_LENGTH);
}
