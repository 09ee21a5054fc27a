import { Injectable } from '@nestjs/common';
import { type Chain, isFollowed, isReadable } from '../../domain';
import { Config } from '../../platform/config';
import { Database, type Sql } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ChainMetrics } from './chains.metrics';
import { ChainsService } from './chains.service';
import { lookIntervalMs } from './look-interval';
import { UnreadOverviewRepository } from './store/unread-overview.repository';
import type { UnreadTotals } from './unread/unread';
import { WriteCheck } from './write-check';

/** Keeps the chains' stored state in memory, for health answers and gauges that must not wait for the database. */
@Injectable()
export class ChainStateCache extends GaugeJob {
  override readonly everyMs: number;
  private states = new Map<string, Chain>();
  /** By chain, why a transfer cannot be confirmed. */
  private checkFaults = new Map<string, string>();
  private findCheckFaults: ((sql: Sql) => Promise<Map<string, string>>) | undefined;
  private readonly probedHeads = new Map<string, number>();

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly writeCheck: WriteCheck,
    private readonly overview: UnreadOverviewRepository,
    private readonly metrics: ChainMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('chains', ages, config);
    this.everyMs = lookIntervalMs(config);
    // The start-up has just written to the database.
    metrics.writable.set(1);
  }

  get(chainId: string): Chain | undefined {
    return this.states.get(chainId);
  }

  /** The ledger lies above this module, so it plugs itself in. */
  findCheckFaultsWith(find: (sql: Sql) => Promise<Map<string, string>>): void {
    this.findCheckFaults = find;
  }

  noteProbedHead(chainId: string, height: number): void {
    this.probedHeads.set(chainId, height);
  }

  /**
   * A chain's stored status says only how its polls go. It would look healthy while a transfer's checks keep failing,
   * or while nothing can be stored.
   */
  asKnownNow(chain: Chain): Chain {
    if (!isReadable(chain)) return chain;
    const writeFault = this.writeCheck.fault;
    if (writeFault !== null)
      return { ...chain, status: 'DOWN', lastError: writeFault, headHeight: this.headOf(chain) };
    const checkFault = chain.status === 'UP' ? this.checkFaults.get(chain.id) : undefined;
    return checkFault ? { ...chain, status: 'DOWN', lastError: checkFault } : chain;
  }

  async refresh(): Promise<void> {
    this.states = new Map((await this.chains.list(this.db)).map((chain) => [chain.id, chain]));
  }

  protected async count(): Promise<void> {
    await this.writeCheck.look();
    this.metrics.writable.set(Number(this.writeCheck.fault === null));
    await this.refresh();
    if (this.findCheckFaults) this.checkFaults = await this.findCheckFaults(this.db);
    const totals = new Map((await this.overview.totals(this.db)).map((each) => [each.chainId, each]));
    for (const chain of this.states.values())
      if (isFollowed(chain.config)) this.setGauges(chain, totals.get(chain.id));
  }

  /** Uses the probed head if that is higher, since the stored one stands still while no worker runs. */
  private headOf({ id, enabled, headHeight }: Chain): number | null {
    const probed = enabled ? this.probedHeads.get(id) : undefined;
    return probed === undefined ? headHeight : Math.max(probed, headHeight ?? 0);
  }

  private setGauges(chain: Chain, unread: UnreadTotals | undefined): void {
    const { id, enabled, status, scannedHeight, scannedAt } = chain;
    const labels = { chain: id };
    this.metrics.lag.set(labels, Math.max(0, (this.headOf(chain) ?? 0) - (scannedHeight ?? Infinity)));
    this.metrics.idle.set(labels, enabled ? Math.max(0, Date.now() - scannedAt.getTime()) / 1000 : 0);
    this.metrics.stallAfter.set(labels, chain.config.stallAfterMs / 1000);
    this.metrics.halted.set(labels, Number(status === 'HALTED'));
    this.metrics.gapBlocks.set(labels, unread?.gapBlocks ?? 0);
    this.metrics.unreadBlocks.set(labels, unread?.unreadBlocks ?? 0);
    this.metrics.unreadAge.set(labels, unread?.oldestSeconds ?? 0);
  }
}
