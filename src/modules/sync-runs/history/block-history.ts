import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf, enabledAssets } from '../../../domain';
import { Adapters, type Call } from '../../../providers';
import { CheckResults, type LedgerWriter, type Outcome } from '../../ledger';
import { PastPages, readPurposeOf } from '../past-pages';
import { type PastPage, PastReader } from '../past-reader';
import { RunAddressesRepository } from '../store/run-addresses.repository';
import type { RunState } from '../store/run-state.repository';
import { assetsOf, type History, type HistoryPage, type OpenAddress } from './history';

interface BlocksPage extends HistoryPage, PastPage {
  /** Why some of the blocks that were asked for could not be read, on this page or an earlier one. */
  lostBecause: string | null;
}

/** One address's past on a followed chain: the follower's reader, filtered at the node. */
@Injectable()
export class BlockHistory implements History<BlocksPage> {
  constructor(
    private readonly adapters: Adapters,
    private readonly rows: RunAddressesRepository,
    private readonly pastReader: PastReader,
    private readonly pastPages: PastPages,
  ) {}

  async fetch(address: OpenAddress, chain: Chain, call: Call, run: RunState): Promise<BlocksPage | null> {
    const { confirmed } = cursorsOf(chain);
    const from = address.nextBlock ?? 0;
    const to = Math.min(address.toBlock ?? -1, confirmed.height);
    const assets = assetsOf(address, chain);
    if (from > to) return null;
    if (assets.length === 0) {
      // An empty page marks the blocks as read. The address's asset catches up on them when it is enabled.
      const empty = { from, to, entries: [], gaps: [], results: new CheckResults() };
      return address.owedFrom === null ? null : { ...empty, address, lostBecause: null, last: true };
    }

    const read = { chain, assets, fromBlock: from, toBlock: to, purpose: readPurposeOf(run, address.id) };
    const page = await this.pastReader.pageOfAddress(read, address.address, call);
    // A sync that names no block starts wherever the provider's history does. Any other gap makes it fail.
    const gap = page.gaps.find(
      ({ assetId, toBlock }) => assetId !== null || toBlock >= (address.owedFrom ?? Infinity),
    );
    const lostBecause = address.lostBecause ?? gap?.reason ?? null;
    return {
      ...page,
      address,
      lostBecause,
      last: page.to >= to,
      incompleteBecause: lostBecause ?? undefined,
    };
  }

  async store(writer: LedgerWriter, run: RunState, pages: BlocksPage[]): Promise<(Outcome | null)[]> {
    const outcomes: (Outcome | null)[][] = [];
    for (const page of pages)
      outcomes.push(await this.pastPages.store(writer, readPurposeOf(run, page.address.id), page));
    const positions = pages.map(({ address, to, lostBecause }) => ({
      seq: address.seq,
      nextBlock: to + 1,
      lostBecause,
    }));
    await this.rows.saveNextBlocks(writer.tx, run.id, positions);
    return outcomes.flat();
  }

  hasLargePages(chain: Chain): boolean {
    return this.adapters.followed(chain.id).ranges.readsWholeBlocks(enabledAssets(chain));
  }
}
