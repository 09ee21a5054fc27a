import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, cursorsOf, enabledAssets, toBlockRef } from '../../../domain';
import { Database } from '../../../platform/database';
import { Leases } from '../../../platform/jobs';
import {
  Adapters,
  ProviderError,
  PrunedError,
  type RangePage,
  type RangeReader,
  readAhead,
} from '../../../providers';
import { ChainProgress, ChainsService } from '../../chains';
import { Ledger, type LedgerWriter, StaleReadError } from '../../ledger';
import { ProviderHoldsRepository } from '../store/provider-holds.repository';
import { RunStateRepository } from '../store/run-state.repository';
import type { RunTurn } from './run-turn';

/** Works on the run of a whole chain: reads a range of blocks again, for all active addresses. */
@Injectable()
export class Rescan {
  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly states: RunStateRepository,
    private readonly holds: ProviderHoldsRepository,
    private readonly chains: ChainsService,
    private readonly progress: ChainProgress,
    private readonly adapters: Adapters,
    private readonly ledger: Ledger,
  ) {}

  async work(turn: RunTurn): Promise<void> {
    const { id: runId, targetId: chainId, blocksLeft } = turn.run;
    const [range] = blocksLeft;
    const chain = await this.chains.find(this.db, chainId);
    const reader = this.adapters.of(chainId).ranges;
    const readiness = turn.checkChain(chainId, chain);
    if (readiness === 'unsupported') turn.failAsUnsupported(chainId);
    if (readiness !== 'ready' || !chain || !reader || !range) return;

    try {
      await this.read(turn, chain, reader, range);
    } catch (error) {
      if (error instanceof StaleReadError) return;
      if (!(error instanceof ProviderError)) throw error;
      if (error instanceof PrunedError) {
        const lost = { fromBlock: 0, toBlock: error.oldestHeight - 1 };
        await this.leases.commit(turn.lease, (tx) => this.states.takeOffBlocks(tx, runId, lost, 'lost'));
      } else if (!turn.noteIfChainWide(chainId, error)) {
        turn.report.failures.push({ message: error.message, chainId });
      }
    }
  }

  private async read(
    turn: RunTurn,
    chain: Chain,
    reader: RangeReader,
    { fromBlock, toBlock }: BlockRange,
  ): Promise<void> {
    if ((await this.holds.current(this.db)).has(chain.id)) return;
    const reading = { lease: turn.lease, chain };
    const { confirmed } = cursorsOf(chain);
    const to = Math.min(toBlock, confirmed.height);
    if (to < toBlock) {
      // A reorg has taken the cursor back, so the follower will read the blocks above it. Go by the cursor as it is
      // under the lock: blocks that the follower has passed since then must stay in this run.
      await this.ledger.commit(reading, ({ tx, chain: locked }) => {
        const leftToFollower = { fromBlock: cursorsOf(locked).confirmed.height + 1, toBlock };
        return this.states.takeOffBlocks(tx, turn.run.id, leftToFollower, 'done');
      });
    }
    const request = {
      to,
      assets: enabledAssets(chain),
      anchor: toBlockRef(confirmed),
      lastRead: true,
      watchedAmong: (addresses: string[]) => this.ledger.watchedAmong(chain.id, addresses),
    };
    for await (const page of readAhead(fromBlock, to, (from) =>
      reader.read({ ...request, from }, turn.call),
    )) {
      await this.ledger.commit(reading, (writer) => this.store(writer, turn.run.id, page));
      turn.pages++;
      if (turn.spent >= 1 || turn.draining.aborted) return;
    }
  }

  private async store(writer: LedgerWriter, runId: string, page: RangePage): Promise<void> {
    const { tx, chain } = writer;
    const range = { fromBlock: page.from, toBlock: page.to };
    await this.states.recordStep(tx, runId, await writer.ingest(page.entries, 'CONFIRMED'), null);
    await this.states.takeOffBlocks(tx, runId, range, 'done');
    if (chain.gaps.length > 0) await this.progress.clearGaps(tx, chain.id, range);
  }
}
