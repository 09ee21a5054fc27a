import type { BlockRange } from '../../domain';

/** What a page says about the reads after it. */
interface Paged {
  to: number;
  entries: unknown[];
  /** How many blocks the next pages should have. Without a size, one page is read at a time, and takes what it can. */
  nextSize?: number;
}

interface Part<Page> {
  from: number;
  to: number;
  reading?: Promise<Page>;
  page?: Page;
}

interface ParallelRead<Page> extends BlockRange {
  /** The size of the first pages, as for `nextSize`. */
  firstSize: number | undefined;
  maxAtOnce: number;
  read: (from: number, to: number) => Promise<Page>;
  /** Whether to start no more pages, given how many are started and not stored. Started pages are still yielded while they adjoin. */
  isEnding: (pagesNotStored: number) => boolean;
}

/** Pages that take longer than this are queueing for the provider's rate, and more at once would only add to the queue. */
const SLOW_PAGE_MS = 3000;
/** Bounds the memory of the pages that wait for their commit. */
const MAX_ENTRIES = 4000;
/** How many pages are read at once until their size is known. */
const FIRST_PAGES = 8;

/** Reads several pages of a range at once, and yields them in order. Pages that are ready come together, to share a commit. */
export class ParallelPages<Page extends Paged> {
  /** All that is not yet yielded, in order. */
  private parts: Part<Page>[];
  private size: number | undefined;
  private width: number;
  /** How many pages may be started and not yet yielded. */
  private room: number;
  private running = 0;
  private hasFailed = false;
  /** The pages that the caller is storing. */
  private yielded = 0;

  constructor(private readonly terms: ParallelRead<Page>) {
    const { fromBlock, toBlock, firstSize, maxAtOnce } = terms;
    this.parts = fromBlock <= toBlock ? [{ from: fromBlock, to: toBlock }] : [];
    [this.size, this.width, this.room] = [firstSize, maxAtOnce, Math.min(maxAtOnce, FIRST_PAGES)];
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page[]> {
    try {
      this.start(this.parts[0]);
      this.startMore();
      while (this.parts[0]?.reading) {
        await this.parts[0].reading;
        const pages = this.takeReady();
        this.yielded = pages.length;
        this.startMore();
        if (pages.length > 0) yield pages;
        this.yielded = 0;
        this.startMore();
      }
    } finally {
      this.parts = [];
    }
  }

  private takeReady(): Page[] {
    const pages: Page[] = [];
    for (let [part] = this.parts; part?.page; [part] = this.parts) {
      const { from, to, page } = part;
      // Blocks that cannot be read go on beyond this part. One read of all the rest finds their end, and makes one gap.
      if (page.nextSize === undefined && page.to === to && to < this.terms.toBlock) {
        this.parts = [{ from, to: this.terms.toBlock }];
        this.size = undefined;
        this.start(this.parts[0]);
        break;
      }
      this.parts.shift();
      pages.push(page);
    }
    return pages;
  }

  private startMore(): void {
    const { isEnding } = this.terms;
    // `start` may split a part, which adds the next one.
    for (
      let index = 0, started = this.parts.filter(({ reading }) => reading !== undefined).length;
      index < this.parts.length;
      index++
    ) {
      if (this.parts[index]?.reading) continue;
      const hasRoom =
        !this.hasFailed && this.size !== undefined && this.running < this.width && started < this.room;
      // The first page needs no room, or the pages behind it could never be yielded.
      if (isEnding(this.yielded + started) || (index > 0 && !hasRoom)) return;
      this.start(this.parts[index]);
      started++;
    }
  }

  private start(part: Part<Page> | undefined): void {
    if (!part) return;
    const { size = Infinity } = this;
    if (part.to - part.from >= size) {
      this.addRest(part, part.from + size);
      part.to = part.from + size - 1;
    }
    const startedAt = performance.now();
    this.running++;
    part.reading = this.terms.read(part.from, part.to).finally(() => this.running--);
    part.reading.then(
      (page) => {
        if (!this.parts.includes(part)) return;
        part.page = page;
        if (page.to < part.to) this.addRest(part, page.to + 1);
        this.adapt(part, page, performance.now() - startedAt);
        this.startMore();
      },
      // A failure is thrown when its turn comes, and what lies behind it would be read in vain.
      () => (this.hasFailed ||= this.parts.includes(part)),
    );
  }

  private addRest(part: Part<Page>, from: number): void {
    this.parts.splice(this.parts.indexOf(part) + 1, 0, { from, to: part.to });
  }

  private adapt(part: Part<Page>, { to, entries, nextSize }: Page, tookMs: number): void {
    const { maxAtOnce } = this.terms;
    this.size = nextSize;
    this.width = tookMs > SLOW_PAGE_MS ? Math.ceil(this.width / 2) : maxAtOnce;
    // While pages are still doubling, many small ones would cost more calls than a few large ones.
    const isDoubling = to === part.to && (nextSize ?? 0) >= 2 * (to - part.from + 1);
    this.room = isDoubling ? 1 : Math.min(2 * maxAtOnce, Math.ceil(MAX_ENTRIES / (entries.length + 1)));
  }
}
