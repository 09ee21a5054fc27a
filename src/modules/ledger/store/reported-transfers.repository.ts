import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../../domain';
import { batchOf, filterSql, forEachSql, queryOne, type Transaction } from '../../../platform/database';
import type { Observation } from '../ingestion/observation';
import type { Details } from '../reports/report-details';
import type { ReportedTransfer } from '../reports/reported-transfer';
import { highestLiveSql } from './in-blocks';

const COLUMNS =
  'tx_hash AS "txHash", address, asset_id AS "assetId", event_index AS "eventIndex", statements, refusal';

/** What only reported chains store, kept apart from `IngestionRepository` so that followed chains pay nothing for it. */
@Injectable()
export class ReportedTransfersRepository {
  find(tx: Transaction, observations: Observation[]): Promise<ReportedTransfer[]> {
    const { select, parameters } = batchOf(observations, {
      tx_hash: ['text', (each) => each.txHash],
      address: ['text', (each) => each.owner.address],
      asset_id: ['integer', (each) => each.asset.id],
      event_index: ['bigint', (each) => each.eventIndex],
    });
    return tx.query(
      forEachSql(
        `(SELECT DISTINCT * FROM (${select}) batch) wanted`,
        `SELECT ${COLUMNS} FROM reported_transfers
         WHERE (tx_hash, address, asset_id, event_index) = (wanted.tx_hash, wanted.address, wanted.asset_id, wanted.event_index)`,
      ),
      parameters,
    );
  }

  async save(tx: Transaction, transfers: ReportedTransfer[]): Promise<void> {
    if (transfers.length === 0) return;
    const { select, parameters } = batchOf(transfers, {
      tx_hash: ['text', (each) => each.txHash],
      address: ['text', (each) => each.address],
      asset_id: ['integer', (each) => each.assetId],
      event_index: ['bigint', (each) => each.eventIndex],
      statements: ['jsonb', ({ statements }) => statements && JSON.stringify(statements)],
      refusal: ['jsonb', ({ refusal }) => refusal && JSON.stringify(refusal)],
    });
    await tx.query(
      `INSERT INTO reported_transfers AS stored SELECT * FROM (${select}) batch
       ON CONFLICT (tx_hash, address, asset_id, event_index) DO UPDATE SET statements = excluded.statements, refusal = excluded.refusal
       WHERE (stored.statements, stored.refusal) IS DISTINCT FROM (excluded.statements, excluded.refusal)`,
      parameters,
    );
  }

  /** Writes only the rows that change, since a bridge may repeat its reports at every poll. */
  async saveDetails(tx: Transaction, details: [id: string, details: Details][]): Promise<void> {
    if (details.length === 0) return;
    const { select, parameters } = batchOf(details, {
      id: ['uuid', ([id]) => id],
      other: ['text', ([, each]) => each.counterparty],
      other_account: ['uuid', ([, each]) => each.counterpartyAccountId],
      sender: ['text', ([, each]) => each.initiator],
      sender_account: ['uuid', ([, each]) => each.initiatorAccountId],
      block_ms: ['float8', ([, each]) => each.blockTimeMs],
    });
    const columns = 'counterparty, counterparty_account_id, initiator, initiator_account_id, block_time';
    const values =
      'other, other_account, sender, sender_account, coalesce(to_timestamp(block_ms / 1000)::timestamptz(3), block_time)';
    await tx.query(
      `UPDATE transfers SET (${columns}) = (${values}) FROM (${select}) new
       WHERE transfers.id = new.id AND (${columns}) IS DISTINCT FROM (${values})`,
      parameters,
    );
  }

  /** One transfer with a refused report for each of these addresses that has any. */
  refused(tx: Transaction, chain: Chain, addresses: string[]): Promise<ReportedTransfer[]> {
    const ofAddress = `SELECT ${COLUMNS} FROM reported_transfers
      WHERE refusal IS NOT NULL AND address = wanted AND ${filterSql('asset_id = ANY($2)')} OFFSET 0`;
    return tx.query(
      forEachSql(
        'unnest($1::text[]) wanted',
        `SELECT * FROM (${ofAddress}) refused ORDER BY "txHash" LIMIT 1`,
      ),
      [[...new Set(addresses)].sort(), assetIdsOf(chain)],
    );
  }

  /** Counts by transfer id. A late report never lowers one. */
  async raiseConfirmations(tx: Transaction, counts: ReadonlyMap<string, number>): Promise<void> {
    if (counts.size === 0) return;
    const { select, parameters } = batchOf([...counts], {
      id: ['uuid', ([id]) => id],
      confirmations: ['bigint', ([, count]) => count],
    });
    await tx.query(
      `UPDATE transfers SET reported_confirmations = new.confirmations FROM (${select}) new
       WHERE transfers.id = new.id AND coalesce(reported_confirmations, -1) < new.confirmations`,
      parameters,
    );
  }

  /** The head that the highest live transfer of each asset implies, or 0 if there is none. */
  async headOfHighest(tx: Transaction, chain: Chain): Promise<number> {
    const { head } = await queryOne<{ head: number }>(
      tx,
      `SELECT coalesce(max(block_height + greatest(reported_confirmations, 1) - 1), 0) AS head
       FROM unnest($1::integer[]) asset (id), LATERAL (${highestLiveSql({ assetId: 'asset.id' })}) highest`,
      [assetIdsOf(chain)],
    );
    return head;
  }
}
