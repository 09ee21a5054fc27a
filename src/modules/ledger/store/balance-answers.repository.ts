import { Injectable } from '@nestjs/common';
import { batchOf, forEachSql, type Sql } from '../../../platform/database';
import type { BalanceAnswer } from '../../../providers';
import type { BalanceAnswerEntity } from './balance-answer.entity';

interface Place {
  blockHash: string;
  address: string;
}

export type KeptAnswer = Place & BalanceAnswer & { endpointId: number };

/** A block's hash fixes its balances, so writing needs no lease and a reorg needs no clean-up. */
@Injectable()
export class BalanceAnswersRepository {
  async find(sql: Sql, assetId: number, places: Place[]): Promise<KeptAnswer[]> {
    const rows = await sql.query<BalanceAnswerEntity>(
      forEachSql(
        'unnest($2::text[], $3::text[]) wanted (hash, owner)',
        `SELECT block_hash AS "blockHash", address, endpoint_id AS "endpointId", at_least AS "atLeast", at_most AS "atMost", direct
         FROM balance_answers WHERE block_hash = hash AND address = owner AND asset_id = $1`,
      ),
      [assetId, places.map(({ blockHash }) => blockHash), places.map(({ address }) => address)],
    );
    return rows.map(({ atLeast, atMost, direct, ...row }) => ({
      ...row,
      atLeast: BigInt(atLeast),
      atMost: atMost === null ? null : BigInt(atMost),
      direct: direct.map(({ txHash, amount }) => ({ txHash, amount: BigInt(amount) })),
    }));
  }

  /** The rows are written in the order of their key, so that two writers cannot deadlock. */
  async save(sql: Sql, assetId: number, answers: KeptAnswer[]): Promise<void> {
    if (answers.length === 0) return;
    const { select, parameters } = batchOf(
      answers,
      {
        block_hash: ['text', (row) => row.blockHash],
        address: ['text', (row) => row.address],
        endpoint_id: ['integer', (row) => row.endpointId],
        at_least: ['numeric', (row) => String(row.atLeast)],
        at_most: ['numeric', (row) => row.atMost?.toString()],
        direct: [
          'jsonb',
          (row) =>
            JSON.stringify(row.direct.map(({ txHash, amount }) => ({ txHash, amount: String(amount) }))),
        ],
      },
      [assetId],
    );
    await sql.query(
      `INSERT INTO balance_answers (asset_id, block_hash, address, endpoint_id, at_least, at_most, direct)
       SELECT $1, block_hash, address, endpoint_id, at_least, at_most, direct FROM (${select}) batch ORDER BY 2, 3, 4
       ON CONFLICT (block_hash, address, asset_id, endpoint_id)
       DO UPDATE SET at_least = excluded.at_least, at_most = excluded.at_most, direct = excluded.direct`,
      parameters,
    );
  }
}
