import pg, { type PoolConfig } from 'pg';
import { until } from '../../../tools/devkit/wait';

const { Pool } = pg;
/** By the URL of a kept database: the pools that services have left. */
const left = new Map<string, pg.Pool[]>();

/** Stays open when its service ends. A dozen new connections cost PostgreSQL more than most tests' statements do. */
class KeptPool extends Pool {
  override end(done?: () => void): any {
    return until(() => this.idleCount === this.totalCount).then(() => {
      this.removeAllListeners().on('error', () => undefined);
      left.get(this.options.connectionString!)!.push(this);
      done?.();
    });
  }
}

function openPool(config: PoolConfig): pg.Pool {
  const pools = left.get(config.connectionString ?? '');
  if (!pools) return new Pool(config);
  const index = pools.findIndex(({ options }) => options.max === config.max);
  return index >= 0 ? pools.splice(index, 1)[0]! : new KeptPool({ ...config, allowExitOnIdle: true });
}

// TypeORM makes its pools with this constructor.
Object.assign(pg, { Pool: new Proxy(Pool, { construct: (_pool, [config]) => openPool(config) }) });

/** From now on, a service on this database takes over the pool of an earlier one. */
export function keepPoolsOf(url: string): void {
  left.set(url, []);
}
