import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from 'node:path';
import { ApiClient } from '../devkit/api-client';
import { Child } from '../devkit/child';
import { PostgresCluster, runSql, withDatabaseName } from '../devkit/postgres-cluster';
import {
  listeningUrl,
  runProgram,
  scratchDirectory,
  type Variables,
  writeChains,
} from '../devkit/service-process';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
export const LOGIN = { username: 'admin', password: 'the password of the benchmark' };

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** Runs the contenders in turn, round after round, so that a slow minute hits them all. Gives each figure's median. */
export async function sideBySide<Name extends string, Figures extends Record<string, number>>(
  contenders: Record<Name, () => Promise<Figures>>,
): Promise<Record<Name, Figures>> {
  const rounds: Record<string, Figures[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, run] of Object.entries<() => Promise<Figures>>(contenders)) {
      const figures = await run();
      (rounds[name] ??= []).push(figures);
      console.error(
        `  ${name}: ${Object.entries(figures)
          .map(([key, value]) => `${key} ${value.toFixed(1)}`)
          .join(', ')}`,
      );
    }
  }
  const medians = (all: Figures[]) =>
    Object.fromEntries(Object.keys(all[0]!).map((key) => [key, median(all.map((each) => each[key]!))]));
  return Object.fromEntries(Object.entries(rounds).map(([name, all]) => [name, medians(all)])) as Record<
    Name,
    Figures
  >;
}

export function check(what: string, actual: unknown, expected: unknown): void {
  if (String(actual) !== String(expected))
    throw new Error(`${what}: ${String(actual)}, where ${String(expected)} is right`);
}

export class RunningService extends ApiClient<any> {
  constructor(
    url: string,
    readonly child: Child,
  ) {
    super(url, LOGIN);
  }

  /** Linux keeps a process's peak resident memory. */
  peakMegabytes(): number {
    return (
      Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${this.child.process.pid}/status`, 'utf8'))![1]) / 1024
    );
  }

  /** Starts a run, and gives its seconds from being queued to its end, by the database's clock. */
  async timeRun(path: string, body?: object): Promise<number> {
    const run = await this.endOfRun((await this.post(path, body)).id);
    return (Date.parse(run.finishedAt) - Date.parse(run.createdAt)) / 1000;
  }

  async endOfRun(id: string): Promise<any> {
    let run: any;
    // Seldom, since each look takes processor time from the run.
    while (!run?.finishedAt) {
      await sleep(250);
      run = await this.get(`sync-runs/${id}`);
    }
    check(`the run's status (${run.lastError})`, run.status, 'SUCCEEDED');
    return run;
  }
}

/** One PostgreSQL for all contenders, with its default settings, and the means to start them. */
export class Lab {
  readonly directory = scratchDirectory();
  private databases = 0;

  private constructor(private readonly cluster: PostgresCluster) {}

  static async open(): Promise<Lab> {
    return new Lab(await PostgresCluster.create());
  }

  async database(): Promise<string> {
    const name = `bench_${this.databases++}`;
    await runSql(this.cluster.url, `CREATE DATABASE ${name}`);
    return withDatabaseName(this.cluster.url, name);
  }

  /** Runs `work` on a database that is dropped afterwards, so that its upkeep slows nobody else. */
  async onDatabase<T>(work: (url: string) => Promise<T>): Promise<T> {
    const url = await this.database();
    const result = await work(url);
    await runSql(this.cluster.url, `DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
    return result;
  }

  /** Runs `work` on the built service in production mode, with its default settings but for `variables`. */
  async withService<T>(
    databaseUrl: string,
    chains: object,
    work: (service: RunningService) => Promise<T>,
    variables: Variables = {},
  ): Promise<T> {
    writeChains(this.directory, chains);
    const child = runProgram(['serve'], this.directory, {
      NODE_ENV: 'production',
      NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS,
      HOST: '127.0.0.1',
      PORT: '0',
      DATABASE_URL: databaseUrl,
      ASSET_SYNC_ADMIN_PASSWORD: LOGIN.password,
      ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
      ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: '1s',
      ...variables,
    });
    try {
      return await work(new RunningService(await listeningUrl(child), child));
    } finally {
      await child.stop();
    }
  }

  /** Runs `work` on a service with an empty database, which is dropped afterwards. */
  withNewService<T>(
    chains: object,
    work: (service: RunningService, databaseUrl: string) => Promise<T>,
  ): Promise<T> {
    return this.onDatabase((url) => this.withService(url, chains, (service) => work(service, url)));
  }

  peer(script: string, args: string[], variables: Variables = {}): Child {
    return new Child(process.execPath, [join(__dirname, 'peers', script), ...args], {
      env: { PATH: process.env.PATH, ...variables },
    });
  }

  async close(): Promise<void> {
    await this.cluster.destroy();
    rmSync(this.directory, { recursive: true, force: true });
  }
}
