import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { ClaimingJob } from '../../../platform/jobs';
import { ConfiguredChains } from '../../../providers';
import { Ledger } from '../ledger';
import { AnnouncementsRepository } from '../store/announcements.repository';
import { LateAnnouncements } from './late-announcements';

/** Announces, a batch at a time, what a lowered `fromBlock` covers. The chain's lock is all the lease that it needs. */
@Injectable()
export class AnnouncementsJob extends ClaimingJob<string> {
  protected readonly slots: number;

  constructor(
    private readonly announcements: AnnouncementsRepository,
    private readonly ledger: Ledger,
    private readonly late: LateAnnouncements,
    private readonly configured: ConfiguredChains,
    config: Config,
  ) {
    super(config.worker.tickMs * 4);
    this.slots = configured.size;
  }

  protected async claim(_freeSlots: number, inHand: string[]): Promise<string[]> {
    const chainIds = await this.announcements.chainIds();
    return chainIds.filter((id) => this.configured.has(id) && !inHand.includes(id));
  }

  protected work(chainId: string): Promise<void> {
    return this.ledger.withChainLock(chainId, (writer) => this.late.continueAnnouncing(writer));
  }
}
