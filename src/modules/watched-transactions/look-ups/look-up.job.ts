import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Chain, isReadable } from '../../../domain';
import { Config } from '../../../platform/config';
import { Database, takeAdvisoryLock, type Transaction } from '../../../platform/database';
import { ClaimingJob, type Lease, Leases, sleep, type StopSignals } from '../../../platform/jobs';
import { Adapters, ConfiguredChains, INCONCLUSIVE, ProviderError } from '../../../providers';
import { ChainsService, Disputes } from '../../chains';
import { provedSpends } from '../outcome';
import { SoleAnswers } from '../sole-answers';
import { type CheckedWatch, type DueWatch, LookUpsRepository } from '../store/look-ups.repository';
import { RelativesRepository } from '../store/relatives.repository';
import { StoredBlocks } from '../stored-blocks';
import { WatchAnnouncer } from '../watch-announcer';
import { check } from './check';
import { type Conclusion, Round } from './round';

const BATCH_SIZE = 100;

interface Batch {
  chain: Chain;
  lease: Lease;
  watches: DueWatch[];
}

/** Looks due watches up, one batch at a time on each chain, so that a slow chain delays no other. */
@Injectable()
export class LookUpJob extends ClaimingJob<Batch> {
  onAttemptChange: (() => void) | undefined;
  protected readonly slots: number;
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly lookUps: LookUpsRepository,
    private readonly relatives: RelativesRepository,
    private readonly answers: SoleAnswers,
    private readonly announcer: WatchAnnouncer,
    private readonly disputes: Disputes,
    private readonly chains: ChainsService,
    private readonly adapters: Adapters,
    private readonly stored: StoredBlocks,
    private readonly config: Config,
    configured: ConfiguredChains,
  ) {
    super(config.worker.tickMs);
    this.chainIds = configured.followedIds();
    this.slots = this.chainIds.length;
  }

  protected async claim(_freeSlots: number, inHand: Batch[]): Promise<Batch[]> {
    const batches: Batch[] = [];
    const others = this.chainIds.filter((id) => !inHand.some(({ chain }) => chain.id === id));
    const due = await this.lookUps.chainsWithDue(others);
    if (due.length === 0) return [];
    for (const chain of (await this.chains.list(this.db, due)).filter(isReadable)) {
      const claimed = await this.lookUps.claim(chain.id, BATCH_SIZE);
      const watches = claimed.map(({ row }) => row);
      if (claimed[0])
        batches.push({ chain, watches, lease: { ...claimed[0].lease, ids: watches.map(({ id }) => id) } });
    }
    return batches;
  }

  protected async work(batch: Batch, stop: StopSignals): Promise<void> {
    const { chain, lease, watches } = batch;
    const adapter = this.adapters.followed(chain.id);
    const lookUp = async (signal: AbortSignal): Promise<Conclusion[] | undefined> => {
      const unmined = watches.filter((watch) => watch.blockHash === null && provedSpends(watch).length > 0);
      const rivals = await this.relatives.finalRivalsOf(
        this.db,
        unmined.map(({ id }) => id),
      );
      const round = new Round(chain, adapter, { signal, priority: 'watches' });
      return round.run(watches, rivals).catch((error: unknown) => {
        if (!(error instanceof ProviderError) && !stop.draining.aborted) this.report(error);
        return undefined;
      });
    };
    const conclusions = await this.leases.withLease(lease, stop.draining, lookUp, async (found = []) => {
      const plausible = await this.withoutExpiryOfMined(batch, found);
      await this.db.transaction((tx) => this.save(tx, batch, plausible));
    });
    for (const endpoint of new Set(conclusions?.flatMap(({ outvoted }) => outvoted ?? [])))
      adapter.checkers.demote(endpoint);
    // The provider failed, and the chain's next batch would fail in the same way.
    if (!conclusions) await sleep(chain.config.pollIntervalMs, stop.draining);
  }

  /** A transaction whose transfer is stored was mined, so it must not expire even if the endpoints cannot find it. */
  private async withoutExpiryOfMined(
    { chain, watches }: Batch,
    conclusions: Conclusion[],
  ): Promise<Conclusion[]> {
    const plausible: Conclusion[] = [];
    for (const [index, conclusion] of conclusions.entries()) {
      const { txHash, dispute } = watches[index] as DueWatch;
      const wasMined = conclusion.isDead && (await this.stored.heightOf(chain, txHash)) !== undefined;
      plausible.push(wasMined ? { result: INCONCLUSIVE, dispute } : conclusion);
    }
    return plausible;
  }

  private async save(
    tx: Transaction,
    { chain, lease, watches }: Batch,
    conclusions: Conclusion[],
  ): Promise<void> {
    // Watches that end take turns, so that each sees what the others have answered.
    if (conclusions.some(({ ending, isDead }) => ending ?? isDead)) await takeAdvisoryLock(tx, 'watchCap');
    const stillLeased = new Set(await this.leases.renew(tx, lease));
    const checked: CheckedWatch[] = [];
    const spending: { id: string; spends: string[] }[] = [];
    let movesGauges = false;
    for (const [index, watch] of watches.entries()) {
      if (!stillLeased.has(watch.id)) continue;
      const conclusion = conclusions[index] ?? { result: INCONCLUSIVE, dispute: watch.dispute };
      const { sides, dispute } = conclusion;
      const isNew = watch.dispute === null || (watch.dispute === 'SETTLED' && dispute === 'OPEN');
      if (sides && isNew)
        this.disputes.announce(tx, { chainId: chain.id, txHash: watch.txHash, watchId: watch.id, ...sides });
      movesGauges ||= dispute !== watch.dispute;
      const next = check(watch, conclusion, chain);
      checked.push(next);
      const spends = provedSpends(next);
      if (!isDeepStrictEqual(spends, provedSpends(watch))) spending.push({ id: watch.id, spends });
    }
    await this.lookUps.save(tx, checked, this.config.watches.ttlMs, chain.revision);
    await this.relatives.setSpends(tx, spending);
    const answered = checked.filter(({ changed, paid }) => changed && paid !== null);
    await this.answers.enforce(
      tx,
      chain,
      answered.map(({ id }) => id),
    );
    if (checked.some(({ needsJudging }) => needsJudging)) tx.afterCommit(() => this.onAttemptChange?.());
    const changedIds = checked.filter(({ changed }) => changed).map(({ id }) => id);
    if (movesGauges || changedIds.length > 0) await this.announcer.announce(tx, changedIds);
  }
}
