import { type Call, PrunedError, type RangePage, type RangeReader, type RangeRequest } from '../../providers';
import type { Gap } from '../chains';

export interface PastPage extends Pick<RangePage, 'from' | 'to' | 'entries'> {
  gaps: Gap[];
}

/** Reads a page of final blocks. Those that are older than any endpoint keeps come back as a page that is all gap. */
export async function readPast(
  reader: RangeReader,
  request: Omit<RangeRequest, 'lastRead'>,
  call: Call,
): Promise<PastPage> {
  try {
    const { from, to, entries, gaps = [] } = await reader.read({ ...request, lastRead: true }, call);
    return { from, to, entries, gaps };
  } catch (error) {
    if (!(error instanceof PrunedError)) throw error;
    const { from } = request;
    const to = Math.min(request.to, Math.max(from, error.oldestHeight - 1));
    return {
      from,
      to,
      entries: [],
      gaps: [{ fromBlock: from, toBlock: to, assetId: null, reason: error.message }],
    };
  }
}
