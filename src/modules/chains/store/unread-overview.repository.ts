import { Injectable } from '@nestjs/common';
import { allRowsSql, type Sql } from '../../../platform/database';
import { UNREADABLE, type UnreadReason, type UnreadTotals } from '../unread/unread';
import { ADDRESS_KEY, NOT_PARKED, type UnreadPart } from './unread-blocks.repository';

/** The limit applies to a chain's unread ranges, and again to its gaps. The gauges count all. */
const MAX_LISTED_RANGES = 100;

type ListedUnread = Omit<UnreadPart, 'addressId' | 'reason'> & { reason: UnreadReason | typeof UNREADABLE };

/** Unread blocks as people see them: summed over addresses. */
@Injectable()
export class UnreadOverviewRepository {
  /** The lowest unread ranges and gaps. If a list must be cut, deferred ranges are kept first, since an import looks for them. */
  list(sql: Sql, chainId: string): Promise<ListedUnread[]> {
    const ofChain = `SELECT * FROM unread_blocks WHERE chain_id = $1 ORDER BY ${ADDRESS_KEY}`;
    return sql.query(
      `SELECT lower(span) AS "fromBlock", upper(span) - 1 AS "toBlock", asset_id AS "assetId", reason,
         awaits_rescan AS "awaitsRescan", last_error AS "lastError"
       FROM (
         SELECT *, row_number() OVER (
           PARTITION BY reason = '${UNREADABLE}' ORDER BY reason <> 'CATCH_UP_DEFERRED', lower(span), asset_id, reason
         ) AS place FROM (
           SELECT asset_id, reason, awaits_rescan, max(last_error) AS last_error, range_agg(part) AS blocks
           FROM (${allRowsSql(ofChain)}) owed, unnest(blocks) part WHERE ${NOT_PARKED} GROUP BY 1, 2, 3
         ) merged, unnest(blocks) span
       ) listed WHERE place <= ${MAX_LISTED_RANGES} ORDER BY 1, 3, 4`,
      [chainId],
    );
  }

  /** A block counts once, for however many addresses and assets it is unread. */
  totals(sql: Sql): Promise<UnreadTotals[]> {
    const count = (blocks: string): string =>
      `(SELECT coalesce(sum(upper(span) - lower(span)), 0)::bigint FROM unnest(${blocks}) span)`;
    return sql.query(
      `SELECT chain_id AS "chainId", ${count('unread')} AS "unreadBlocks", ${count('gaps')} AS "gapBlocks",
         coalesce(extract(epoch FROM now() - since), 0)::float8 AS "oldestSeconds"
       FROM (
         SELECT chain_id, range_agg(part) FILTER (WHERE NOT is_gap) AS unread, range_agg(part) FILTER (WHERE is_gap) AS gaps,
           min(created_at) FILTER (WHERE NOT is_gap) AS since
         FROM (SELECT *, reason = '${UNREADABLE}' AS is_gap FROM unread_blocks) owed, unnest(blocks) part
         WHERE ${NOT_PARKED} GROUP BY chain_id
       ) merged`,
    );
  }
}
