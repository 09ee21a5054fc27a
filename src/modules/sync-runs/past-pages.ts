import { Injectable } from '@nestjs/common';
import { UnreadBlocks } from '../chains';
import type { FinalOutcome, LedgerWriter, Outcome } from '../ledger';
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
    const { outcomes, postponed } = isRequested
      ? await writer.ingestFinal(page.entries, page.evidence, { onlyAddressId: scope.addressId })
      : await this.ingestOwed(writer, page, scope);
    await this.unread.markRead(writer.tx, writer.chain, { ...range, ...scope, isRequested, gaps: page.gaps });
    await this.unread.recordGaps(writer.tx, writer.chain.id, postponed);
    return outcomes;
  }

  /** Blocks may have been dismissed or deferred since the catch-up was queued, so this looks under the chain's lock. */
  private async ingestOwed(
    writer: LedgerWriter,
    { from, to, entries, evidence }: PastPage,
    { addressId }: PageScope,
  ): Promise<FinalOutcome> {
    if (entries.length === 0) return { outcomes: [], postponed: [] };
    const { tx, chain } = writer;
    const range = { fromBlock: from, toBlock: to };
    const owed = await this.unread.owedIn(tx, chain.id, range, addressId);
    const hasMemos = [...entries, ...evidence.found].some(({ memo }) => memo !== null);
    return writer.ingestFinal(entries, evidence, {
      onlyAddressId: addressId,
      isUnasked: true,
      onlyBlocks: owed,
      awaitingMemos: hasMemos ? await this.unread.deferredIn(tx, chain.id, range) : [],
    });
  }
}
