import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../platform/config';
import { takeAdvisoryLock, type Transaction } from '../../platform/database';
import { LookUpJob } from './look-ups/look-up.job';
import { WatchesRepository, type WatchStart } from './store/watches.repository';
import { WatchAnnouncer } from './watch-announcer';
import { WatchCensus } from './watch-census';

const FEW_HASHES = 100;

/** Starts watches, and keeps their number within WATCHED_TX_MAX_SIZE. */
@Injectable()
export class WatchStarter {
  private readonly logger = new Logger(WatchStarter.name);

  constructor(
    private readonly watches: WatchesRepository,
    private readonly announcer: WatchAnnouncer,
    private readonly census: WatchCensus,
    private readonly lookUps: LookUpJob,
    private readonly config: Config,
  ) {}

  /** For a chain's `autoWatch`. A watch that does not fit is logged, since a full list must not delay deposits. */
  async startAsManyAsFit(tx: Transaction, chainId: string, starts: WatchStart[]): Promise<void> {
    if (starts.length === 0) return;
    const { leftOut } = await this.start(tx, chainId, starts);
    if (leftOut === 0) return;
    tx.afterCommit(() =>
      this.logger.warn(
        `autoWatch left ${leftOut} of ${chainId}'s transactions unwatched: WATCHED_TX_MAX_SIZE is reached`,
      ),
    );
  }

  /** Reopens the expired or wrongly replaced watches of stored transfers. The cap does not apply: nobody would ask again. */
  async reopenFor(tx: Transaction, chainId: string, starts: WatchStart[]): Promise<void> {
    // Asking first spares a large rescan from sending all its hashes.
    const isMany = starts.length > FEW_HASHES;
    if (starts.length === 0 || (isMany && !(await this.watches.hasReopenable(tx, chainId)))) return;
    const ids = await this.watches.reopen(tx, chainId, distinct(starts), this.config.watches.ttlMs);
    if (ids.length === 0) return;
    await this.announcer.announce(tx, ids);
    tx.afterCommit(() => this.lookUps.wake());
  }

  /** Starts the watches that are missing or have expired. Counts how many started, and how many found no room. */
  async start(
    tx: Transaction,
    chainId: string,
    starts: WatchStart[],
  ): Promise<{ started: number; leftOut: number }> {
    // The lock lasts from the count to the commit, which makes the cap exact across replicas.
    await takeAdvisoryLock(tx, 'watchCap');
    const known = await this.watches.findByHashes(
      tx,
      chainId,
      starts.map(({ txHash }) => txHash),
    );
    // An attempt is looked for although its watch has expired.
    const watched = new Set(
      known.filter(({ status, carries }) => status !== 'EXPIRED' || carries > 0).map(({ txHash }) => txHash),
    );
    const wanted = distinct(starts).filter(({ txHash }) => !watched.has(txHash));

    const { maxSize, ttlMs } = this.config.watches;
    const fitting = wanted.slice(0, Math.max(0, maxSize - (await this.census.take(tx)).unfinished));
    if (fitting.length > 0) {
      // Only restarted watches are announced, since their last event said EXPIRED. A new watch gets no event.
      const restartedIds = await this.watches.start(tx, chainId, fitting, ttlMs);
      await this.announcer.announce(tx, restartedIds);
      // A transaction's sender and nonce can be learned only while the node still has it.
      tx.afterCommit(() => this.lookUps.wake());
    }
    return { started: fitting.length, leftOut: wanted.length - fitting.length };
  }
}

function distinct(starts: WatchStart[]): WatchStart[] {
  return [...new Map(starts.map((start) => [start.txHash, start])).values()];
}
