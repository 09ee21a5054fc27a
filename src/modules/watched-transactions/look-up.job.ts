import { Injectable } from '@nestjs/common';
import { type ChainConfig, Config, FOLLOWED_PROVIDERS } from '../../platform/config';
import { Database } from '../../platform/database';
import { ClaimingJob, type Lease, Leases, pause, type StopSignals } from '../../platform/jobs';
import { ProviderError, Providers, type Sighting, type TransactionQuery } from '../../providers';
import { WatchAnnouncer } from './watch-announcer';
import { checkDelayMs, nextStep } from './watch-state';
import { type CheckedWatch, type DueWatch, WatchesRepository } from './watches.repository';

const BATCH_SIZE = 100;
const INCONCLUSIVE: Sighting = { kind: 'inconclusive' };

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
  private readonly chains: ChainConfig[];

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly watches: WatchesRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly providers: Providers,
    private readonly config: Config,
  ) {
    super();
    this.everyMs = config.worker.tickMs;
    this.chains = config.chainsOn(...FOLLOWED_PROVIDERS);
    this.slots = this.chains.length;
  }

  protected async claim(_freeSlots: number, inHand: Batch[]): Promise<Batch[]> {
    const batches: Batch[] = [];
    for (const chain of this.chains.filter((each) => !inHand.some((batch) => batch.chain === each))) {
      const claimed = await this.watches.claim(chain.id, BATCH_SIZE);
      const watches = claimed.map(({ row }) => row);
      if (claimed[0])
        batches.push({ chain, watches, lease: { ...claimed[0].lease, ids: watches.map(({ id }) => id) } });
    }
    return batches;
  }

  protected async work({ chain, lease, watches }: Batch, stop: StopSignals): Promise<void> {
    const queries = watches.map(toQuery);
    const sightings = await this.leases
      .hold(lease, stop.draining, async (signal) =>
        this.providers.of(chain.id).transactions?.lookUp(queries, { signal }),
      )
      .catch((error: unknown) => {
        if (!(error instanceof ProviderError) && !stop.draining.aborted) this.report(error);
        return undefined;
      });

    const checked = watches.map((watch, index): CheckedWatch => {
      const step = nextStep(watch, sightings?.[index] ?? INCONCLUSIVE, watch.overdue);
      return {
        ...step,
        id: watch.id,
        delayMs: checkDelayMs(step.changed ? 0 : watch.sinceLastChangeMs, chain.pollIntervalMs),
      };
    });
    await this.db.transaction(async (tx) => {
      const held = new Set(await this.leases.renew(tx, lease));
      const changed = await this.watches.save(
        tx,
        checked.filter(({ id }) => held.has(id)),
        this.config.watches.ttlMs,
      );
      if (changed.length > 0) await this.announcer.announce(tx, changed);
    });
    // The other batches would only fail in the same way.
    if (!sightings) await pause(chain.pollIntervalMs, stop.draining);
  }
}

function toQuery({ txHash, from, nonce, blockHeight, blockHash }: DueWatch): TransactionQuery {
  return {
    txHash,
    sender: from === null || nonce === null ? null : { from, nonce },
    block: blockHeight === null || blockHash === null ? null : { height: blockHeight, hash: blockHash },
  };
}
