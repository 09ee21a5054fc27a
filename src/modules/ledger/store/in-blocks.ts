import { assetIdsOf, type BlockRange, type Chain } from '../../../domain';
import { allOf, allRowsSql, forEachSql, type Parameters } from '../../../platform/database';

/** Each value is SQL. */
interface RowsByHeight {
  assetId: string;
  addressId?: string;
  fromBlock?: string;
  toBlock?: string;
  direction?: 'ASC' | 'DESC';
}

/** SQL for an asset's rows in the order of their blocks, from the asset's index or from the address's. */
export function byHeightSql(
  table: string,
  { assetId, addressId, fromBlock = '0', toBlock, direction = 'ASC' }: RowsByHeight,
): string {
  // Both expressions equal the height. Each must be spelled as in its index, which is then the only one that fits.
  const height = addressId ? 'greatest(block_height, 0)' : 'block_height';
  const where = allOf(
    addressId && `address_id = ${addressId}`,
    `asset_id = ${assetId} AND ${height} >= ${fromBlock}`,
    toBlock && `${height} <= ${toBlock}`,
  );
  return `SELECT * FROM ${table} WHERE ${where} ORDER BY ${height} ${direction}`;
}

/** SQL for the highest of those transfers that is not reverted. */
export function highestLiveSql(rows: RowsByHeight): string {
  const downwards = byHeightSql('transfers', { ...rows, direction: 'DESC' });
  return `SELECT * FROM (${allRowsSql(downwards)}) downwards WHERE status <> 'REVERTED' LIMIT 1`;
}

/** Binds those of the values that are given, for `byHeightSql`. */
export function placeholdersOf(
  { addressId, fromBlock, toBlock }: Partial<BlockRange> & { addressId?: string },
  bind: Parameters['bind'],
): Omit<RowsByHeight, 'assetId'> {
  const given = Object.entries({ addressId, fromBlock, toBlock }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, bind(value)]));
}

/** SQL for a chain's rows of a table in a range of blocks, of one address if it is named. */
export function inBlocksSql(
  table: string,
  bind: Parameters['bind'],
  chain: Chain,
  range: BlockRange,
  addressId?: string,
): string {
  const ofAsset = byHeightSql(table, { assetId: 'listed', ...placeholdersOf({ ...range, addressId }, bind) });
  return `(${forEachSql(`unnest(${bind(assetIdsOf(chain))}::integer[]) listed`, allRowsSql(ofAsset))}) ${table}`;
}

/** SQL for the id of one `SEEN` transfer in these blocks, if there is any. */
export function oneSeenSql(
  { bind }: Parameters,
  chain: Chain,
  range: BlockRange,
  exceptIds: string[] = [],
): string {
  const transfers = inBlocksSql('transfers', bind, chain, range);
  return `SELECT id FROM ${transfers} WHERE status = 'SEEN' AND id NOT IN (SELECT unnest(${bind(exceptIds)}::uuid[])) LIMIT 1`;
}

/** SQL for what registered addresses have paid out of an asset from a block on, whether final or not. */
export function paidOutSinceSql(assetId: string, fromBlock: string): string {
  return `SELECT tx_hash, block_height, counterparty
    FROM (${allRowsSql(byHeightSql('transfers', { assetId, fromBlock }))}) later
    WHERE status <> 'REVERTED' AND direction <> 'INBOUND'`;
}
