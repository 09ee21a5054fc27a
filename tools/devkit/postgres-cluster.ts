import { execFileSync, type SpawnOptions } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Client } from 'pg';
import { FORMAT_MARKER } from '../../src/platform/database/connecting/format-marker';
import { Child, freePort } from './child';
import { until } from './wait';

export function findProgram(name: string, ...alsoIn: string[]): string | undefined {
  const directories = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', ...alsoIn];
  return directories.map((directory) => join(directory, name)).find((path) => existsSync(path));
}

/** Debian keeps PostgreSQL's server programs off the PATH. */
export function postgresProgram(name: string): string | undefined {
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root).sort((a, b) => Number(b) - Number(a)) : [];
  return findProgram(name, ...versions.map((version) => join(root, version, 'bin')));
}

/** A scratch directory, and how to run a server in it. PostgreSQL and PgBouncer refuse to run as root. */
export function serverDirectory(): { directory: string; options: SpawnOptions } {
  const directory = mkdtempSync(join(tmpdir(), 'asset-sync-server-'));
  if (process.getuid?.() !== 0) return { directory, options: { cwd: directory } };
  const [uid = 0, gid = 0] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  chownSync(directory, uid, gid);
  return { directory, options: { cwd: directory, uid, gid } };
}

export async function runSql<Row>(url: string, text: string, parameters?: unknown[]): Promise<Row[]> {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(`${FORMAT_MARKER} ${text}`, parameters)).rows as Row[];
  } finally {
    await client.end();
  }
}

export function withDatabaseName(url: string, name: string): string {
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** A throw-away PostgreSQL on loopback, from the machine's own binaries. */
export class PostgresCluster {
  readonly url: string;
  private server: Child | undefined;

  private constructor(
    private readonly place: ReturnType<typeof serverDirectory>,
    private readonly port: number,
    private readonly settings: string[],
  ) {
    this.url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  }

  static async create(...settings: string[]): Promise<PostgresCluster> {
    const place = serverDirectory();
    const args = ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
    const initdb = new Child(postgresProgram('initdb') ?? 'initdb', args, place.options);
    if ((await initdb.exited) !== 0) throw new Error(initdb.output);
    const cluster = new PostgresCluster(place, await freePort(), settings);
    await cluster.start();
    return cluster;
  }

  async start(): Promise<void> {
    const settings = [
      `port=${this.port}`,
      'listen_addresses=127.0.0.1',
      'unix_socket_directories=',
      ...this.settings,
    ];
    const args = ['-D', 'data', ...settings.flatMap((setting) => ['-c', setting])];
    await until(async () => {
      // After a kill, a start fails until the old processes have let go of the directory.
      if (this.server?.process.exitCode !== null || this.server.process.signalCode) {
        this.server = new Child(postgresProgram('postgres') ?? 'postgres', args, this.place.options);
      }
      return runSql(this.url, 'SELECT 1');
    });
  }

  /** Signals the server and then each of its own children, which it puts in process groups of their own. Linux only. */
  signalAll(signal: NodeJS.Signals): void {
    const pid = this.server?.process.pid;
    if (pid === undefined) return;
    process.kill(pid, 'SIGSTOP');
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    for (const each of [...children.map(Number), pid]) process.kill(each, signal);
  }

  async destroy(): Promise<void> {
    await this.server?.stop('SIGQUIT');
    rmSync(this.place.directory, { recursive: true, force: true, maxRetries: 5 });
  }
}
