import { Injectable } from '@nestjs/common';
import { type BlockRange, cursorsOf, enabledAssets } from '../../../domain';
import { Database } from '../../../platform/database';
import { ProviderError } from '../../../providers';
import { ChainsService, UnreadBlocks } from '../../chains';
import { Ledger, type LedgerWriter, type Reading, StaleReadError } from '../../ledger';
import { PastPages, readPurposeOf } from '../past-pages';
import { joinPages, type PastPage, PastReader } from '../past-reader';
import { ProviderPausesRepository } from '../store/provider-pauses.repository';
import { type RunState, RunStateRepository } from '../store/run-state.repository';
import type { RunTurn } from './run-turn';

/** Works on the run of a whole chain: reads a range of blocks again, for all active addresses. */
@Injectable()
export class Rescan {
  constructor(
    private readonly db: Database,
    private readonly states: RunStateRepository,
    private readonly pauses: ProviderPausesRepository,
    private readonly chains: ChainsService,
    private readonly unread: UnreadBlocks,
    private readonly pastReader: PastReader,
    private readonly pastPages: PastPages,
    private readonly ledger: Ledger,
  ) {}

  async work(turn: RunTurn): Promise<void> {
    const { targetId: chainId, blocksLeft } = turn.run;
    const [range] = blocksLeft;
    const chain = await this.chains.find(this.db, chainId);
    const readiness = turn.checkChain(chainId, chain);
    if (readiness === 'unknown') turn.failAsUnknown(chainId);
    if (readiness !== 'ready' || !chain || !range) return;
    if ((await this.pauses.current(this.db)).has(chainId)) return;

    try {
      const reading = { lease: turn.lease, chain };
      const wanted =
        turn.run.purpose === 'CATCH_UP' ? await this.narrowToOwed(turn.run, reading, range) : range;
      if (wanted) await this.read(turn, reading, wanted);
    } catch (error) {
      if (error instanceof StaleReadError) return;
      if (!(error instanceof ProviderError)) throw error;
      if (!turn.noteIfChainWide(chainId, error))
        turn.report.failures.push({ message: error.message, chainId });
    }
  }

  /** A catch-up skips blocks that were dismissed or read by another run, and assets that have no unread blocks. */
  private async narrowToOwed(
    run: RunState,
    reading: Reading,
    range: BlockRange,
  ): Promise<Wanted | undefined> {
    const owed = await this.unread.firstOwedIn(reading.chain.id, range);
    const skipped = { fromBlock: range.fromBlock, toBlock: owed ? owed.fromBlock - 1 : range.toBlock };
    if (skipped.toBlock >= skipped.fromBlock)
      await this.ledger.commit(reading, ({ tx }) =>
        this.states.takeOffBlocks(tx, run.id, skipped, 'skipped'),
      );
    return owed;
  }

  private async read(
    turn: RunTurn,
    reading: Reading,
    { fromBlock, toBlock, assetIds }: Wanted,
  ): Promise<void> {
    const { chain } = reading;
    const { confirmed } = cursorsOf(chain);
    const to = Math.min(toBlock, confirmed.height);
    if (to < toBlock) {
      // A reorg has taken the cursor back, so the follower will read the blocks above it. Go by the cursor as it is
      // under the lock: blocks that the follower has passed since then must stay in this run.
      await this.ledger.commit(reading, ({ tx, chain: locked }) => {
        const leftToFollower = { fromBlock: cursorsOf(locked).confirmed.height + 1, toBlock };
        return this.states.takeOffBlocks(tx, turn.run.id, leftToFollower, 'skipped');
      });
    }
    const assets = enabledAssets(chain).filter(({ id }) => assetIds?.includes(id) ?? true);
    const read = { chain, assets, fromBlock, toBlock: to, purpose: readPurposeOf(turn.run) };
    const reads = this.pastReader.pagesOfChain(
      read,
      turn.call,
      (notStored) => turn.spentAfter(notStored) >= 1,
    );
    for await (const pages of reads) {
      await this.ledger.commit(reading, (writer) => this.store(writer, turn.run, joinPages(pages), assetIds));
      turn.pages += pages.length;
      if (turn.draining.aborted) return;
    }
  }

  private async store(
    writer: LedgerWriter,
    run: RunState,
    page: PastPage,
    assetIds: number[] | undefined,
  ): Promise<void> {
    const { tx } = writer;
    const outcomes = await this.pastPages.store(writer, readPurposeOf(run), page, assetIds);
    await this.states.recordStep(tx, run.id, outcomes, null);
    for (const gap of page.gaps) await this.states.takeOffBlocks(tx, run.id, gap, 'lost', gap.reason);
    await this.states.takeOffBlocks(tx, run.id, { fromBlock: page.from, toBlock: page.to }, 'done');
  }
}

/** Blocks to read, for all enabled assets unless `assetIds` names some. */
type Wanted = BlockRange & { assetIds?: number[] };
