import { Injectable } from '@nestjs/common';
import { type BlockRange, coversBlock } from '../../domain';
import { UnreadBlocks } from '../chains';
import type { LedgerWriter, Outcome } from '../ledger';
import type { PastPage } from './read-past';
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
    // Asking for a rescan ends the deferral of its blocks, so any that are deferred now still wait for memos.
    const hasMemos = page.entries.some(({ memo }) => memo !== null);
    const awaitingMemos = hasMemos ? await this.unread.deferredIn(writer.tx, writer.chain.id, range) : [];
    const outcomes = isRequested
      ? await writer.ingest(page.entries, 'CONFIRMED', { onlyAddressId: scope.addressId, awaitingMemos })
      : await this.ingestOwed(writer, page, scope, awaitingMemos);
    await this.unread.markRead(writer.tx, writer.chain, { ...range, ...scope, isRequested, gaps: page.gaps });
    return outcomes;
  }

  /** Blocks may have been dismissed or deferred since the catch-up was queued, so this looks under the chain's lock. */
  private async ingestOwed(
    writer: LedgerWriter,
    { from, to, entries }: PastPage,
    { addressId }: PageScope,
    awaitingMemos: BlockRange[],
  ): Promise<(Outcome | null)[]> {
    if (entries.length === 0) return [];
    const { tx, chain } = writer;
    const range = { fromBlock: from, toBlock: to };
    const owed = await this.unread.owedIn(tx, chain.id, range, addressId);
    return writer.ingest(
      entries.filter(({ blockHeight }) => coversBlock(owed, blockHeight)),
      'CONFIRMED',
      {
        onlyAddressId: addressId,
        isUnasked: true,
        awaitingMemos,
      },
    );
  }
}
