import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { type Claimed, ClaimingJob, Leases, type StopSignals } from '../../../platform/jobs';
import { Outbox } from '../../events';
import { WebhooksRepository } from '../store/webhooks.repository';
import { Dispatcher } from './dispatcher';

/** Each endpoint has a slot of its own, so that endpoints that hang can never use up those of the others. */
export const MAX_WEBHOOKS = 100;

type EndpointClaim = Claimed<{ id: string }>;

@Injectable()
export class DispatchJob extends ClaimingJob<EndpointClaim> {
  protected readonly slots = MAX_WEBHOOKS;

  constructor(
    private readonly leases: Leases,
    private readonly webhooks: WebhooksRepository,
    private readonly dispatcher: Dispatcher,
    outbox: Outbox,
    config: Config,
  ) {
    super(config.worker.tickMs);
    outbox.onCommit(() => this.wake());
  }

  protected claim(freeSlots: number): Promise<EndpointClaim[]> {
    return this.webhooks.claim(freeSlots);
  }

  protected work({ row: { id }, lease }: EndpointClaim, stop: StopSignals): Promise<void> {
    const serve = (signal: AbortSignal): Promise<void> =>
      this.dispatcher.serve(id, lease, signal, stop.draining);
    // The dispatcher's last commit has released the lease.
    return this.leases.withLease(lease, stop.aborted, serve, () => undefined);
  }
}
