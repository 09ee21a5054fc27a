import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { Job } from '../../../platform/jobs';
import { ConfiguredChains } from '../../../providers';
import { AddressBook } from '../../accounts';
import { ChainsService } from '../../chains';
import { ProviderPausesRepository } from '../store/provider-pauses.repository';
import { SyncRunsRepository } from '../store/sync-runs.repository';
import { AutomaticRunsJob } from './run.jobs';

/** Automatic runs that wait for a worker. Addresses beyond that stay due, which costs nothing. */
const MAX_DUE_RUNS = 200;

/** Starts a run for each address whose time has come, on the chains that have `syncEvery`. */
@Injectable()
export class AutomaticSyncJob extends Job {
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly addressBook: AddressBook,
    private readonly runs: SyncRunsRepository,
    private readonly pauses: ProviderPausesRepository,
    private readonly worker: AutomaticRunsJob,
    configured: ConfiguredChains,
    config: Config,
  ) {
    super(config.worker.tickMs);
    this.chainIds = configured.where(({ syncEveryMs }) => syncEveryMs !== null).map(({ id }) => id);
  }

  protected async step(): Promise<boolean> {
    if (this.chainIds.length === 0) return false;
    const due = await this.addressBook.chainsDueForSync(this.chainIds);
    if (due.length === 0) return false;
    const paused = await this.pauses.current(this.db);
    const chains = (await this.chains.list(this.db, due)).filter(
      ({ id, enabled }) => enabled && !paused.has(id),
    );
    // Shuffled, so that one chain with many addresses cannot take all the room at every tick.
    for (const { id, config, status } of chains.sort(() => Math.random() - 0.5)) {
      await this.db.transaction(async (tx) => {
        const room = Math.max(0, MAX_DUE_RUNS - (await this.runs.countDueAutomatic(tx)));
        // One address at a time is enough to learn that a provider is back.
        const limit = status === 'DOWN' ? Math.min(room, 1) : room;
        const addressIds = await this.addressBook.takeDueForSync(tx, id, config.syncEveryMs ?? 0, limit);
        if (addressIds.length === 0) return;
        await this.runs.startAutomatic(tx, addressIds);
        tx.afterCommit(() => this.worker.wake());
      });
    }
    return false;
  }
}
