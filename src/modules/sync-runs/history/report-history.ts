import { Injectable } from '@nestjs/common';
import { type Chain, InvalidInputError } from '../../../domain';
import { Adapters, type Call, type ReportPage } from '../../../providers';
import { AddressBook } from '../../accounts';
import { ChainProgress } from '../../chains';
import { type LedgerWriter, type Outcome, StaleReadError } from '../../ledger';
import { type NewPosition, ReportPositionsRepository } from '../store/report-positions.repository';
import type { RunState } from '../store/run-state.repository';
import { assetsOf, type History, type HistoryPage, type OpenAddress } from './history';

interface FetchedReports extends HistoryPage, ReportPage {
  assetId: number;
}

const BEGINNING = { cursor: null, blockHeight: null, eventIndex: null };

/** An address's reports from its provider, one asset after another, each from where the last run left it. */
@Injectable()
export class ReportHistory implements History<FetchedReports> {
  constructor(
    private readonly adapters: Adapters,
    private readonly addressBook: AddressBook,
    private readonly positions: ReportPositionsRepository,
    private readonly progress: ChainProgress,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call): Promise<FetchedReports | null> {
    const reader = this.adapters.of(chain.id).reports;
    const [asset, ...later] = assetsOf(address, chain).filter(({ id }) => !address.syncedAssets.includes(id));
    if (!reader || !asset) return null;
    const page = await reader.fetchPage(
      address.address,
      asset.symbol,
      address.positions[asset.id] ?? BEGINNING,
      call,
    );
    return { ...page, address, assetId: asset.id, last: !page.hasMore && later.length === 0 };
  }

  async store(
    writer: LedgerWriter,
    { id: runId }: RunState,
    pages: FetchedReports[],
  ): Promise<(Outcome | null)[]> {
    const { tx, chain } = writer;
    const positions = pages.map(positionAfter);
    // Nothing new is stored for a disabled address, so its cursor must not pass the page.
    if (
      await this.addressBook.anyIsDisabled(
        tx,
        pages.map((page) => page.address.id),
      )
    ) {
      throw new StaleReadError('An address was disabled while its page was being read.');
    }
    if (await this.positions.anyCursorRepeats(tx, runId, positions)) {
      throw InvalidInputError.at('nextCursor', 'was given before, so the pages would never end');
    }

    const latestHeight = Math.max(...pages.map((page) => page.latestBlockHeight ?? 0));
    const outcomes = await writer.ingestReports(
      pages.flatMap((page) => page.reports),
      latestHeight,
    );
    await this.positions.save(tx, runId, positions);
    if (chain.status !== 'UP') await this.progress.setProviderError(tx, chain.id, null);
    return outcomes;
  }
}

function positionAfter({ address, assetId, nextCursor, reports, hasMore }: FetchedReports): NewPosition {
  const { blockHeight = null, eventIndex = null } = reports.at(-1) ?? {};
  return {
    seq: address.seq,
    addressId: address.id,
    assetId,
    cursor: nextCursor,
    blockHeight,
    eventIndex,
    hasMore,
  };
}
