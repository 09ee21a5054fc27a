import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { type Claimed, ClaimingJob, Leases, type StopSignals } from '../../platform/jobs';
import { ConfiguredChains } from '../../providers';
import { Follower } from './follower';
import { FollowerLeasesRepository } from './store/follower-leases.repository';

type LeasedChain = Claimed<{ id: string }>;

const REST_AFTER_OWN_FAILURE_MS = 1000;

@Injectable()
export class FollowerJob extends ClaimingJob<LeasedChain> implements OnModuleInit {
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly followerLeases: FollowerLeasesRepository,
    private readonly follower: Follower,
    configured: ConfiguredChains,
    config: Config,
  ) {
    super(config.worker.tickMs);
    this.chainIds = configured.followedIds();
    this.slots = this.chainIds.length;
  }

  onModuleInit(): Promise<void> {
    return this.followerLeases.addMissing(this.db, this.chainIds);
  }

  /** One chain a tick, so that replicas that start together each get some. */
  protected claim(_freeSlots: number, inHand: LeasedChain[]): Promise<LeasedChain[]> {
    const others = this.chainIds.filter((id) => !inHand.some(({ row }) => row.id === id));
    return this.followerLeases.claimOne(others);
  }

  protected async work({ row: { id }, lease }: LeasedChain, stop: StopSignals): Promise<void> {
    const follow = (signal: AbortSignal): Promise<number> =>
      this.follower.follow(id, lease, signal, stop.draining).catch((error: unknown) => {
        this.report(error);
        return stop.aborted.aborted ? 0 : REST_AFTER_OWN_FAILURE_MS;
      });
    await this.leases.withLease(lease, stop.aborted, follow, (restMs) =>
      this.followerLeases.release(this.db, lease, restMs),
    );
  }
}
