import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Chain, ChainsRepository, DomainInvariantError } from '../../chains';
import { columnsOf, type Transaction } from '../../../platform/database';
import { type Call, Providers, type ReportPage } from '../../../providers';
import { Ingestion, type Outcome, StaleReadError } from '../../ledger';
import { assetsOf, type History, type HistoryPage, type OpenAddress } from './history';

interface EventsPage extends HistoryPage, ReportPage {
  assetId: number;
}

const BEGINNING = { cursor: null, blockHeight: null, eventIndex: null };

/** An address's events from a bridge, one asset after another, each from where the last run left it. */
@Injectable()
export class BridgeHistory implements History<EventsPage> {
  constructor(
    private readonly providers: Providers,
    private readonly ingestion: Ingestion,
    private readonly chains: ChainsRepository,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call): Promise<EventsPage | null> {
    const reader = this.providers.of(chain.id).reports;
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
    tx: Transaction,
    runId: string,
    chain: Chain,
    pages: EventsPage[],
  ): Promise<(Outcome | null)[]> {
    await this.assertActive(tx, pages);
    await this.refuseSeenCursors(tx, runId, pages);
    const latestHeight = Math.max(...pages.map((page) => page.latestBlockHeight ?? 0));
    const outcomes = await this.ingestion.ingestReports(
      tx,
      chain,
      pages.flatMap((page) => page.reports),
      latestHeight,
    );

    const positions = pages.map(({ address, assetId, nextCursor, reports, hasMore }) => ({
      ...reports.at(-1),
      seq: address.seq,
      addressId: address.id,
      assetId,
      nextCursor,
      hasMore,
    }));
    await tx.query(
      `WITH new AS (
         SELECT * FROM unnest($2::bigint[], $3::uuid[], $4::integer[], $5::text[], $6::bigint[], $7::bigint[], $8::boolean[])
           AS new (seq, address_id, asset_id, cursor, block_height, event_index, has_more)
       ), moved AS (
         INSERT INTO bridge_positions AS old SELECT address_id, asset_id, cursor, block_height, event_index FROM new
         ON CONFLICT (address_id, asset_id) DO UPDATE SET cursor = coalesce(excluded.cursor, old.cursor),
           block_height = coalesce(excluded.block_height, old.block_height),
           event_index = coalesce(excluded.event_index, old.event_index)
       )
       UPDATE sync_run_addresses row SET synced_assets = synced_assets || new.asset_id FROM new
       WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq AND NOT has_more`,
      [
        runId,
        ...columnsOf(
          positions,
          'seq',
          'addressId',
          'assetId',
          'nextCursor',
          'blockHeight',
          'eventIndex',
          'hasMore',
        ),
      ],
    );
    if (chain.status !== 'UP') await this.chains.setProviderError(tx, chain.id, null);
    return outcomes;
  }

  /** Ingestion stores nothing new for a disabled address, so its cursor must not pass the page. */
  private async assertActive(tx: Transaction, pages: EventsPage[]): Promise<void> {
    const disabled = await tx.query(
      'SELECT FROM addresses WHERE id = ANY($1) AND disabled_from IS NOT NULL',
      [pages.map((page) => page.address.id)],
    );
    if (disabled.length > 0)
      throw new StaleReadError('An address was disabled while its page was being read.');
  }

  private async refuseSeenCursors(tx: Transaction, runId: string, pages: EventsPage[]): Promise<void> {
    const digests = pages
      .filter((page) => page.hasMore)
      .map((page) => hash('sha256', [page.address.id, page.assetId, page.nextCursor].join(), 'buffer'));
    if (digests.length === 0) return;
    const fresh = await tx.query(
      'INSERT INTO sync_run_cursors SELECT $1, unnest($2::bytea[]) ON CONFLICT DO NOTHING RETURNING 1',
      [runId, digests],
    );
    if (fresh.length < digests.length)
      throw new DomainInvariantError('nextCursor', 'was given before, so the pages would never end');
  }
}
