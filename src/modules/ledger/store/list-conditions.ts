import { allOf, allRowsSql, filterSql, forEachSql, Parameters, type Sql } from '../../../platform/database';
import { ASSETS_VIEW } from '../../chains';
import type { TransferFilter } from '../transfer';

// The indexes of an asset's rows by height and by time serve only statements that compare that column.
export const ANY_HEIGHT = 'block_height >= 0';
export const ANY_TIME = `block_time > '-infinity'`;

/** Up to this many rows of a range of blocks are fetched and sorted. More are found sooner among the newest. */
const FEW_ROWS = 1000;

type Bind = Parameters['bind'];

/** A table whose rows are listed newest first. */
export interface Listed {
  table: string;
  /** The column that orders the rows of one time, and a value below all of its own. */
  tieBreaker: string;
  lowest: string;
}

/** SQL for the condition on the asset of a transfer or a posting. */
export function ofAssetSql({ chainId, asset }: TransferFilter, bind: Bind): string {
  return allOf(chainId && `chain_id = ${bind(chainId)}`, asset && `lower(symbol) = lower(${bind(asset)})`);
}

/** SQL for the conditions on the row itself. They lead to one index by time: the address's, the account's or the asset's. */
export function ofRowSql(
  { tieBreaker, lowest }: Listed,
  { accountId, addressId, from, to, ...filter }: TransferFilter,
  before: [blockTimeMs: number, tieBreaker: unknown] | undefined,
  bind: Bind,
): string {
  const ofAccount = accountId && `account_id = ${bind(accountId)}`;
  const owner = addressId ? `address_id = ${bind(addressId)}` : ofAccount;
  // A comparison of rows does not open the asset's index, as one of `block_time` alone would.
  const position = `(block_time, ${tieBreaker})`;
  const isBeforeEnd = to && `${position} < (${bind(to)}, ${lowest})`;
  return allOf(
    owner ?? (!from && ANY_TIME),
    from && (owner ? `${position} >= (${bind(from)}, ${lowest})` : `block_time >= ${bind(from)}`),
    before ? `${position} < (${bind(new Date(before[0]))}, ${bind(before[1])})` : isBeforeEnd,
    filterSql(allOf(addressId && ofAccount, before && isBeforeEnd, ofHeightSql(filter, bind))),
  );
}

/** SQL for the rows in the filter's blocks, if it has a range with few rows. */
export async function fewInBlocksSql(
  sql: Sql,
  { table }: Listed,
  filter: TransferFilter,
  parameters: Parameters,
): Promise<string | undefined> {
  if (filter.fromBlock === undefined && filter.toBlock === undefined) return undefined;
  const rows = (columns: string, bind: Bind): string =>
    forEachSql(
      `(SELECT id FROM ${ASSETS_VIEW} asset WHERE ${ofAssetSql(filter, bind)}) asset`,
      allRowsSql(
        `SELECT ${columns} FROM ${table} WHERE asset_id = asset.id AND ${ofHeightSql(filter, bind)} ORDER BY block_height`,
      ),
    );
  const { bind, values } = new Parameters();
  const tooMany = await sql.query(`${rows('', bind)} OFFSET ${FEW_ROWS} LIMIT 1`, values);
  return tooMany.length > 0 ? undefined : `(${rows('*', parameters.bind)})`;
}

function ofHeightSql({ fromBlock, toBlock }: TransferFilter, bind: Bind): string {
  return allOf(
    fromBlock !== undefined && `block_height >= ${bind(fromBlock)}`,
    toBlock !== undefined && `block_height <= ${bind(toBlock)}`,
  );
}
