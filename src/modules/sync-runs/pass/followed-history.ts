import { Injectable } from '@nestjs/common';
import type { Chain } from '../../chains';
import type { Transaction } from '../../../platform/database';
import { type Call, type Movement, Providers, PrunedError } from '../../../providers';
import { Ingestion, type Outcome } from '../../ledger';
import { confirmedAnchor } from '../claim';
import { assetsOf, type History, type HistoryPage, type OpenAddress } from './history';

interface BlocksPage extends HistoryPage {
  movements: Movement[];
  nextBlock: number;
  lostBefore: number | null;
}

/** One address's past on a followed chain: the follower's reader, filtered at the node. */
@Injectable()
export class FollowedHistory implements History<BlocksPage> {
  constructor(
    private readonly providers: Providers,
    private readonly ingestion: Ingestion,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call): Promise<BlocksPage | null> {
    const reader = this.providers.of(chain.id).ranges;
    const from = address.nextBlock ?? 0;
    const to = Math.min(address.toBlock ?? -1, chain.confirmedHeight ?? -1);
    const assets = assetsOf(address, chain);
    if (!reader || from > to || assets.length === 0) return null;

    const pageOf = (movements: Movement[], nextBlock: number, lostBefore: number | null): BlocksPage => {
      const isShort = lostBefore !== null && lostBefore > (address.owedFrom ?? Infinity);
      const shortfall = isShort ? new PrunedError(lostBefore).message : undefined;
      return { address, movements, nextBlock, lostBefore, last: nextBlock > to, shortfall };
    };
    const only = new Set([address.address]);
    const request = {
      from,
      to,
      assets,
      anchor: confirmedAnchor(chain),
      lastRead: true,
      address: address.address,
    };
    try {
      const page = await reader.read({ ...request, watchedAmong: () => Promise.resolve(only) }, call);
      return pageOf(page.movements, page.to + 1, address.lostBefore);
    } catch (error) {
      if (error instanceof PrunedError) return pageOf([], error.oldestHeight, error.oldestHeight);
      throw error;
    }
  }

  async store(
    tx: Transaction,
    runId: string,
    chain: Chain,
    pages: BlocksPage[],
  ): Promise<(Outcome | null)[]> {
    const outcomes: (Outcome | null)[][] = [];
    for (const { address, movements } of pages) {
      outcomes.push(await this.ingestion.ingestMovements(tx, chain, movements, 'CONFIRMED', address.id));
    }
    await tx.query(
      `UPDATE sync_run_addresses row SET next_block = new.next_block, lost_before = new.lost_before
       FROM unnest($2::bigint[], $3::bigint[], $4::bigint[]) AS new (seq, next_block, lost_before)
       WHERE run_id = $1 AND row.seq = ANY($2) AND row.seq = new.seq`,
      [
        runId,
        pages.map((page) => page.address.seq),
        pages.map((page) => page.nextBlock),
        pages.map((page) => page.lostBefore),
      ],
    );
    return outcomes.flat();
  }
}
