import { assetIdsOf, type BlockRange, type Chain } from '../../../domain';
import { allRowsSql, forEachSql, type Parameters } from '../../../platform/database';

/** SQL for the rows of a table that are of some assets, in a range of blocks. */
export function inBlocksSql(table: string, assetIds = '$1', fromBlock = '$2', toBlock = '$3'): string {
  const ofAsset = `SELECT * FROM ${table} WHERE asset_id = listed AND block_height BETWEEN ${fromBlock} AND ${toBlock} ORDER BY block_height`;
  return `(${forEachSql(`unnest(${assetIds}::integer[]) listed`, allRowsSql(ofAsset))}) ${table}`;
}

/** SQL for the id of one `SEEN` transfer in these blocks, if there is any. */
export function oneSeenSql(
  { bind }: Parameters,
  chain: Chain,
  range: BlockRange,
  exceptIds: string[] = [],
): string {
  const transfers = inBlocksSql(
    'transfers',
    bind(assetIdsOf(chain)),
    bind(range.fromBlock),
    bind(range.toBlock),
  );
  return `SELECT id FROM ${transfers} WHERE status = 'SEEN' AND id NOT IN (SELECT unnest(${bind(exceptIds)}::uuid[])) LIMIT 1`;
}
