import { Injectable } from '@nestjs/common';
import { Config, FOLLOWED_PROVIDERS } from '../../platform/config';
import { type Claimed, ClaimingJob, Leases, type StopSignals } from '../../platform/jobs';
import { CursorsRepository } from './cursors.repository';
import { Follower } from './follower';

type ChainClaim = Claimed<{ id: string }>;

const REST_AFTER_OWN_FAILURE_MS = 1000;

@Injectable()
export class FollowerJob extends ClaimingJob<ChainClaim> {
  readonly everyMs: number;
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(
    private readonly leases: Leases,
    private readonly follower: Follower,
    private readonly cursors: CursorsRepository,
    config: Config,
  ) {
    super();
    this.everyMs = config.worker.tickMs;
    this.chainIds = config.chainsOn(...FOLLOWED_PROVIDERS).map(({ id }) => id);
    this.slots = this.chainIds.length;
  }

  /** One chain a tick, so that replicas that start together each get some. */
  protected claim(_freeSlots: number, inHand: ChainClaim[]): Promise<ChainClaim[]> {
    return this.leases.claim({
      table: 'chains',
      where: `id = ANY($1) AND enabled AND status <> 'HALTED' AND next_poll_at <= now()`,
      parameters: [this.chainIds.filter((id) => !inHand.some(({ row }) => row.id === id))],
      orderBy: 'next_poll_at',
      limit: 1,
    });
  }

  protected async work({ row: { id }, lease }: ChainClaim, stop: StopSignals): Promise<void> {
    const restMs = await this.leases
      .hold(lease, stop.aborted, (signal) => this.follower.follow(id, lease, signal, stop.draining))
      .catch((error: unknown) => {
        this.report(error);
        return stop.aborted.aborted ? 0 : REST_AFTER_OWN_FAILURE_MS;
      });
    await this.leases.commit(lease, async (tx) => {
      await this.cursors.postpone(tx, id, restMs);
      await this.leases.release(tx, lease);
    });
  }
}
