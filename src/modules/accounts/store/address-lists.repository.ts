import { Injectable } from '@nestjs/common';
import { allOf, Parameters, spellingsInAnyCase, type Sql } from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import type { AddressStatus } from '../address';
import type { AddressEntity } from './address.entity';

export interface AddressCriteria {
  id?: string;
  accountId?: string;
  addresses?: string[];
  chainId?: string;
  memo?: string;
  status?: AddressStatus;
}

export type ListedAddress = Omit<
  AddressEntity,
  'nextSyncAt' | 'predatesUpgrade' | 'disabledRevision' | 'formerAssets'
> & {
  externalRef: string | null;
};

@Injectable()
export class AddressListsRepository {
  addressesInAnyCase(sql: Sql, address: string): Promise<string[]> {
    return spellingsInAnyCase(sql, 'addresses', 'address', address);
  }

  list(sql: Sql, filter: AddressCriteria, afterSeq: number, limit: number): Promise<ListedAddress[]> {
    const { id, accountId, addresses, chainId, memo, status } = filter;
    const { bind, values } = new Parameters();
    const where = allOf(
      `seq > ${bind(afterSeq)}`,
      id && `id = ${bind(id)}`,
      accountId && `account_id = ${bind(accountId)}`,
      addresses && `address = ANY(${bind(addresses)})`,
      chainId && `chain_id = ${bind(chainId)}`,
      memo !== undefined && `memo = ${bind(memo)}`,
      status && `disabled_from IS ${status === 'ACTIVE' ? '' : 'NOT'} NULL`,
    );
    const first = `ORDER BY seq LIMIT ${bind(limit)}`;
    // No index has all addresses in order, so the first few of each chain are merged.
    const page =
      (id ?? accountId ?? addresses ?? chainId)
        ? `SELECT * FROM addresses WHERE ${where} ${first}`
        : `SELECT oldest.* FROM ${CHAINS_VIEW} chain, LATERAL (SELECT * FROM addresses WHERE chain_id = chain.id AND ${where} ${first}) oldest ${first}`;
    return sql.query(
      `SELECT id, seq, account_id AS "accountId", (SELECT external_ref FROM accounts WHERE id = page.account_id) AS "externalRef",
         former_accounts AS "formerAccounts", chain_id AS "chainId", address, memo, asset_ids AS "assetIds",
         asset_from_blocks AS "assetFromBlocks", label, from_block AS "fromBlock", disabled_from AS "disabledFrom", created_at AS "createdAt"
       FROM (${page}) page ORDER BY seq`,
      values,
    );
  }
}
