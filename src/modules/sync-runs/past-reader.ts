import { Injectable } from '@nestjs/common';
import { type Asset, type BlockRange, type Chain, cursorsOf, type PurposeOf, toBlockRef } from '../../domain';
import {
  Adapters,
  type Call,
  ParallelPages,
  PrunedError,
  type RangePage,
  type RangeReader,
  type RangeRequest,
} from '../../providers';
import { AddressFilters, type AddressFilter } from '../accounts';
import type { Gap } from '../chains';
import { CheckResults, Ledger, StaleReadError, Verifier } from '../ledger';

/** A page takes five round trips, and little work. Whole blocks and their traces run to megabytes each. */
const PAGES_AT_ONCE = { usual: 16, wholeBlocks: 2 };

export interface PastPage extends Pick<RangePage, 'from' | 'to' | 'entries' | 'nextSize'> {
  gaps: Gap[];
  results: CheckResults;
}

interface PastRead extends BlockRange {
  purpose: PurposeOf<'rescan' | 'catch-up' | 'healing'>;
  chain: Chain;
  assets: Asset[];
}

/** Reads pages of blocks that the follower has passed, and has them verified. */
@Injectable()
export class PastReader {
  constructor(
    private readonly adapters: Adapters,
    private readonly verifier: Verifier,
    private readonly filters: AddressFilters,
    private readonly ledger: Ledger,
  ) {}

  /** The first page of the blocks, filtered at the node for the address whose id the purpose has. */
  pageOfAddress(read: PastRead, address: string, call: Call): Promise<PastPage> {
    return this.page(read, { address, registeredAmong: () => Promise.resolve(new Set([address])) }, call);
  }

  /**
   * Reads the blocks for all active addresses, several pages at once. Pages that are ready come together, for
   * `joinPages`.
   */
  pagesOfChain(
    read: PastRead,
    call: Call,
    isEnding: (pagesNotStored: number) => boolean,
  ): AsyncIterable<PastPage[]> {
    const { chain, assets, fromBlock, toBlock } = read;
    const reader = this.adapters.followed(chain.id).ranges;
    return new ParallelPages({
      fromBlock,
      toBlock,
      firstSize: reader.pageSize?.(assets),
      maxAtOnce: reader.readsWholeBlocks(assets) ? PAGES_AT_ONCE.wholeBlocks : PAGES_AT_ONCE.usual,
      isEnding,
      read: async (from, to) => {
        const filter = await this.filters.newFilter(chain.id);
        const registeredAmong = (addresses: string[]): Promise<Set<string>> =>
          this.ledger.registeredAmong(chain.id, addresses, filter);
        return this.page({ ...read, fromBlock: from, toBlock: to }, { filter, registeredAmong }, call);
      },
    });
  }

  private async page(
    { chain, assets, fromBlock: from, toBlock: to, purpose }: PastRead,
    { filter, ...scope }: Pick<RangeRequest, 'address' | 'registeredAmong'> & { filter?: AddressFilter },
    call: Call,
  ): Promise<PastPage> {
    const anchor = toBlockRef(cursorsOf(chain).confirmed);
    const request = { ...scope, purpose, from, to, assets, anchor, mayBeRegistered: filter?.mayBeRegistered };
    const { postings, ...page } = await readOrGap(this.adapters.followed(chain.id).ranges, request, call);
    // In a series of bulk requests, each would otherwise waste the receipts of all the pages that are being read.
    if (filter && !(await this.filters.outlastsRegistrations(chain.id, filter)))
      throw StaleReadError.ofNewAddress();
    const read = { ...page, postings, assets, anchor, filter, purpose };
    return { ...page, results: await this.verifier.ofPage(chain, read, call) };
  }
}

export function joinPages(pages: PastPage[]): PastPage {
  return {
    from: Math.min(...pages.map(({ from }) => from)),
    to: Math.max(...pages.map(({ to }) => to)),
    entries: pages.flatMap(({ entries }) => entries),
    gaps: pages.flatMap(({ gaps }) => gaps),
    results: CheckResults.join(pages.map(({ results }) => results)),
  };
}

/** Blocks that are older than any endpoint keeps come back as a page that is all gap. */
async function readOrGap(
  reader: RangeReader,
  request: RangeRequest,
  call: Call,
): Promise<Omit<PastPage, 'results'> & Pick<RangePage, 'postings'>> {
  try {
    const { from, to, entries, postings, gaps = [], nextSize } = await reader.read(request, call);
    return { from, to, entries, postings, gaps, nextSize };
  } catch (error) {
    if (!(error instanceof PrunedError)) throw error;
    const { from } = request;
    const to = Math.min(request.to, Math.max(from, error.oldestHeight - 1));
    const gap = { fromBlock: from, toBlock: to, assetId: null, reason: error.message };
    return { from, to, entries: [], gaps: [gap] };
  }
}
