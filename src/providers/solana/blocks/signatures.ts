import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Call } from '../../call';
import { InconsistentError, parseAnswer, ProviderError } from '../../provider-error';
import type { Ask } from '../node/ask';
import { slotSchema } from '../node/wire';

/** The most that a node lists at once. */
const PAGE_SIZE = 1000;
const MAX_PAGES_AROUND = 50;

const pageSchema = z.array(z.object({ signature: z.string(), slot: slotSchema }));

export type Signed = z.output<typeof pageSchema>[number];

/** The last two signatures of a page. The next page is asked for after the first, and so must begin with the second. */
type Bookmark = [before: Signed, last: Signed];

/** Lists the transactions that name an account. A node lists the newest first, while a history is read from its start. */
export class Signatures {
  /** By account, the ends of pages that were listed, newest first. A later search starts at the nearest. */
  private readonly bookmarks = new LRUCache<string, Bookmark[]>({ max: 1000 });

  constructor(private readonly ask: Ask) {}

  /** All of an account's signatures from one slot up to `to`, which may lie below the one that was asked for. */
  async first(
    account: string,
    from: number,
    asked: number,
    call: Call,
  ): Promise<{ to: number; found: Signed[] }> {
    const bookmarks = this.bookmarks.get(account) ?? [];
    let start = bookmarks.findLast(([, last]) => last.slot > from);
    let found: Signed[] = [];
    for (let bookmark = start; ;) {
      const page = await this.page(account, bookmark, asked, call);
      const [before, last] = page.slice(-2);
      found.push(...page.slice(bookmark ? 1 : 0));
      // A short page does not end the list, since a provider may give fewer than were asked for.
      if (!before || !last || last.slot < from) break;
      bookmark = [before, last];
      if (last.slot > from && found.length >= PAGE_SIZE - 1) {
        [start, found] = [bookmark, []];
        if (last.slot < (bookmarks.at(-1)?.[1].slot ?? Infinity)) bookmarks.push(bookmark);
        this.bookmarks.set(account, bookmarks);
      }
    }
    // The slot of the start has more transactions, which were listed before it.
    const to = Math.min(asked, (start?.[1].slot ?? Infinity) - 1);
    return { to, found: found.filter(({ slot }) => slot >= from && slot <= to) };
  }

  /** An account's signatures in order: at most `count` up to a slot, and as many after it. */
  async around(
    account: string,
    slot: number,
    count: number,
    finalSlot: number,
    call: Call,
  ): Promise<Signed[]> {
    const found: Signed[] = [];
    let bookmark: Bookmark | undefined;
    for (let pages = 0; pages < MAX_PAGES_AROUND; pages++) {
      const page = await this.page(account, bookmark, finalSlot, call);
      found.push(...page.slice(bookmark ? 1 : 0));
      const [before, last] = page.slice(-2);
      if (!before || !last) break;
      if ((found.at(-count)?.slot ?? Infinity) <= slot) break;
      bookmark = [before, last];
    }
    const later = found.filter((each) => each.slot > slot).length;
    return found.slice(Math.max(0, later - count), later + count).reverse();
  }

  private async page(
    account: string,
    bookmark: Bookmark | undefined,
    reached: number,
    call: Call,
  ): Promise<Signed[]> {
    const [before, expected] = bookmark ?? [];
    const terms = {
      commitment: 'finalized',
      limit: PAGE_SIZE,
      before: before?.signature,
      minContextSlot: reached,
    };
    const page = parseAnswer(
      pageSchema,
      await this.ask('getSignaturesForAddress', [account, terms], call),
      'signatures',
    );
    // A node that does not know `before` gives an empty page, which would pass for the end.
    if (expected && page[0]?.signature !== expected.signature)
      throw new InconsistentError('Provider does not go on with its list of signatures where it left off.');
    const isInOrder = page.every(({ slot }, index) => slot <= (page[index - 1]?.slot ?? slot));
    if (!isInOrder || new Set(page.map(({ signature }) => signature)).size < page.length)
      throw new ProviderError('bad_data', 'Provider listed signatures out of order.');
    return page;
  }
}
