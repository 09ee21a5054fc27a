import type { Entry } from '../../src/domain';
import type { Call, RangePage, RangeRequest, ReportPage } from '../../src/providers';
import type { Connection } from './families';

export const CALL: Call = { signal: new AbortController().signal };

type Range = Pick<RangeRequest, 'from' | 'to'> & Partial<RangeRequest>;

/** All pages of a range, with every address watched unless the request says otherwise. */
export async function readPages(
  { adapter, chain }: Connection,
  range: Range,
  call = CALL,
): Promise<RangePage[]> {
  const request: RangeRequest = {
    assets: chain.assets.map((asset, id) => ({ ...asset, id })),
    anchor: null,
    purpose: { kind: 'inspection', isFinal: true },
    registeredAmong: (addresses) => Promise.resolve(new Set(addresses)),
    ...range,
  };
  const pages: RangePage[] = [];
  for (let { from } = range; from <= range.to;) {
    const page = await adapter.ranges.read({ ...request, from }, call);
    if (page.to < from)
      throw new Error(`The page from ${from} covers no height, so reading would never end.`);
    pages.push(page);
    from = page.to + 1;
  }
  return pages;
}

export async function readEntries(connection: Connection, range: Range, call = CALL): Promise<Entry[]> {
  return (await readPages(connection, range, call)).flatMap(({ entries }) => entries);
}

/** All pages of an address's reports of the chain's first asset, after `cursor`. */
export async function readReports(
  { adapter, chain }: Connection,
  address: string,
  cursor: string | null = null,
  call = CALL,
): Promise<ReportPage[]> {
  const position = { cursor, blockHeight: null, eventIndex: null };
  const page = await adapter.reports.fetchPage(address, chain.assets[0]!.symbol, position, call);
  return page.hasMore
    ? [page, ...(await readReports({ adapter, chain }, address, page.nextCursor, call))]
    : [page];
}
