import { setTimeout as sleep } from 'node:timers/promises';
import { FollowerCommits } from '../../src/modules/follower/commits/follower-commits';
import { until } from '../../tools/devkit/wait';
import { started } from '../support/cleanup';
import { DatabaseProxy } from '../support/database-proxy';
import { Service } from '../support/service';
import type { Faults, Random } from './random';

const LEASE_MS = 400;

const SETTINGS = {
  ASSET_SYNC_WORKER_LEASE_DURATION: `${LEASE_MS}ms`,
  ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: '0ms',
  ASSET_SYNC_WORKER_MAX_ATTEMPTS: '2',
  ASSET_SYNC_WORKER_RETRY_BACKOFF_MAX_DELAY: '100ms',
  ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: Array(100).fill('30ms').join(),
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1m',
};

/** Gets the commit of final blocks that the replica has begun last. The freeze lasts as long as this takes. */
type Freeze = (commit: Promise<void>) => Promise<unknown>;

/** The real service, reaching PostgreSQL through a wire that the seed tampers with. */
export class Replica {
  /** Set while a freeze is wanted. */
  private nextFreeze: Freeze | undefined;
  private lastCommit = Promise.resolve();
  private movesCursor = false;

  private constructor(
    readonly service: Service,
    private readonly wire: DatabaseProxy,
  ) {}

  static async start(databaseUrl: string, chains: object, random: Random, faults: Faults): Promise<Replica> {
    const wire = await started(new DatabaseProxy(databaseUrl).listen());
    // On a busy machine a start can outlast so short a lease's idle timeout. An orchestrator would start it again.
    const start = () =>
      until(() => Service.start({ chains, env: SETTINGS, database: { DATABASE_URL: wire.url } }));
    const replica = new Replica(await start(), wire);
    const commits = replica.service.app.get(FollowerCommits);
    const storeConfirmed = commits.storeConfirmed.bind(commits);
    commits.storeConfirmed = (...page) => {
      replica.movesCursor = true;
      return (replica.lastCommit = storeConfirmed(...page));
    };
    wire.onMessage = (text) => {
      replica.considerFreezing(text, random, faults);
      if (!text.includes('COMMIT\0')) return 'pass';
      if (faults.fires('database error before commit', random, 0.01)) return 'drop before';
      return faults.fires('database error after commit', random, 0.01) ? 'drop after' : 'pass';
    };
    return replica;
  }

  get isFrozen(): boolean {
    return this.wire.isFrozen;
  }

  /** It freezes at its next chance to do harm: with a page in hand, before the commit or in the middle of it. */
  freezeSoon(lasting: Freeze = () => sleep(LEASE_MS * 2.5)): void {
    this.nextFreeze = lasting;
  }

  cancelNextFreeze(): void {
    this.nextFreeze = undefined;
  }

  /** To the database this is a kill: every connection drops at once, and nothing more arrives. */
  async crash(): Promise<void> {
    this.wire.stop();
    await this.service.stop();
  }

  private considerFreezing(text: string, random: Random, faults: Faults): void {
    const outside = this.movesCursor && text.includes('BEGIN');
    const inside = text.includes('INSERT INTO transfers') && random.chance(0.2);
    if (outside) this.movesCursor = false;
    const lasting = this.nextFreeze;
    if (!lasting || !(outside || inside)) return;
    if (!faults.fires(`frozen ${inside ? 'inside' : 'outside'} a transaction`, random, 1)) return;
    this.cancelNextFreeze();
    this.wire.freeze();
    void lasting(this.lastCommit).then(() => this.wire.thaw());
  }
}
