import { allOf, type Parameters } from '../../../platform/database';
import type { TransferFilter } from '../transfer';

/** SQL for the filters that transfers and postings share: one condition on their asset, and one on their own row. */
export function conditionsOf(
  filter: TransferFilter,
  bind: Parameters['bind'],
): { ofAsset: string; ofRow: string } {
  return {
    ofAsset: allOf(
      filter.chainId && `chain_id = ${bind(filter.chainId)}`,
      filter.asset && `lower(symbol) = lower(${bind(filter.asset)})`,
    ),
    ofRow: allOf(
      filter.accountId && `account_id = ${bind(filter.accountId)}`,
      filter.addressId && `address_id = ${bind(filter.addressId)}`,
      filter.fromBlock !== undefined && `block_height >= ${bind(filter.fromBlock)}`,
      filter.toBlock !== undefined && `block_height <= ${bind(filter.toBlock)}`,
      filter.from && `block_time >= ${bind(filter.from)}`,
      filter.to && `block_time < ${bind(filter.to)}`,
    ),
  };
}
