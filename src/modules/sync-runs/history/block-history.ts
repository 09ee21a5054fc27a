import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf, enabledAssets, type Entry, toBlockRef, wordForBlocks } from '../../../domain';
import { Adapters, type Call, PrunedError } from '../../../providers';
import type { LedgerWriter, Outcome } from '../../ledger';
import { RunAddressesRepository } from '../store/run-addresses.repository';
import { assetsOf, type History, type HistoryPage, type OpenAddress } from './history';

interface BlocksPage extends HistoryPage {
  entries: Entry[];
  nextBlock: number;
  lostBefore: number | null;
}

/** One address's past on a followed chain: the follower's reader, filtered at the node. */
@Injectable()
export class BlockHistory implements History<BlocksPage> {
  constructor(
    private readonly adapters: Adapters,
    private readonly rows: RunAddressesRepository,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call): Promise<BlocksPage | null> {
    const reader = this.adapters.of(chain.id).ranges;
    const from = address.nextBlock ?? 0;
    const to = Math.min(address.toBlock ?? -1, chain.confirmedHeight ?? -1);
    const assets = assetsOf(address, chain);
    if (!reader || from > to || assets.length === 0) return null;

    const pageOf = (entries: Entry[], nextBlock: number, lostBefore: number | null): BlocksPage => {
      const isShort = lostBefore !== null && lostBefore > (address.owedFrom ?? Infinity);
      const incompleteBecause = isShort
        ? new PrunedError(lostBefore, wordForBlocks(chain.config)).message
        : undefined;
      return { address, entries, nextBlock, lostBefore, last: nextBlock > to, incompleteBecause };
    };
    const only = new Set([address.address]);
    const request = {
      from,
      to,
      assets,
      anchor: toBlockRef(cursorsOf(chain).confirmed),
      lastRead: true,
      address: address.address,
    };
    try {
      const page = await reader.read({ ...request, watchedAmong: () => Promise.resolve(only) }, call);
      return pageOf(page.entries, page.to + 1, address.lostBefore);
    } catch (error) {
      if (error instanceof PrunedError) return pageOf([], error.oldestHeight, error.oldestHeight);
      throw error;
    }
  }

  async store(writer: LedgerWriter, runId: string, pages: BlocksPage[]): Promise<(Outcome | null)[]> {
    const outcomes: (Outcome | null)[][] = [];
    for (const { address, entries } of pages)
      outcomes.push(await writer.ingest(entries, 'CONFIRMED', address.id));
    const positions = pages.map(({ address, nextBlock, lostBefore }) => ({
      seq: address.seq,
      nextBlock,
      lostBefore,
    }));
    await this.rows.saveNextBlocks(writer.tx, runId, positions);
    return outcomes.flat();
  }

  hasLargePages(chain: Chain): boolean {
    return this.adapters.of(chain.id).ranges?.readsWholeBlocks?.(enabledAssets(chain)) ?? false;
  }
}
