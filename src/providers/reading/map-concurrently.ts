import { Readable } from 'node:stream';

/** The results in order. After a failure, no more work is started. */
export async function mapConcurrently<Item, Result>(
  items: Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  if (items.length === 0) return results;
  await Readable.from(items.keys()).forEach(
    async (index: number) => void (results[index] = await work(items[index] as Item)),
    { concurrency },
  );
  return results;
}
