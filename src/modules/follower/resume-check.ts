import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf, toBlockRef } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { Adapters, BehindError, type Call, NetworkResetError, type Tip } from '../../providers';
import { ChainProgress } from '../chains';
import { Ledger, type Reading } from '../ledger';
import { RunQueue } from '../sync-runs';
import { WithdrawalJudge } from '../withdrawals';
import { DeepRewinds } from './commits/deep-rewinds';
import { findFork } from './find-fork';
import { ChainBlocksRepository } from './store/chain-blocks.repository';
import { PendingRewindsRepository } from './store/pending-rewinds.repository';

/** Blocks tell their time in whole seconds. */
const BLOCK_TIME_STEP_MS = 1000;

/** What the chain has shown of the blocks that were read: it still has all up to `lastKept`, and lacks `firstGone`. */
interface Loss {
  /** -1 if it has none that we could compare. */
  lastKept: number;
  firstGone: number;
}

/**
 * Carries a resume out, once the chain can be asked. Going back lowers `fromBlock`s, which announces whatever lies
 * between. So the cursors go back only over blocks that the chain has lost, and the operator's block decides only where
 * the chain cannot tell. The other blocks that were asked for are rescanned.
 */
@Injectable()
export class ResumeCheck {
  constructor(
    private readonly db: Database,
    private readonly adapters: Adapters,
    private readonly ledger: Ledger,
    private readonly progress: ChainProgress,
    private readonly blocks: ChainBlocksRepository,
    private readonly pending: PendingRewindsRepository,
    private readonly rewinds: DeepRewinds,
    private readonly runs: RunQueue,
    private readonly withdrawals: WithdrawalJudge,
  ) {}

  /** The block from which an operator has resumed the chain, unless that has been carried out. */
  waitingFrom(chain: Chain): Promise<number | undefined> {
    return this.pending.resumedFrom(this.db, chain.id);
  }

  async run(reading: Reading, resumedFrom: number, call: Call): Promise<void> {
    const loss = await this.findLoss(reading.chain, call);
    await this.ledger.commit(reading, async ({ tx, chain }) => {
      await this.pending.removeResume(tx, chain.id);
      const unconfirmedFrom = cursorsOf(chain).confirmed.height + 1;
      const followFrom = loss
        ? Math.min(Math.max(resumedFrom, loss.lastKept + 1), loss.firstGone, unconfirmedFrom)
        : unconfirmedFrom;
      if (loss) await this.goBack(tx, chain, followFrom, loss);
      const intact = { fromBlock: resumedFrom, toBlock: followFrom - 1 };
      if (intact.fromBlock <= intact.toBlock) await this.runs.queueRescan(tx, chain.id, intact);
    });
  }

  private async goBack(tx: Transaction, chain: Chain, fromBlock: number, { lastKept }: Loss): Promise<void> {
    const cursor = { height: Math.max(0, fromBlock - 1), hash: null };
    await this.rewinds.begin(tx, chain, { fromBlock, toBlock: cursorsOf(chain).confirmed.height });
    await this.withdrawals.takeBack(tx, chain, fromBlock);
    await this.blocks.forgetAbove(tx, chain.id, Math.min(lastKept, cursor.height));
    await this.progress.discardReadsInFlight(tx, chain.id);
    await this.progress.moveCursors(tx, chain.id, { scanned: cursor, confirmed: cursor, head: null });
  }

  /** Undefined if the chain has all that was read. */
  private async findLoss(chain: Chain, call: Call): Promise<Loss | undefined> {
    const { scanned } = cursorsOf(chain);
    const tip = await this.trustedTip(chain, call);
    const loss = await this.compareHashes(chain, tip, Math.min(tip.head, scanned.height), call);
    return loss.firstGone <= scanned.height ? loss : undefined;
  }

  /**
   * Throws while the node may only be lagging, or be stuck on a dead fork. Such a node has an old head. A low head that
   * was made after we had read higher blocks shows that those are not on its chain.
   */
  private async trustedTip(chain: Chain, call: Call): Promise<Tip> {
    const { ranges, head } = this.adapters.followed(chain.id);
    const { scanned } = cursorsOf(chain);
    try {
      return await ranges.tip(scanned.height, call);
    } catch (error) {
      const seemsReset = error instanceof NetworkResetError;
      if (!seemsReset && !(error instanceof BehindError)) throw error;
      const { height, timeMs } = await head(call);
      const isNew = timeMs === null ? seemsReset : timeMs + BLOCK_TIME_STEP_MS > chain.scannedAt.getTime();
      if (!isNew) throw new BehindError(height, scanned.height);
      // Each call may reach another node, so a tip below the new head is refused.
      return ranges.tip(Math.min(height, scanned.height), call);
    }
  }

  /** `firstGone` is `top + 1` if no hash differs. */
  private async compareHashes(chain: Chain, tip: Tip, top: number, call: Call): Promise<Loss> {
    const { forks } = this.adapters.followed(chain.id);
    const head = toBlockRef({ height: tip.head, hash: tip.headHash });
    if (!forks || !head) return { lastKept: -1, firstGone: top + 1 };
    const { ancestor, lowestReplaced } = await findFork(
      top,
      (height, limit) => this.blocks.hashesBelow(this.db, chain.id, height, limit),
      (heights) => forks.blocksAt(heights, head, call),
    );
    const confirmed = toBlockRef(cursorsOf(chain).confirmed);
    if (confirmed && lowestReplaced <= confirmed.height) await forks.assertReplaced(confirmed, call);
    return { lastKept: ancestor?.height ?? -1, firstGone: lowestReplaced };
  }
}
