import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Call } from '../../adapter';
import { parseAnswer, ProviderError } from '../../provider-error';
import type { SolanaNode } from '../node/solana-node';
import { slotSchema } from '../node/wire';

/** The most that a node lists at once. */
const PAGE_SIZE = 1000;

const pageSchema = z.array(z.object({ signature: z.string(), slot: slotSchema }));

export type Signed = z.output<typeof pageSchema>[number];

/** Lists the transactions that name an account. A node lists the newest first, while a history is read from its start. */
export class Signatures {
  /** By account, the last of each page that was listed, newest first. A later search starts at the nearest. */
  private readonly bookmarks = new LRUCache<string, Signed[]>({ max: 1000 });

  constructor(private readonly node: SolanaNode) {}

  /** All of an account's from one slot up to `to`, which may lie below the one that was asked for. */
  async first(
    account: string,
    from: number,
    asked: number,
    call: Call,
  ): Promise<{ to: number; found: Signed[] }> {
    const bookmarks = this.bookmarks.get(account) ?? [];
    let start = bookmarks.findLast(({ slot }) => slot > from);
    let found: Signed[] = [];
    for (let before = start; ;) {
      const page = await this.page(account, before, asked, call);
      const last = page.at(-1);
      found.push(...page);
      // Only an empty page ends the list, since a provider may give fewer than were asked for.
      if (!last || last.slot < from) break;
      if (last.slot > from && found.length >= PAGE_SIZE) {
        [start, found] = [last, []];
        if (last.slot < (bookmarks.at(-1)?.slot ?? Infinity)) bookmarks.push(last);
        this.bookmarks.set(account, bookmarks);
      }
      before = last;
    }
    // The slot of the start has more transactions, which were listed before it.
    const to = Math.min(asked, (start?.slot ?? Infinity) - 1);
    return { to, found: found.filter(({ slot }) => slot >= from && slot <= to) };
  }

  private async page(
    account: string,
    before: Signed | undefined,
    reached: number,
    call: Call,
  ): Promise<Signed[]> {
    const terms = {
      commitment: 'finalized',
      limit: PAGE_SIZE,
      before: before?.signature,
      minContextSlot: reached,
    };
    const page = parseAnswer(
      pageSchema,
      await this.node.ask('getSignaturesForAddress', [account, terms], call),
      'signatures',
    );
    const isInOrder = page.every(
      ({ signature, slot }, index) =>
        signature !== before?.signature && slot <= ((page[index - 1] ?? before)?.slot ?? slot),
    );
    if (!isInOrder) throw new ProviderError('bad_data', 'Provider listed signatures out of order.');
    return page;
  }
}
