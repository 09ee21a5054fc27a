import { Injectable } from '@nestjs/common';
import { type Chain, enabledAssets, isReadable } from '../../../domain';
import { Database, type Transaction } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import { Adapters, type Call } from '../../../providers';
import { ChainsService } from '../../chains';
import { Ledger } from '../../ledger';
import { BlockCheck } from '../block-check';
import type { Progress, ReconciliationState, Stage } from '../reconciliation';
import { Comparing } from '../stages/comparing';
import { Finishing } from '../stages/finishing';
import { Opening } from '../stages/opening';
import { Reading } from '../stages/reading';
import { Rereading } from '../stages/rereading';
import type { Change, Step } from '../stages/step';
import { ItemsRepository } from '../store/items.repository';
import { ReconciliationsRepository } from '../store/reconciliations.repository';

/** `waits` means that the chain cannot be read now, or has not confirmed the reconciliation's block yet. */
type StepOutcome = 'goes on' | 'waits' | 'ended';

type AnyStep = Step<Stage['name']>;

/** Takes a reconciliation one step further. Each step starts from what is stored, so any replica can take the next. */
@Injectable()
export class Reconciler {
  private readonly stages: { [Name in Stage['name']]: { step(step: Step<Name>): Promise<void> } };

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly chains: ChainsService,
    private readonly adapters: Adapters,
    private readonly ledger: Ledger,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly items: ItemsRepository,
    private readonly blockCheck: BlockCheck,
    reading: Reading,
    comparing: Comparing,
    opening: Opening,
    rereading: Rereading,
    finishing: Finishing,
  ) {
    this.stages = { reading, comparing, opening, rereading, finishing };
  }

  async step(id: string, lease: Lease, call: Call, draining: AbortSignal): Promise<StepOutcome> {
    const state = await this.reconciliations.find(this.db, id);
    if (state?.status !== 'RUNNING') return 'ended';
    const chain = await this.chains.find(this.db, state.chainId);
    if (!chain || !isReadable(chain)) return 'waits';

    const progress = state.progress ?? firstProgress(chain);
    const step: AnyStep = {
      state,
      progress,
      stage: progress.stage,
      chain,
      balances: this.adapters.followed(chain.id).balances,
      call,
      draining,
      ...this.commits(lease, chain, state, progress),
    };
    if (progress.stage.name !== 'reading' && progress.revision !== chain.revision)
      return this.checkBlocks(step);
    await this.stages[progress.stage.name].step(step as never);
    return 'goes on';
  }

  /** Starts the reconciliation over if a block that it read at has left the chain. */
  private async checkBlocks({ state, chain, call, commit }: AnyStep): Promise<StepOutcome> {
    const blocks = await this.blockCheck.of(state, chain, call);
    if (blocks === 'not yet') return 'waits';
    await commit(async (tx) => {
      if (blocks === 'confirmed') return { progress: { revision: chain.revision } };
      await this.items.removeAll(tx, state.id);
      return {
        progress: firstProgress(chain),
        blockHeight: null,
        blockTime: null,
        checked: 0,
        healed: 0,
        differing: 0,
      };
    });
    return 'goes on';
  }

  private commits(
    lease: Lease,
    chain: Chain,
    state: ReconciliationState,
    progress: Progress,
  ): Pick<AnyStep, 'commit' | 'commitToLedger'> {
    const recovery = state.failures > 0 ? { failures: 0, lastError: null } : {};
    const save = (tx: Transaction, change: Change): Promise<void> =>
      this.reconciliations.update(tx, state.id, {
        ...recovery,
        ...change,
        progress: { ...progress, ...change.progress },
      });
    return {
      commit: (work) => this.leases.commit(lease, async (tx) => save(tx, await work(tx))),
      commitToLedger: (work) =>
        this.ledger.commit({ lease, chain }, async (writer) => save(writer.tx, await work(writer))),
    };
  }
}

function firstProgress(chain: Chain): Progress {
  const assetIds = enabledAssets(chain).map(({ id }) => id);
  return { stage: { name: 'reading' }, assetIds, lastSeq: 0, blocks: [], revision: null };
}
