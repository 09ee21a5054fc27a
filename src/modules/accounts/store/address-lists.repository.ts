import { Injectable } from '@nestjs/common';
import type { AccountRole } from '../../../domain';
import {
  allOf,
  allRowsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  pageSql,
  Parameters,
  spellingsInAnyCase,
  type Sql,
} from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import type { AddressStatus } from '../address';
import type { AddressEntity } from './address.entity';

export interface AddressCriteria {
  ids?: string[];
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
  role: AccountRole;
};

@Injectable()
export class AddressListsRepository {
  addressesInAnyCase(sql: Sql, address: string): Promise<string[]> {
    return spellingsInAnyCase(sql, 'addresses', 'address', address);
  }

  list(sql: Sql, filter: AddressCriteria, afterSeq: number, limit: number): Promise<ListedAddress[]> {
    const { ids, accountId, addresses, chainId, memo, status } = filter;
    const { bind, values } = new Parameters();
    const after = `seq > ${bind(afterSeq)}`;
    const key = allOf(
      ids && `id = ANY(${bind(ids)})`,
      addresses && `address = ANY(${bind(addresses)})`,
      memo !== undefined && `memo = ${bind(memo)}`,
    );
    const hasStatus = status && `disabled_from IS ${status === 'ACTIVE' ? '' : 'NOT'} NULL`;
    const ofChain = chainId && `chain_id = ${bind(chainId)}`;

    let page: string;
    if (ids ?? addresses) {
      const others = filterSql(allOf(after, hasStatus, accountId && `account_id = ${bind(accountId)}`));
      const named = `SELECT * FROM addresses WHERE ${allOf(key, ofChain, others)} ORDER BY address`;
      page = `SELECT * FROM (${allRowsSql(named)}) named ORDER BY seq LIMIT ${bind(limit)}`;
    } else if (accountId) {
      const where = allOf(after, filterSql(allOf(key, ofChain, hasStatus)));
      const select = 'SELECT * FROM addresses';
      page = pageSql(
        { select, keys: { account_id: accountId }, where, order: ['seq'], direction: 'ASC', limit },
        bind,
      );
    } else {
      const isDisabled = status === 'DISABLED' && hasStatus;
      // No index has all addresses in order, so the first few of each chain are merged.
      const oldest = `SELECT * FROM addresses WHERE ${allOf('chain_id = chain.chain_id', after, isDisabled, filterSql(allOf(key, hasStatus)))} ORDER BY seq`;
      const chains = `(SELECT * FROM (SELECT id AS chain_id FROM ${CHAINS_VIEW} chain) chain WHERE ${allOf(ofChain)}) chain`;
      page = `${forEachSql(chains, firstRowsSql(oldest, bind(limit)))} ORDER BY seq LIMIT ${bind(limit)}`;
    }
    return sql.query(
      `SELECT id, seq, account_id AS "accountId", external_ref AS "externalRef", role,
         former_accounts AS "formerAccounts", chain_id AS "chainId", address, memo, asset_ids AS "assetIds",
         asset_from_blocks AS "assetFromBlocks", label, from_block AS "fromBlock", disabled_from AS "disabledFrom", created_at AS "createdAt"
       FROM (${page}) page, LATERAL (SELECT external_ref, role FROM accounts WHERE id = page.account_id OFFSET 0) account
       ORDER BY seq`,
      values,
    );
  }
}
