import { Injectable } from '@nestjs/common';
import type { PurposeOf } from '../../domain';
import { UnreadBlocks } from '../chains';
import type { LedgerWriter, Outcome } from '../ledger';
import type { PastPage } from './past-reader';
import type { RunState } from './store/run-state.repository';

type RunReadPurpose = PurposeOf<'rescan' | 'catch-up'>;

export function readPurposeOf(run: RunState, addressId?: string): RunReadPurpose {
  return { kind: run.purpose === 'REQUESTED' ? 'rescan' : 'catch-up', addressId };
}

/** Stores a run's page of final blocks, and records that they are read. */
@Injectable()
export class PastPages {
  constructor(private readonly unread: UnreadBlocks) {}

  /** Without `assetIds`, the page was read for all enabled assets. */
  async store(
    writer: LedgerWriter,
    purpose: RunReadPurpose,
    { from, to, entries, results, gaps }: PastPage,
    assetIds?: number[],
  ): Promise<(Outcome | null)[]> {
    const { tx, chain } = writer;
    const range = { fromBlock: from, toBlock: to };
    // Blocks may have been dismissed or deferred since a catch-up was queued, so this looks under the chain's lock.
    const keepEntry =
      purpose.kind === 'catch-up' && entries.length + results.postings.length > 0
        ? await this.unread.owedIn(tx, chain.id, range, purpose.addressId)
        : () => true;
    await this.unread.markRead(tx, chain, { ...range, purpose, assetIds, gaps });
    const atCommit = purpose.kind === 'rescan' ? purpose : { ...purpose, keepEntry };
    return writer.ingestPast(entries, results, atCommit);
  }
}
