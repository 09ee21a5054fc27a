import { Injectable } from '@nestjs/common';
import type { PostingKind } from '../../../domain';
import {
  allOf,
  batchOf,
  filterSql,
  forEachSql,
  type Parameters,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { accountAt } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import type { OwnedPosting } from '../postings/owned-postings';
import type { TransferFilter } from '../transfer';
import { type Listed, ofAssetSql, ofHeightSql, ofRowSql } from './list-conditions';
import { pageInBlocks, type PageSource, pageSource } from './list-in-blocks';
import type { PostingEntity } from './posting.entity';

export type PostingPosition = [blockTimeMs: number, seq: number];

type PostingFilter = Omit<TransferFilter, 'status' | 'direction' | 'hold' | 'purpose'> & {
  kind: PostingKind;
};

interface PostingRow extends Pick<
  PostingEntity,
  'seq' | 'addressId' | 'accountId' | 'address' | 'txHash' | 'blockHeight' | 'blockTime'
> {
  chainId: string;
  asset: string;
  decimals: number;
  change: string;
}

const LISTED: Listed = { tieBreaker: 'seq', lowest: '0' };
const NEWEST_FIRST = 'ORDER BY block_time DESC, seq DESC';
const REPLACED = ['amount', 'in_balance', 'block_height', 'block_hash', 'block_time'];

@Injectable()
export class PostingsRepository {
  /** The newest read wins, so that a reconciliation can mend what one endpoint got wrong. */
  async upsert(tx: Transaction, postings: OwnedPosting[]): Promise<void> {
    if (postings.length === 0) return;
    const { select, parameters } = batchOf(postings, {
      tx_hash: ['text', (each) => each.txHash],
      address: ['text', (each) => each.address],
      asset_id: ['integer', (each) => each.asset.id],
      kind: ['text', (each) => each.kind],
      account_id: ['uuid', (each) => accountAt(each.owner, each.blockHeight)],
      address_id: ['uuid', (each) => each.owner.id],
      amount: ['numeric', (each) => String(each.amount)],
      in_balance: ['boolean', (each) => each.inBalance],
      block_height: ['bigint', (each) => each.blockHeight],
      block_hash: ['text', (each) => each.blockHash],
      block_ms: ['float8', (each) => each.blockTimeMs],
    });
    const copied =
      'tx_hash, address, asset_id, kind, account_id, address_id, amount, in_balance, block_height, block_hash';
    const of = (row: string): string => `(${REPLACED.map((name) => `${row}.${name}`).join()})`;
    await tx.query(
      `INSERT INTO postings AS old (${copied}, block_time) SELECT ${copied}, to_timestamp(block_ms / 1000) FROM (${select}) batch
       ON CONFLICT (tx_hash, address, asset_id, kind) DO UPDATE SET (${REPLACED.join()}) = ${of('excluded')}
       WHERE ${of('old')} IS DISTINCT FROM ${of('excluded')}`,
      parameters,
    );
  }

  /** Takes the newest few of each asset from an index, and then the newest of those. */
  list(
    sql: Sql,
    filter: PostingFilter,
    before: PostingPosition | undefined,
    limit: number,
  ): Promise<PostingRow[]> {
    // Only tokens are wrapped, and the other kinds are all in the coin.
    const isListedSql = (bind: Parameters['bind']): string =>
      `native = ${bind(filter.kind !== 'WRAP')} AND ${ofAssetSql(filter, bind)}`;
    const read = ({ parameters, candidates, firstByTimeSql }: PageSource): Promise<PostingRow[]> => {
      const { bind, values } = parameters;
      const assets = `(SELECT id FROM ${ASSETS_VIEW} asset WHERE ${isListedSql(bind)})`;
      const where = ofKindSql(filter, ofRowSql(LISTED, filter, before, bind), bind);
      const count = bind(limit);
      const newest = `SELECT * FROM postings WHERE asset_id = asset.id AND ${where} ${NEWEST_FIRST}`;
      const rows = candidates
        ? `SELECT * FROM ${candidates} candidates WHERE ${where} AND ${filterSql(`asset_id IN ${assets} AND ${ofHeightSql(filter, bind)}`)}`
        : forEachSql(`${assets} asset`, firstByTimeSql(newest, count));
      return sql.query(
        `SELECT seq, address_id AS "addressId", account_id AS "accountId", chain_id AS "chainId", address, tx_hash AS "txHash",
           symbol AS asset, decimals, amount AS change, block_height AS "blockHeight", block_time AS "blockTime"
         FROM (${rows} ${NEWEST_FIRST} LIMIT ${count}) page JOIN ${ASSETS_VIEW} asset ON asset.id = asset_id ${NEWEST_FIRST}`,
        values,
      );
    };
    const { txHashes } = filter;
    if (txHashes) return read(pageSource((bind) => ofTransactionsSql(bind([...new Set(txHashes)]))));
    if (filter.kind === 'PROTOCOL') return read(pageSource());
    return pageInBlocks(sql, { table: 'postings', isListedSql }, filter, read);
  }
}

/** Protocol changes are rare among a coin's fees. So they are read from an index of their own, whatever else is asked of them. */
function ofKindSql(filter: PostingFilter, conditions: string, bind: Parameters['bind']): string {
  return filter.kind === 'PROTOCOL'
    ? allOf(`kind = 'PROTOCOL'`, filterSql(allOf(conditions, ofHeightSql(filter, bind))))
    : allOf(filterSql(`kind = ${bind(filter.kind)}`), conditions);
}

function ofTransactionsSql(hashes: string): string {
  return `(${forEachSql(`unnest(${hashes}::text[]) wanted`, 'SELECT * FROM postings WHERE tx_hash = wanted')})`;
}
