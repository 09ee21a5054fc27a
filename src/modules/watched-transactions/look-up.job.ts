import { Injectable } from '@nestjs/common';
import { type ChainConfig, isReadable } from '../../domain';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { ClaimingJob, type Lease, Leases, pause, type StopSignals } from '../../platform/jobs';
import {
  Adapters,
  ConfiguredChains,
  type LookUpResult,
  ProviderError,
  type TransactionQuery,
} from '../../providers';
import { ChainsService } from '../chains';
import { type CheckedWatch, type DueWatch, WatchesRepository } from './store/watches.repository';
import { WatchAnnouncer } from './watch-announcer';
import { checkDelayMs, nextStep } from './watch-state';

const BATCH_SIZE = 100;
const INCONCLUSIVE: LookUpResult = { kind: 'inconclusive' };

interface Batch {
  chain: ChainConfig;
  lease: Lease;
  watches: DueWatch[];
}

/** Looks due watches up, one batch at a time on each chain, so that a slow chain delays no other. */
@Injectable()
export class LookUpJob extends ClaimingJob<Batch> {
  readonly everyMs: number;
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly watches: WatchesRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly chains: ChainsService,
    private readonly adapters: Adapters,
    private readonly config: Config,
    configured: ConfiguredChains,
  ) {
    super();
    this.everyMs = config.worker.tickMs;
    this.chainIds = [...configured.keys()].filter((id) => adapters.of(id).transactions);
    this.slots = this.chainIds.length;
  }

  protected async claim(_freeSlots: number, inHand: Batch[]): Promise<Batch[]> {
    const batches: Batch[] = [];
    const others = this.chainIds.filter((id) => !inHand.some(({ chain }) => chain.id === id));
    for (const { config: chain } of (await this.chains.list(this.db, others)).filter(isReadable)) {
      const claimed = await this.watches.claim(chain.id, BATCH_SIZE);
      const watches = claimed.map(({ row }) => row);
      if (claimed[0])
        batches.push({ chain, watches, lease: { ...claimed[0].lease, ids: watches.map(({ id }) => id) } });
    }
    return batches;
  }

  protected async work({ chain, lease, watches }: Batch, stop: StopSignals): Promise<void> {
    const queries = watches.map(toQuery);
    const results = await this.leases
      .hold(lease, stop.draining, async (signal) =>
        this.adapters.of(chain.id).transactions?.lookUp(queries, { signal }),
      )
      .catch((error: unknown) => {
        if (!(error instanceof ProviderError) && !stop.draining.aborted) this.report(error);
        return undefined;
      });

    const checked = watches.map((watch, index): CheckedWatch => {
      const step = nextStep(watch, results?.[index] ?? INCONCLUSIVE, watch.overdue);
      return {
        ...step,
        id: watch.id,
        delayMs: checkDelayMs(step.changed ? 0 : watch.sinceLastChangeMs, chain.pollIntervalMs),
      };
    });
    await this.db.transaction(async (tx) => {
      const held = new Set(await this.leases.renew(tx, lease));
      const ours = checked.filter(({ id }) => held.has(id));
      await this.watches.save(tx, ours, this.config.watches.ttlMs);
      const changedIds = ours.filter(({ changed }) => changed).map(({ id }) => id);
      if (changedIds.length > 0) await this.announcer.announce(tx, changedIds);
    });
    // The provider failed, and the chain's next batch would fail in the same way.
    if (!results) await pause(chain.pollIntervalMs, stop.draining);
  }
}

function toQuery({ txHash, from, nonce, blockHeight, blockHash }: DueWatch): TransactionQuery {
  return {
    txHash,
    sender: from === null || nonce === null ? null : { from, nonce },
    block: blockHeight === null || blockHash === null ? null : { height: blockHeight, hash: blockHash },
  };
}
