import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { batchOf, CHECKS_KEYS_BY_INDEX_SQL, type Transaction } from '../../../platform/database';
import type { ReportPosition } from '../../../providers';

/** Where one address's reports of one asset stand after a page. What is null stays as it was. */
export interface NewPosition extends ReportPosition {
  /** The address's place in the run. */
  seq: number;
  addressId: string;
  assetId: number;
  hasMore: boolean;
}

@Injectable()
export class ReportPositionsRepository {
  /** Also marks an asset as synced in this run when its last page has come. */
  async save(tx: Transaction, runId: string, positions: NewPosition[]): Promise<void> {
    const { select, parameters } = batchOf(
      positions,
      {
        seq: ['bigint', (each) => each.seq],
        address_id: ['uuid', (each) => each.addressId],
        asset_id: ['integer', (each) => each.assetId],
        cursor: ['text', (each) => each.cursor],
        block_height: ['bigint', (each) => each.blockHeight],
        event_index: ['bigint', (each) => each.eventIndex],
        has_more: ['boolean', (each) => each.hasMore],
      },
      [runId, positions.map(({ seq }) => seq)],
    );
    await tx.query(
      `WITH new AS (${select}), moved AS (
         INSERT INTO bridge_positions AS old SELECT address_id, asset_id, cursor, block_height, event_index FROM new
         WHERE ${CHECKS_KEYS_BY_INDEX_SQL}
         ON CONFLICT (address_id, asset_id) DO UPDATE SET cursor = coalesce(excluded.cursor, old.cursor),
           block_height = coalesce(excluded.block_height, old.block_height),
           event_index = coalesce(excluded.event_index, old.event_index)
       )
       UPDATE sync_run_addresses row SET synced_assets = synced_assets || new.asset_id FROM new
       WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq AND NOT has_more`,
      parameters,
    );
  }

  /** Notes the cursors that lead to further pages, and says whether the run has had any of them before. */
  async anyCursorRepeats(tx: Transaction, runId: string, positions: NewPosition[]): Promise<boolean> {
    const digests = positions
      .filter(({ hasMore }) => hasMore)
      .map(({ addressId, assetId, cursor }) => hash('sha256', [addressId, assetId, cursor].join(), 'buffer'));
    if (digests.length === 0) return false;
    const added = await tx.query(
      'INSERT INTO sync_run_cursors SELECT $1, unnest($2::bytea[]) ON CONFLICT DO NOTHING RETURNING 1',
      [runId, digests],
    );
    return added.length < digests.length;
  }
}
