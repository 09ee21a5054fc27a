import { Injectable } from '@nestjs/common';
import type { Sql } from '../../../platform/database';
import type { Lease } from '../../../platform/jobs';
import { ADDRESSES_VIEW } from '../../accounts';
import type { OpenAddress } from '../history/history';

/** Lets only one run at a time read an address, and for no longer than that run's lease. */
@Injectable()
export class AddressReadersRepository {
  /**
   * Takes the run's addresses that no other run is reading, and gives them as they are now. `OFFSET 0` makes the
   * planner look each address up by its id, and not scan them all.
   */
  open(sql: Sql, { ids: [runId], epoch }: Lease, seqs: number[]): Promise<OpenAddress[]> {
    return sql.query(
      `WITH wanted AS (SELECT * FROM sync_run_addresses WHERE run_id = $1 AND seq = ANY($3)),
       taken AS (
         INSERT INTO address_readers AS reader SELECT address_id, $1, $2 FROM wanted ORDER BY address_id
         ON CONFLICT (address_id) DO UPDATE SET run_id = $1, lease_epoch = $2
         WHERE (reader.run_id = $1 AND reader.lease_epoch = $2) OR NOT EXISTS (
           SELECT FROM sync_runs WHERE id = reader.run_id AND lease_epoch = reader.lease_epoch AND lease_until > now())
         RETURNING address_id
       )
       SELECT wanted.seq, a.id, a.address, a.asset_ids AS "assetIds", a.former_assets AS "formerAssets", a.active,
         next_block AS "nextBlock", to_block AS "toBlock", owed_from AS "owedFrom", lost_because AS "lostBecause",
         synced_assets AS "syncedAssets",
         (SELECT coalesce(json_object_agg(asset_id,
             json_build_object('cursor', cursor, 'blockHeight', block_height, 'eventIndex', event_index)), '{}')
          FROM bridge_positions WHERE address_id = a.id) AS positions
       FROM wanted JOIN taken USING (address_id), LATERAL (SELECT * FROM ${ADDRESSES_VIEW} a WHERE id = address_id OFFSET 0) a`,
      [runId, epoch, seqs],
    );
  }

  /** Without `addressIds`, frees all of the run's addresses. */
  async close(sql: Sql, runId: string, addressIds?: string[]): Promise<void> {
    await sql.query(
      'DELETE FROM address_readers WHERE run_id = $1 AND ($2::uuid[] IS NULL OR address_id = ANY($2))',
      [runId, addressIds],
    );
  }
}
