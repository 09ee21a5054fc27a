import { Injectable } from '@nestjs/common';
import {
  allRowsSql,
  blockRangesSql,
  filterSql,
  forEachSql,
  msFromNow,
  type Transaction,
} from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';
import type { DueCatchUp } from '../unread/unread';

const DUE = 'NOT awaits_rescan AND next_attempt_at <= now()';

function dueSql(chainId: string): string {
  return `SELECT * FROM unread_blocks WHERE chain_id = ${chainId} AND ${DUE} ORDER BY next_attempt_at`;
}

/** When each row of `unread_blocks` is next tried. */
@Injectable()
export class CatchUpScheduleRepository {
  constructor(private readonly look: SharedLook) {}

  chainsWithDueBlocks(): Promise<string[]> {
    return this.look.ids(forEachSql('chains', `SELECT chain_id FROM (${dueSql('chains.id')} LIMIT 1) due`));
  }

  /** The due catch-ups, longest due first: one for each address, and one for the whole chain. */
  due(tx: Transaction, chainId: string, limit: number): Promise<DueCatchUp[]> {
    return tx.query(
      `SELECT address_id AS "addressId", attempts, ${blockRangesSql('due.blocks')} AS blocks FROM (
         SELECT address_id, min(attempts) AS attempts, range_agg(part) AS blocks
         FROM (${allRowsSql(dueSql('$1'))}) due, unnest(blocks) part GROUP BY address_id ORDER BY min(next_attempt_at) LIMIT $2
       ) due`,
      [chainId, limit],
    );
  }

  async postpone(
    tx: Transaction,
    chainId: string,
    { addressId, attempts }: DueCatchUp,
    ms: number,
  ): Promise<void> {
    await tx.query(
      `UPDATE unread_blocks SET attempts = $3, next_attempt_at = ${msFromNow('$4')}
       WHERE chain_id = $1 AND coalesce(address_id::text, '') = $2 AND ${filterSql(DUE)}`,
      [chainId, addressId ?? '', attempts, ms],
    );
  }
}
