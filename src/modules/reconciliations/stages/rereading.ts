import { Injectable } from '@nestjs/common';
import { type Chain, enabledAssets } from '../../../domain';
import { Database } from '../../../platform/database';
import { Adapters, type RangeReader } from '../../../providers';
import { joinPages, type PastPage, PastReader } from '../../sync-runs';
import { BEFORE_ALL_ITEMS, type Reread, type Stage } from '../reconciliation';
import { ItemsRepository } from '../store/items.repository';
import type { Step } from './step';

/** With more addresses than this, one read for all costs less than one for each. */
const MOST_READ_ONE_BY_ONE = 4;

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
    const reader = this.adapters.of(chain.id).ranges as RangeReader;
    const [current, ...later] = stage.reads ?? (await this.plan(state.id, chain, reader));
    if (!current) return step.commit(() => Promise.resolve({ progress: { stage: stageAfter(stage) } }));

    const assets = enabledAssets(chain).filter(({ id }) => current.assetIds.includes(id));
    const toBlock = state.blockHeight ?? -1;
    const store = (page: PastPage): Promise<void> =>
      step.commitToLedger(async (writer) => {
        await writer.ingestPast(page.entries, page.evidence, {
          addressId: current.address?.id,
          isUnasked: true,
          skipsEarly: true,
        });
        const reads = page.to < toBlock ? [{ ...current, fromBlock: page.to + 1 }, ...later] : later;
        const [gap] = page.gaps;
        return {
          progress: { stage: { ...stage, reads } },
          ...(gap && { lastError: `Some blocks could not be read again. ${gap.reason}` }),
        };
      });

    const read = {
      chain,
      reader,
      assets,
      fromBlock: current.fromBlock,
      toBlock,
      rereadAt: stage.endpoint,
      rechecks: true,
    };
    if (assets.length === 0)
      await step.commit(() => Promise.resolve({ progress: { stage: { ...stage, reads: later } } }));
    else if (current.address) await store(await this.pastReader.pageOfAddress(read, current.address, call));
    else
      for await (const pages of this.pastReader.pagesOfChain(read, call, () => step.draining.aborted))
        await store(joinPages(pages));
  }

  private async plan(id: string, chain: Chain, reader: RangeReader): Promise<Reread[]> {
    const ofAll = await this.items.rereadOfAll(this.db, id);
    if (!ofAll) return [];
    const assets = chain.assets.filter((asset) => ofAll.assetIds.includes(asset.id));
    // A read for one address would fetch whole blocks all the same, and would leave out the address's memos.
    if (reader.readsWholeBlocks?.(assets) || chain.config.traits.hasMemos) return [ofAll];
    const ofEach = await this.items.rereadsOfEach(this.db, id, MOST_READ_ONE_BY_ONE + 1);
    return ofEach.length > MOST_READ_ONE_BY_ONE ? [ofAll] : ofEach;
  }
}

function stageAfter({ endpoint }: Step<'rereading'>['stage']): Stage {
  const next: Stage =
    endpoint > 1 ? { name: 'rereading', endpoint: endpoint - 1, reads: null } : { name: 'finishing' };
  return { name: 'comparing', after: BEFORE_ALL_ITEMS, next };
}
