import type { BlockRange } from '../domain';

/** What a page says about the reads after it. */
interface Paged {
  to: number;
  /** How many blocks the next pages should have. Without it, one is read at a time, and takes what it can. */
  nextSize?: number;
}

interface Read<Page> {
  page: Page;
  tookMs: number;
}

interface Part<Page> {
  from: number;
  to: number;
  reading?: Promise<Read<Page>>;
  read?: Read<Page>;
}

/** Pages that take longer than this are queueing for the provider's rate, and more at once would only add to the queue. */
const SLOW_PAGE_MS = 3000;

/**
 * Yields the pages that cover the range in order, reading up to `mostAtOnce` of them meanwhile. Those that are ready
 * come together, so that they can share a commit. Once `isEnding`, it starts no more, and still yields those that were
 * started, since their calls have been paid for.
 */
export async function* readInParallel<Page extends Paged>(
  { fromBlock, toBlock }: BlockRange,
  mostAtOnce: number,
  read: (from: number, to: number) => Promise<Page>,
  isEnding: (pagesNotStored: number) => boolean,
): AsyncGenerator<Page[]> {
  const parts: Part<Page>[] = fromBlock <= toBlock ? [{ from: fromBlock, to: toBlock }] : [];
  let [width, size] = [1, Infinity];

  /** False if it was started before. */
  const start = (index: number): boolean => {
    const part = parts[index];
    if (!part || part.reading) return false;
    if (part.to - part.from >= size) {
      parts.splice(index + 1, 0, { from: part.from + size, to: part.to });
      part.to = part.from + size - 1;
    }
    const startedAt = performance.now();
    part.reading = read(part.from, part.to).then((page) => ({ page, tookMs: performance.now() - startedAt }));
    // A failure is thrown when its turn comes. Until then it must not count as an unhandled rejection.
    part.reading.then(
      (done) => (part.read = done),
      () => undefined,
    );
    return true;
  };

  start(0);
  while (parts[0]?.reading) {
    const pages: Page[] = [];
    for (let done: Read<Page> | undefined = await parts[0].reading; done; done = parts[0]?.read) {
      const { page, tookMs } = done;
      const { to } = parts.shift() as Part<Page>;
      if (page.to < to) parts.unshift({ from: page.to + 1, to });
      pages.push(page);
      size = page.nextSize ?? Infinity;
      width = tookMs > SLOW_PAGE_MS ? Math.ceil(width / 2) : mostAtOnce;
      if (page.nextSize === undefined) width = 1;
    }
    let inFlight = parts.filter(({ reading }) => reading).length;
    // The first is started whatever the width, or those behind it could never be yielded.
    for (
      let index = 0;
      index < parts.length && (index === 0 || inFlight < width) && !isEnding(inFlight + pages.length);
      index++
    )
      if (start(index)) inFlight++;
    yield pages;
  }
}
