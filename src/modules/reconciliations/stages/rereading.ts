import { Injectable } from '@nestjs/common';
import { type Chain, comparedUnder, enabledAssets, type PurposeOf } from '../../../domain';
import { Database, type Transaction } from '../../../platform/database';
import { Adapters } from '../../../providers';
import type { LedgerWriter } from '../../ledger';
import { joinPages, type PastPage, PastReader } from '../../sync-runs';
import { BEFORE_ALL_ITEMS, type Reread, type Stage } from '../reconciliation';
import { ItemsRepository } from '../store/items.repository';
import type { Step } from './step';

/** With more addresses than this, one read for all costs less than one for each. */
const MAX_READ_ONE_BY_ONE = 4;

/**
 * Reads the blocks of differing balances again, and stores what was missed. The endpoints take turns, from the last to
 * the first, until nothing differs: the first is the likeliest to have given the earlier read.
 */
@Injectable()
export class Rereading {
  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly pastReader: PastReader,
    private readonly items: ItemsRepository,
  ) {}

  async step(step: Step<'rereading'>): Promise<void> {
    const { state, stage, chain, call } = step;
    const [current, ...later] = stage.reads ?? (await this.plan(state.id, chain));
    if (!current)
      return step.commit(async (tx) => ({ progress: { stage: await this.stageAfter(tx, step) } }));

    const assets = enabledAssets(chain).filter(({ id }) =>
      current.assetIds.includes(comparedUnder(chain, id)),
    );
    if (assets.length === 0)
      return step.commit(() => Promise.resolve({ progress: { stage: { ...stage, reads: later } } }));

    const toBlock = state.blockHeight ?? -1;
    const purpose = { kind: 'healing', endpoint: stage.endpoint, addressId: current.address?.id } as const;
    const commit = (page: PastPage): Promise<void> =>
      step.commitToLedger(async (writer) => {
        await this.store(writer, state.id, page, purpose);
        const reads = page.to < toBlock ? [{ ...current, fromBlock: page.to + 1 }, ...later] : later;
        const [gap] = page.gaps;
        return {
          progress: { stage: { ...stage, reads } },
          ...(gap && { lastError: `Some blocks could not be read again. ${gap.reason}` }),
        };
      });
    const read = { chain, assets, fromBlock: current.fromBlock, toBlock, purpose };
    if (current.address)
      return commit(await this.pastReader.pageOfAddress(read, current.address.address, call));
    for await (const pages of this.pastReader.pagesOfChain(read, call, () => step.draining.aborted))
      await commit(joinPages(pages));
  }

  private async plan(id: string, chain: Chain): Promise<Reread[]> {
    const ofAll = await this.items.rereadOfAll(this.db, id);
    if (!ofAll) return [];
    const assets = chain.assets.filter((asset) => ofAll.assetIds.includes(asset.id));
    // A read for one address would fetch whole blocks all the same, and would leave out the address's memos.
    const { ranges } = this.adapters.followed(chain.id);
    if (ranges.readsWholeBlocks(assets) || chain.config.traits.hasMemos) return [ofAll];
    const ofEach = await this.items.rereadsOfEach(this.db, id, MAX_READ_ONE_BY_ONE + 1);
    return ofEach.length > MAX_READ_ONE_BY_ONE ? [ofAll] : ofEach;
  }

  /** Adds only to the balances that differ, since the others will not be compared again. */
  private async store(
    writer: LedgerWriter,
    id: string,
    { entries, results }: PastPage,
    purpose: PurposeOf<'healing'>,
  ): Promise<void> {
    const addresses = new Set(
      [...entries, ...results.found, ...results.postings].map(({ address }) => address),
    );
    const rereads = await this.items.rereadsAt(writer.tx, id, [...addresses]);
    const firstBlocks = new Map(
      rereads.map(({ address, assetId, fromBlock }) => [`${address} ${assetId}`, fromBlock]),
    );
    await writer.ingestPast(entries, results, {
      ...purpose,
      keepEntry: ({ address, asset, blockHeight }) =>
        blockHeight >= (firstBlocks.get(`${address} ${comparedUnder(writer.chain, asset.id)}`) ?? Infinity),
    });
  }

  private async stageAfter(tx: Transaction, { state, stage, chain }: Step<'rereading'>): Promise<Stage> {
    let next: Stage = { name: 'finishing' };
    if (stage.endpoint > 1) {
      next = { ...stage, endpoint: stage.endpoint - 1, reads: null };
    } else if (stage.reach === 'recent' && state.trigger === 'REQUESTED') {
      await this.items.extendRereads(tx, state.id);
      next = { ...stage, reach: 'all', endpoint: chain.config.rpc.length, reads: null };
    }
    return { name: 'comparing', after: BEFORE_ALL_ITEMS, next };
  }
}
