import type { INestApplication } from '@nestjs/common';
import type { Config } from '../../src/platform/config';
import { Database, type DatabaseLocation, withDatabase } from '../../src/platform/database';
import type { FamilyModule } from '../../src/providers';
import { FAMILY_MODULES } from '../../src/providers/family-modules';
import { loadSettings } from '../../src/settings';
import { startService } from '../../src/start-service';
import type { Child } from '../../tools/devkit/child';
import { listeningUrl, runProgram, type Variables, writeChains } from '../../tools/devkit/service-process';
import { ADMIN, Api } from './api';
import { onCleanup } from './cleanup';
import { createDatabase, type TestDatabase, testDirectory, usedDatabase } from './database';
import './kept/in-process';
import { closeIfBorrowed, locationOfBorrowed } from './kept/kept-databases';
import { familiesOf } from './families';
import { pauseUnreadGauges, slowDownIdleJobs } from './idle-jobs';
import { UNOPTIMIZED_WASM } from './node-options';
import { shortenWaits } from './short-waits';

export interface ServiceOptions {
  chains?: object;
  env?: Variables;
  /** By default an empty one of its own. */
  database?: TestDatabase;
  /** Chain families besides the product's own. */
  families?: FamilyModule[];
  /** The transport's waits, of which some are short by default. */
  waits?: Parameters<typeof shortenWaits>[0];
}

/** The product's own settings, with waits cut short. */
const QUICK = {
  HOST: '127.0.0.1',
  PORT: '0',
  ASSET_SYNC_ADMIN_PASSWORD: ADMIN.password,
  // The least at which two transactions may want one lock at once. Each connection costs a start.
  ASSET_SYNC_DATABASE_POOL_SIZE: '8',
  ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: '200ms',
  ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '20ms',
  ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1s',
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1s',
  ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
};

const IN_PROCESS = {
  ASSET_SYNC_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'silent',
  // Only here can idle jobs be spared so short a tick.
  ASSET_SYNC_WORKER_TICK: '100ms',
};

function prepare({ chains = {}, env }: ServiceOptions, database: TestDatabase) {
  const directory = testDirectory();
  return {
    directory,
    variables: { ...QUICK, ASSET_SYNC_CONFIG: writeChains(directory, chains), ...database, ...env },
  };
}

function onDatabase(config: Config, work: (location: DatabaseLocation) => Promise<void>): Promise<void> {
  const borrowed = locationOfBorrowed(config.database.dataDir);
  return borrowed ? work(borrowed) : withDatabase(config, work);
}

/** The service inside the test's own process. */
export class Service extends Api {
  private constructor(
    url: string,
    readonly app: INestApplication,
    readonly database: TestDatabase,
    readonly options: ServiceOptions,
    readonly stop: () => Promise<void>,
  ) {
    super(url);
  }

  static async start(options: ServiceOptions = {}): Promise<Service> {
    const database = options.database ?? (await usedDatabase());
    const { variables } = prepare(options, database);
    shortenWaits(options.waits);
    const families = [...FAMILY_MODULES, ...(options.families ?? [])];
    const settings = loadSettings({ ...IN_PROCESS, ...variables }, familiesOf(families));
    return new Promise((resolve, reject) => {
      const lifetime: Promise<void> = onDatabase(settings.config, async (location) => {
        const app = await startService(settings, location, families);
        slowDownIdleJobs(app);
        pauseUnreadGauges(app);
        const url = await app.getUrl();
        await new Promise<void>((end) => {
          const stop = () => (end(), lifetime);
          onCleanup(stop);
          resolve(new Service(url, app, database, options, stop));
        });
        await app.close();
      });
      lifetime.catch(reject);
    });
  }

  /** Another replica on the same database. */
  replica(changes: ServiceOptions = {}): Promise<Service> {
    return Service.start({
      ...this.options,
      ...changes,
      env: { ...this.options.env, ...changes.env },
      database: this.database,
    });
  }

  async restart(changes: ServiceOptions = {}): Promise<Service> {
    await this.stop();
    return this.replica(changes);
  }

  sql(text: string, parameters?: unknown[]): Promise<any[]> {
    return this.app.get(Database).query(text, parameters);
  }
}

/** Runs the built program, and kills it at cleanup. */
export async function launch(
  args: string[],
  options: ServiceOptions = {},
): Promise<Child & { database: TestDatabase }> {
  const database = options.database ?? (await createDatabase());
  const { directory, variables } = prepare(options, database);
  await closeIfBorrowed(database.ASSET_SYNC_DATA_DIR);
  const child = runProgram(args, directory, { NODE_OPTIONS: UNOPTIMIZED_WASM, ...variables });
  onCleanup(() => child.stop('SIGKILL'));
  return Object.assign(child, { database });
}

/** The service as a process of its own, for tests that kill it, freeze it or read its output. */
export class ServiceProcess extends Api {
  private constructor(
    url: string,
    readonly child: Child,
    private readonly options: ServiceOptions & { database: TestDatabase },
  ) {
    super(url);
  }

  get database(): TestDatabase {
    return this.options.database;
  }

  static async start(options: ServiceOptions = {}): Promise<ServiceProcess> {
    const child = await launch(['serve'], options);
    return new ServiceProcess(await listeningUrl(child), child, { ...options, database: child.database });
  }

  replica(): Promise<ServiceProcess> {
    return ServiceProcess.start(this.options);
  }

  /** A replica inside the test's process, which starts in a tenth of the time. */
  replicaInProcess(): Promise<Service> {
    return Service.start(this.options);
  }
}
