import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from './child';
import { findProgram } from './postgres-cluster';
import { until } from './wait';

/** Each of these is on by default, and would reach beyond this machine. */
const NETWORK_OFF = [
  '-networkactive=0',
  '-listen=0',
  '-connect=0',
  '-dns=0',
  '-dnsseed=0',
  '-fixedseeds=0',
  '-discover=0',
  '-natpmp=0',
  '-listenonion=0',
];
const SMALL = ['-dbcache=4', '-maxmempool=5', '-par=1', '-keypool=5', '-unsafesqlitesync', '-nodebuglogfile'];

export function findBitcoind(): string | undefined {
  return process.env.BITCOIND ?? findProgram('bitcoind');
}

/** A real Bitcoin node on regtest, with no peers. It answers on loopback alone. */
export class Bitcoind {
  readonly url: string;
  readonly cookieFile: string;
  private child: Child | undefined;

  private constructor(
    private readonly directory: string,
    private readonly port: number,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.cookieFile = join(directory, 'regtest', '.cookie');
  }

  static async start(directory: string, ...flags: string[]): Promise<Bitcoind> {
    const node = new Bitcoind(directory, await freePort());
    await node.run(flags);
    return node;
  }

  /** `user:password`, until the next start. */
  get login(): string {
    return readFileSync(this.cookieFile, 'utf8');
  }

  /** Stops the node if it runs, and starts it on the same data and port. */
  async run(flags: string[]): Promise<void> {
    await this.stop();
    const child = new Child(findBitcoind() ?? 'bitcoind', [
      ...['-regtest', `-datadir=${this.directory}`, '-noconf', '-nosettings', '-fallbackfee=0.0002'],
      ...['-rpcbind=127.0.0.1', '-rpcallowip=127.0.0.1', `-rpcport=${this.port}`],
      ...NETWORK_OFF,
      ...SMALL,
      ...flags,
    ]);
    this.child = child;
    await child.printed(/Done loading/);
    await until(() => this.rpc('getblockcount'));
  }

  async rpc<T = unknown>(method: string, ...params: unknown[]): Promise<T> {
    const response = await fetch(this.url, {
      method: 'POST',
      headers: { authorization: `Basic ${Buffer.from(this.login).toString('base64')}` },
      body: JSON.stringify({ id: 1, method, params }),
    });
    const { result, error } = (await response.json()) as { result: T; error: { message: string } | null };
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  async stop(): Promise<void> {
    await this.child?.stop();
  }
}
