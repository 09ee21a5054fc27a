import { Injectable } from '@nestjs/common';
import { type Chain, ConflictError, InvalidInputError, MAX_HEIGHT, type Report } from '../../../domain';
import { Adapters, type Call, type ReportPage } from '../../../providers';
import { AddressBook, awaitsLastPoll } from '../../accounts';
import { ChainProgress } from '../../chains';
import { Ledger, type LedgerWriter, type Outcome, StaleReadError } from '../../ledger';
import { ProviderFailuresRepository } from '../store/provider-failures.repository';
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
    private readonly failures: ProviderFailuresRepository,
    private readonly progress: ChainProgress,
    private readonly ledger: Ledger,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call): Promise<FetchedReports | null> {
    const reader = this.adapters.reported(chain.id).reports;
    const [asset, ...later] = assetsOf(address, chain).filter(({ id }) => !address.syncedAssets.includes(id));
    if (!asset) return null;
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

    const heads = pages.flatMap((page) => page.latestBlockHeight ?? []);
    const outcomes = await writer.ingestReports(
      pages.flatMap((page) => page.reports),
      { latestHeight: heads.length > 0 ? Math.max(...heads) : null },
    );
    await this.positions.save(tx, runId, positions);
    await markRefusals(writer, pages);
    for (const page of pages) await this.endRemovedAsset(writer, page);
    await this.failures.clear(tx, chain.id);
    if (chain.status !== 'UP') await this.progress.setProviderError(tx, chain.id, null);
    return outcomes.map((outcome) => (outcome instanceof ConflictError ? null : outcome));
  }

  /**
   * A removal voids the pages that are on their way, so a last page that is stored was asked for after it. A transfer
   * that is still `SEEN` needs further polls, or its outcome would never be reported.
   */
  private async endRemovedAsset({ tx, chain }: LedgerWriter, page: FetchedReports): Promise<void> {
    const { address, assetId, hasMore, latestBlockHeight } = page;
    if (hasMore || !awaitsLastPoll(address, assetId)) return;
    if (await this.ledger.hasSeenBelow(tx, address.id, [assetId], MAX_HEIGHT)) return;
    const highestStored = await this.ledger.highestAt(tx, chain, address.id);
    const toBlock = Math.max(latestBlockHeight ?? chain.headHeight ?? -1, highestStored ?? -1);
    await this.addressBook.endRemovedAsset(tx, address.id, assetId, toBlock);
  }
}

/**
 * The cursor passes a refused report, so that the address's other deposits go on. The ledger keeps the report, and the
 * address fails at the end of every run until a later one has settled it.
 */
async function markRefusals(writer: LedgerWriter, pages: FetchedReports[]): Promise<void> {
  const lastPages = pages.filter((page) => page.last);
  const refusals = await writer.refusedReports(lastPages.map((page) => page.address.address));
  for (const page of lastPages) page.incompleteBecause = refusals.get(page.address.address);
}

/**
 * The position from which a bridge with no cursor continues. A reverted event's height may be wrong, or above the
 * transfer's next block, so it never counts. After a page of only such events, the next request starts from the first
 * block.
 */
function placeAfter(reports: Report[]): Pick<NewPosition, 'blockHeight' | 'eventIndex'> {
  if (reports.length === 0) return { blockHeight: null, eventIndex: null };
  const revertedHeights = new Set(
    reports.filter(({ status }) => status === 'REVERTED').map(({ blockHeight }) => blockHeight),
  );
  const { blockHeight = 0, eventIndex = 0 } =
    reports.findLast((report) => !revertedHeights.has(report.blockHeight)) ?? {};
  return { blockHeight, eventIndex };
}

function positionAfter({ address, assetId, nextCursor, reports, hasMore }: FetchedReports): NewPosition {
  return {
    seq: address.seq,
    addressId: address.id,
    assetId,
    cursor: nextCursor,
    ...placeAfter(reports),
    hasMore,
  };
}
