import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf } from '../../../domain';
import { batchOf, Database, forEachSql, Parameters } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import type { RangePage } from '../../../providers';
import { ADDRESSES_VIEW } from '../../accounts';
import { lockIfUnchangedSql, moveScannedSql } from '../../chains';
import { oneSeenSql } from '../../ledger';

/** A page is quiet if none of its payments concerns a registered address. Most pages at the head are. */
@Injectable()
export class QuietPagesRepository {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
  ) {}

  /**
   * Moves the scanned cursor past a quiet page and keeps its hashes, in one statement. That checks what `Ledger.commit`
   * does, and locks in the same order. If a check fails or the chain is locked, it changes nothing and gives nothing.
   * Otherwise it also says whether a transfer up to the page's end waits to be confirmed, which the poll asks next.
   *
   * The statement sees the addresses as they were just before it took the lock. An address that is registered in between
   * fares as if it had come just after, since registration goes by the confirmed cursor, which stays.
   */
  async pass(
    lease: Lease,
    chain: Chain,
    page: RangePage,
    { head, readBy }: { head: number; readBy: number | null },
  ): Promise<{ hasWaiting: boolean } | undefined> {
    const parties = new Set(page.entries.flatMap(({ address, counterparty }) => [address, counterparty]));
    const { select, parameters: ofBlocks } = batchOf(page.blocks, {
      height: ['bigint', (block) => block.height],
      hash: ['text', (block) => block.hash],
      read_by: ['integer', (block) => (block.height === page.to ? readBy : null)],
    });
    const parameters = new Parameters();
    const { bind, values } = parameters;
    values.push(...ofBlocks);
    const chainId = bind(chain.id);
    const unconfirmed = { fromBlock: cursorsOf(chain).confirmed.height + 1, toBlock: page.to };
    // Each party is looked up by its address alone, so that the planner cannot choose to read all of the chain's.
    const registered = forEachSql(
      `unnest(${bind([...parties])}::text[]) party`,
      `SELECT chain_id FROM ${ADDRESSES_VIEW} addresses WHERE address = party`,
    );
    const [passed] = await this.db.query<{ hasWaiting: boolean }>(
      `WITH locked AS MATERIALIZED (${lockIfUnchangedSql(parameters, chain)}),
       fenced AS (
         ${this.leases.renewSql(parameters, lease)} AND EXISTS (SELECT FROM locked) AND NOT EXISTS (SELECT FROM (${registered}) registered WHERE chain_id = ${chainId})
         RETURNING id
       ),
       moved AS (
         ${moveScannedSql(parameters, { height: page.to, hash: page.toHash }, head)}
         WHERE id = ${chainId} AND scanned_height < ${bind(page.to)} AND EXISTS (SELECT FROM fenced) RETURNING id
       ),
       kept AS (
         INSERT INTO chain_blocks (chain_id, height, hash, read_by) SELECT id, height, hash, read_by FROM moved, (${select}) batch
         ON CONFLICT (chain_id, height) DO UPDATE SET read_by = coalesce(excluded.read_by, chain_blocks.read_by)
       )
       SELECT (${oneSeenSql(parameters, chain, unconfirmed)}) IS NOT NULL AS "hasWaiting" FROM moved`,
      values,
    );
    return passed;
  }
}
