import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { ClaimingJob, sleep, type StopSignals } from '../../platform/jobs';
import { ConfiguredChains } from '../../providers';
import { ChainsService } from '../chains';
import { Ledger } from '../ledger';
import { AttemptWatches } from '../watched-transactions';
import { SearchesRepository } from './store/searches.repository';
import { UnclaimedSearch } from './unclaimed/unclaimed-search';
import { WithdrawalJudge } from './withdrawal-judge';

/** Work for each chain that has some. It needs no lease, since each commit decides under a lock from what is stored then. */
abstract class ChainsJob extends ClaimingJob<string> {
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(configured: ConfiguredChains, config: Config) {
    super(config.worker.tickMs);
    this.chainIds = configured.followedIds();
    this.slots = this.chainIds.length;
  }

  protected abstract dueAmong(chainIds: string[]): Promise<string[]>;

  protected claim(_freeSlots: number, inHand: string[]): Promise<string[]> {
    return this.dueAmong(this.chainIds.filter((id) => !inHand.includes(id)));
  }
}

@Injectable()
export class SearchingJob extends ChainsJob {
  constructor(
    private readonly chains: ChainsService,
    private readonly searches: SearchesRepository,
    private readonly search: UnclaimedSearch,
    configured: ConfiguredChains,
    config: Config,
  ) {
    super(configured, config);
  }

  protected dueAmong(chainIds: string[]): Promise<string[]> {
    return this.searches.chainsWithDue(chainIds);
  }

  protected async work(chainId: string, stop: StopSignals): Promise<void> {
    const chain = await this.chains.get(chainId);
    if (!(await this.search.runDue(chain))) await sleep(chain.config.pollIntervalMs, stop.draining);
  }
}

@Injectable()
export class JudgingJob extends ChainsJob {
  constructor(
    private readonly ledger: Ledger,
    private readonly attempts: AttemptWatches,
    private readonly judge: WithdrawalJudge,
    private readonly searching: SearchingJob,
    configured: ConfiguredChains,
    config: Config,
  ) {
    super(configured, config);
    attempts.onChange(() => this.wake());
  }

  protected dueAmong(chainIds: string[]): Promise<string[]> {
    return this.attempts.chainsWithChanged(chainIds);
  }

  protected async work(chainId: string): Promise<void> {
    await this.ledger.withChainLock(chainId, (writer) => this.judge.judgeSome(writer));
    this.searching.wake();
  }
}
