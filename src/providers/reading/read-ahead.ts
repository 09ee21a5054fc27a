/**
 * Yields the pages that cover `from` to `to`, fetching each while the caller stores the one before.
 * The read in flight when the caller stops is dropped.
 */
export async function* readAhead<Page extends { to: number }>(
  from: number,
  to: number,
  read: (from: number, previous: Page | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let reading = from <= to ? read(from, undefined) : undefined;
  while (reading) {
    const page: Page = await reading;
    reading = page.to < to ? read(page.to + 1, page) : undefined;
    // A failure is thrown at the next `await reading`. Until then it must not count as an unhandled rejection.
    reading?.catch(() => undefined);
    yield page;
  }
}
