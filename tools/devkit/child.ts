import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { until } from './wait';

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** A process that we started, with all that it has printed. It does not outlive us. */
export class Child {
  output = '';
  readonly process: ChildProcess;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    this.process = spawn(command, args, options);
    running.add(this.process);
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
    this.exited = once(this.process, 'close').then(([code]) => {
      running.delete(this.process);
      return code as number | null;
    });
  }

  /** Waits for the output to match, and gives the first group. */
  async printed(pattern: RegExp): Promise<string> {
    const match = await until(
      () => pattern.exec(this.output) ?? (running.has(this.process) ? null : 'exited'),
      90_000,
    );
    if (match === 'exited') throw new Error(`${this.process.spawnargs.join(' ')} exited:\n${this.output}`);
    return match[1] ?? match[0];
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.process.kill(signal);
    return this.exited;
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
