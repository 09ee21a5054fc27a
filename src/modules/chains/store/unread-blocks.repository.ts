import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import type { BlockRange } from '../../../domain';
import {
  batchOf,
  blockRangesSql,
  blockSpanSql,
  msFromNow,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { PARKED, UNREADABLE, type UnreadReason, type UnreadScope } from '../unread/unread';
import { UnreadBlocksEntity } from './unread-blocks.entity';

/** One range, with all that tells which row of `unread_blocks` it belongs to. */
export type UnreadPart = BlockRange &
  Pick<UnreadBlocksEntity, 'addressId' | 'assetId' | 'reason' | 'awaitsRescan' | 'lastError'>;

/** Narrows a chain's rows. What is left out does not narrow them, but parked rows match only if `reason` names them. */
export interface UnreadFilter {
  addressId?: string;
  assetIds?: number[];
  reason?: UnreadReason | typeof PARKED;
  awaitsRescan?: false;
}

const SPAN = blockSpanSql('$2', '$3');
/** The address as the table's key has it, after the chain. */
export const ADDRESS_KEY = `coalesce(address_id::text, '')`;
export const NOT_PARKED = `reason <> '${PARKED}'`;
const MATCHING = `chain_id = $1 AND blocks && ${SPAN} AND ($4::uuid IS NULL OR ${ADDRESS_KEY} = $4::uuid::text)
  AND ($5::integer[] IS NULL OR asset_id = ANY($5)) AND coalesce(reason = $6::text, ${NOT_PARKED})
  AND ($7::boolean IS NULL OR awaits_rescan = $7)`;

function matching(chainId: string, { fromBlock, toBlock }: BlockRange, filter: UnreadFilter): unknown[] {
  return [chainId, fromBlock, toBlock, filter.addressId, filter.assetIds, filter.reason, filter.awaitsRescan];
}

/** Changes sets of blocks in place, which takes SQL. Every write but `noteError` needs the chain's lock. */
@Injectable()
export class UnreadBlocksRepository {
  /** A part that opens a new row is first due for a retry after `retryInMs`. */
  async add(tx: Transaction, chainId: string, parts: UnreadPart[], retryInMs: number): Promise<void> {
    if (parts.length === 0) return;
    const { select, parameters } = batchOf(
      parts,
      {
        address_id: ['uuid', (part) => part.addressId],
        asset_id: ['integer', (part) => part.assetId],
        reason: ['text', (part) => part.reason],
        awaits_rescan: ['boolean', (part) => part.awaitsRescan],
        last_error: ['text', (part) => part.lastError],
        from_block: ['bigint', (part) => part.fromBlock],
        to_block: ['bigint', (part) => part.toBlock],
      },
      [chainId, retryInMs],
    );
    await tx.query(
      `INSERT INTO unread_blocks AS old (chain_id, address_id, asset_id, reason, awaits_rescan, blocks, last_error, next_attempt_at)
       SELECT $1, address_id, asset_id, reason, awaits_rescan, range_agg(int8range(from_block, to_block, '[]')), max(last_error), ${msFromNow('$2')}
       FROM (${select}) parts GROUP BY address_id, asset_id, reason, awaits_rescan
       ON CONFLICT (chain_id, coalesce(address_id::text, ''), coalesce(asset_id, 0), reason, awaits_rescan)
       DO UPDATE SET blocks = old.blocks + excluded.blocks, last_error = coalesce(excluded.last_error, old.last_error)`,
      parameters,
    );
  }

  /** The parts of a range that the matching rows cover, lowest first. */
  partsIn(sql: Sql, chainId: string, range: BlockRange, filter: UnreadFilter = {}): Promise<UnreadPart[]> {
    return sql.query(
      `SELECT lower(span) AS "fromBlock", upper(span) - 1 AS "toBlock", address_id AS "addressId", asset_id AS "assetId", reason,
         awaits_rescan AS "awaitsRescan", last_error AS "lastError"
       FROM unread_blocks, unnest(blocks * ${SPAN}) span WHERE ${MATCHING} ORDER BY 1`,
      matching(chainId, range, filter),
    );
  }

  /** The blocks that `partsIn` gives, joined where they touch. */
  blocksIn(sql: Sql, chainId: string, range: BlockRange, filter: UnreadFilter): Promise<BlockRange[]> {
    return sql.query(
      `SELECT lower(span) AS "fromBlock", upper(span) - 1 AS "toBlock"
       FROM unnest((SELECT range_agg(part) FROM unread_blocks, unnest(blocks * ${SPAN}) part WHERE ${MATCHING})) span`,
      matching(chainId, range, filter),
    );
  }

  blocksByAsset(
    sql: Sql,
    chainId: string,
    range: BlockRange,
    filter: UnreadFilter,
  ): Promise<{ assetId: number | null; blocks: BlockRange[] }[]> {
    return sql.query(
      `SELECT asset_id AS "assetId", ${blockRangesSql('joined')} AS blocks FROM (
         SELECT asset_id, range_agg(part) AS joined FROM unread_blocks, unnest(blocks * ${SPAN}) part WHERE ${MATCHING} GROUP BY 1
       ) owed`,
      matching(chainId, range, filter),
    );
  }

  async anyIn(sql: Sql, chainId: string, range: BlockRange): Promise<boolean> {
    const rows = await sql.query(
      `SELECT FROM unread_blocks WHERE ${MATCHING} LIMIT 1`,
      matching(chainId, range, {}),
    );
    return rows.length > 0;
  }

  scopesAt(
    sql: Sql,
    chainId: string,
    height: number,
    addressIds: string[],
  ): Promise<Required<UnreadScope>[]> {
    return sql.query(
      `SELECT address_id AS "addressId", asset_id AS "assetId" FROM unread_blocks
       WHERE chain_id = $1 AND blocks @> $2::bigint AND ${ADDRESS_KEY} = ANY($3)`,
      [chainId, height, ['', ...addressIds]],
    );
  }

  /** Takes a range out of the matching rows, and puts `instead` in. A row that gets its blocks back keeps its age and backoff. */
  async replace(
    tx: Transaction,
    chainId: string,
    range: BlockRange,
    filter: UnreadFilter,
    instead: UnreadPart[] = [],
    retryInMs = 0,
  ): Promise<void> {
    const changed = await tx.query<{ id: number }>(
      `UPDATE unread_blocks SET blocks = blocks - ${SPAN}, attempts = CASE reason WHEN '${UNREADABLE}' THEN attempts ELSE 0 END,
         last_error = CASE WHEN reason = '${UNREADABLE}' OR awaits_rescan THEN last_error END
       WHERE ${MATCHING} RETURNING id`,
      matching(chainId, range, filter),
    );
    await this.add(tx, chainId, instead, retryInMs);
    if (changed.length > 0)
      await tx.query('DELETE FROM unread_blocks WHERE id = ANY($1) AND isempty(blocks)', [
        changed.map(({ id }) => id),
      ]);
  }

  async removeFor(tx: Transaction, chainId: string, addressIds: string[]): Promise<void> {
    await tx.query(
      `DELETE FROM unread_blocks WHERE chain_id = $1 AND ${ADDRESS_KEY} = ANY($2::uuid[]::text[])
         AND (NOT awaits_rescan OR reason = '${PARKED}')`,
      [chainId, addressIds],
    );
  }

  /** The lowest unread block that concerns an address, or all addresses of an asset. Only gaps count below its `fromBlock`. */
  async lowest(
    tx: Transaction,
    chainId: string,
    { addressId, assetId }: UnreadScope,
    fromBlock: number,
  ): Promise<number | null> {
    const { lowest } = await queryOne<{ lowest: number | null }>(
      tx,
      `SELECT min(lower(CASE reason WHEN '${UNREADABLE}' THEN blocks ELSE blocks * int8multirange(int8range($4, NULL)) END)) AS lowest
       FROM unread_blocks WHERE chain_id = $1 AND ${ADDRESS_KEY} IN ('', $2::uuid::text)
         AND coalesce(asset_id = $3, true)`,
      [chainId, addressId, assetId, fromBlock],
    );
    return lowest;
  }

  async noteError(
    sql: Sql,
    target: { chainId: string } | { addressId: string },
    lastError: string,
  ): Promise<void> {
    const where = {
      addressId: IsNull(),
      ...target,
      awaitsRescan: false,
      reason: Not(UNREADABLE as UnreadReason),
    };
    await sql.orm((orm) => orm.update(UnreadBlocksEntity, where, { lastError }));
  }
}
