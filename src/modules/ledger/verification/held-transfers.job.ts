import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { type Claimed, ClaimingJob, Leases, sleep, type StopSignals } from '../../../platform/jobs';
import { Adapters, type Call, ConfiguredChains } from '../../../providers';
import { ChainsService } from '../../chains';
import { Ledger, type Reading } from '../ledger';
import { StaleReadError } from '../stale-read-error';
import { HeldTransfersRepository } from '../store/held-transfers.repository';
import { checkFaultOf } from './check-faults';
import { Verifier } from './verifier';

const BATCH_SIZE = 100;
/** A full batch that stays held is followed by a wait, so that a long outage does not cause endless checks. */
const POLLS_AFTER_IDLE_BATCH = 10;

type LeasedChain = Claimed<{ id: string }>;

/** Looks at held transfers again, one batch at a time on each chain, so that a slow chain delays no other. */
@Injectable()
export class HeldTransfersJob extends ClaimingJob<LeasedChain> implements OnModuleInit {
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly held: HeldTransfersRepository,
    private readonly chains: ChainsService,
    private readonly verifier: Verifier,
    private readonly ledger: Ledger,
    private readonly adapters: Adapters,
    configured: ConfiguredChains,
    config: Config,
  ) {
    super(config.worker.tickMs);
    this.chainIds = configured.followedIds();
    this.slots = this.chainIds.length;
  }

  onModuleInit(): Promise<void> {
    return this.held.addLeases(this.db, this.chainIds);
  }

  protected claim(freeSlots: number): Promise<LeasedChain[]> {
    return this.held.claimChains(this.chainIds, freeSlots);
  }

  protected work({ row: { id }, lease }: LeasedChain, stop: StopSignals): Promise<void> {
    return this.leases.withLease(lease, stop.draining, async (signal) => {
      try {
        const chain = await this.chains.find(this.db, id);
        // Nothing else waits for this job, so a slow trace gets all of the provider's timeout.
        if (chain)
          await this.review({ lease, chain }, { signal, priority: 'confirming', timeoutMs: Infinity });
      } catch (error) {
        if (!(error instanceof StaleReadError) && !stop.draining.aborted) throw error;
      }
    });
  }

  private async review(reading: Reading, call: Call): Promise<void> {
    const { chain } = reading;
    const { pollIntervalMs } = chain.config;
    const due = await this.held.due(this.db, chain, BATCH_SIZE);
    if (due.length === 0) return;
    // An endpoint that has just failed is left out for a while, which does not show that it works again.
    const { balanceChecker, checkers } = this.adapters.followed(chain.id);
    const asksAll = (balanceChecker ?? checkers).available().length === chain.config.rpc.length;
    const results = await this.verifier.ofHeld(chain, due, call);
    const faults = due
      .map((row) => ({ id: row.id, error: checkFaultOf(row, results) }))
      .filter(({ error }) => asksAll || error !== null);
    const stillHeld = await this.ledger.commit(reading, async (writer) => {
      await writer.ingestPast([], results, { kind: 'held' });
      await this.held.noteFaults(writer.tx, faults);
      return this.held.postpone(writer.tx, due, pollIntervalMs);
    });
    if (stillHeld === BATCH_SIZE && results.verifiedRows.length < BATCH_SIZE)
      await sleep(POLLS_AFTER_IDLE_BATCH * pollIntervalMs, call.signal);
  }
}
