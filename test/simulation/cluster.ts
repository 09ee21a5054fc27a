import { Service } from '../support/service';
import type { Random, World } from './random';
import { Replica } from './replica';

/** Replicas of one database behind a load balancer. */
export class Cluster {
  private replicas: Replica[] = [];
  private launches = 0;
  private restarting: Promise<void> | undefined;
  private readonly balancer: Random;
  private readonly chaos: Random;

  private constructor(
    private readonly world: World,
    private readonly databaseUrl: string,
    private readonly chains: object,
  ) {
    [this.balancer, this.chaos] = [world.stream('balancer'), world.stream('chaos')];
  }

  static async start(world: World, databaseUrl: string, chains: object, size: number): Promise<Cluster> {
    const cluster = new Cluster(world, databaseUrl, chains);
    await cluster.launchAll(size);
    return cluster;
  }

  /** Any replica, which may be frozen or have crashed. */
  readonly api = (): Service => this.balancer.pick(this.replicas).service;

  /** There are always at least two. */
  readonly replica = (index: number): Service => this.replicas[index]!.service;

  get isAnyFrozen(): boolean {
    return this.replicas.some(({ isFrozen }) => isFrozen);
  }

  /** At these odds, freezes the replica that commits next, and crashes one. */
  disturb(odds: { freeze: number; crash: number }): void {
    const { chaos, replicas } = this;
    if (chaos.chance(odds.freeze) && !this.isAnyFrozen) for (const replica of replicas) replica.freezeSoon();
    if (!this.restarting && this.world.faults.fires('crash', chaos, odds.crash))
      this.restarting = this.restart(chaos.between(0, replicas.length - 1));
  }

  /** Waits until a replica that has crashed is back. */
  async recover(): Promise<void> {
    await this.restarting;
  }

  /** Stops all replicas, and makes the change before it starts two new ones. */
  async restartAfter(change: () => unknown): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.crash()));
    await change();
    await this.launchAll(2);
  }

  /** A replica that reads no blocks, and meets no faults. */
  startApiOnly(): Promise<Service> {
    const database = { DATABASE_URL: this.databaseUrl };
    return Service.start({ chains: this.chains, database, env: { ASSET_SYNC_ROLE: 'api' } });
  }

  private async restart(index: number): Promise<void> {
    await this.replicas[index]!.crash();
    this.replicas[index] = await this.launch();
    this.restarting = undefined;
  }

  private async launchAll(size: number): Promise<void> {
    this.replicas = await Promise.all(Array.from({ length: size }, () => this.launch()));
  }

  private launch(): Promise<Replica> {
    const { stream, faults } = this.world;
    return Replica.start(this.databaseUrl, this.chains, stream(`replica ${this.launches++}`), faults);
  }
}
