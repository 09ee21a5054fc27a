import { Injectable } from '@nestjs/common';
import type { Chain } from '../../domain';
import { type Call, PrunedError, type RangePage, type RangeReader, type RangeRequest } from '../../providers';
import type { Sieve } from '../accounts';
import type { Gap } from '../chains';
import { Evidence, Verifier } from '../ledger';
import type { RunState } from './store/run-state.repository';

export interface PastPage extends Pick<RangePage, 'from' | 'to' | 'entries' | 'nextSize'> {
  gaps: Gap[];
  evidence: Evidence;
}

export interface PastRequest extends Omit<RangeRequest, 'lastRead'> {
  /** The id of `address`. */
  addressId?: string;
  sieve?: Sieve;
}

/** Reads a run's page of final blocks, and has it verified. */
@Injectable()
export class PastReader {
  constructor(private readonly verifier: Verifier) {}

  async read(
    run: RunState,
    chain: Chain,
    reader: RangeReader,
    request: PastRequest,
    call: Call,
  ): Promise<PastPage> {
    const page = await readOrGap(reader, request, call);
    const { assets, anchor, addressId, sieve } = request;
    const kind = run.purpose === 'REQUESTED' ? 'rescan' : 'catch-up';
    const evidence = await this.verifier.ofPage(
      chain,
      { ...page, assets, anchor, addressId, sieve, reader: kind },
      call,
    );
    return { ...page, evidence };
  }
}

/** One page in place of several that follow each other. */
export function joinPages(pages: PastPage[]): PastPage {
  return {
    from: Math.min(...pages.map(({ from }) => from)),
    to: Math.max(...pages.map(({ to }) => to)),
    entries: pages.flatMap(({ entries }) => entries),
    gaps: pages.flatMap(({ gaps }) => gaps),
    evidence: Evidence.join(pages.map(({ evidence }) => evidence)),
  };
}

/** Blocks that are older than any endpoint keeps come back as a page that is all gap. */
async function readOrGap(
  reader: RangeReader,
  request: PastRequest,
  call: Call,
): Promise<Omit<PastPage, 'evidence'>> {
  try {
    const {
      from,
      to,
      entries,
      gaps = [],
      nextSize,
    } = await reader.read({ ...request, lastRead: true, mayBeWatched: request.sieve?.mayBeRegistered }, call);
    return { from, to, entries, gaps, nextSize };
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
