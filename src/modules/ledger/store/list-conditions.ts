import { allOf, filterSql, type Parameters } from '../../../platform/database';
import type { TransferFilter } from '../transfer';

// The index of an asset's rows by time serves only statements that compare that column.
export const ANY_TIME = `block_time > '-infinity'`;

type Bind = Parameters['bind'];

/** A table whose rows are listed newest first. */
export interface Listed {
  /** The column that orders the rows of one time, and a value below all of its own. */
  tieBreaker: string;
  lowest: string;
}

/** SQL for the condition on the asset of a transfer or a posting. */
export function ofAssetSql({ chainId, asset }: TransferFilter, bind: Bind): string {
  return allOf(chainId && `chain_id = ${bind(chainId)}`, asset && `lower(symbol) = lower(${bind(asset)})`);
}

/** SQL for the conditions on the row itself, but for its block. They lead to one index by time: the address's, the account's or the asset's. */
export function ofRowSql(
  { tieBreaker, lowest }: Listed,
  { accountId, addressId, from, to }: TransferFilter,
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
    filterSql(allOf(addressId && ofAccount, before && isBeforeEnd)),
  );
}

export function ofHeightSql({ fromBlock, toBlock }: TransferFilter, bind: Bind): string {
  return allOf(
    fromBlock !== undefined && `block_height >= ${bind(fromBlock)}`,
    toBlock !== undefined && `block_height <= ${bind(toBlock)}`,
  );
}
