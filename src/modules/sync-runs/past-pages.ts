import { Injectable } from '@nestjs/common';
import { UnreadBlocks } from '../chains';
import type { LedgerWriter, Outcome } from '../ledger';
import type { PastPage } from './past-reader';
import type { RunState } from './store/run-state.repository';

/** What a page was read for. What is left out means all addresses, or all enabled assets. */
interface PageScope {
  addressId?: string;
  assetIds?: number[];
}

/** Stores a run's page of final blocks, and takes them off those that are unread. */
@Injectable()
export class PastPages {
  constructor(private readonly unread: UnreadBlocks) {}

  async store(
    writer: LedgerWriter,
    run: RunState,
    page: PastPage,
    scope: PageScope,
  ): Promise<(Outcome | null)[]> {
    const range = { fromBlock: page.from, toBlock: page.to };
    const isRequested = run.purpose === 'REQUESTED';
    const { tx, chain } = writer;
    const { entries, evidence } = page;

    // Blocks may have been dismissed or deferred since a catch-up was queued, so this looks under the chain's lock.
    const isFiltered = !isRequested && entries.length + evidence.postings.length > 0;
    const takes = isFiltered ? await this.unread.owedIn(tx, chain.id, range, scope.addressId) : undefined;

    await this.unread.markRead(tx, chain, { ...range, ...scope, isRequested, gaps: page.gaps });
    return writer.ingestPast(entries, evidence, {
      addressId: scope.addressId,
      isUnasked: !isRequested,
      takes,
    });
  }
}
