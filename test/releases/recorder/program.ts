import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Child } from '../../../tools/devkit/child';
import { listeningUrl, runProgram, type Variables, writeChains } from '../../../tools/devkit/service-process';
import { until } from '../../../tools/devkit/wait';
import { ADMIN, Api } from '../../support/api';
import { KEEP_EVERYTHING } from '../support/outcome';

const BASE = {
  HOST: '127.0.0.1',
  PORT: '0',
  ASSET_SYNC_ADMIN_PASSWORD: ADMIN.password,
  ASSET_SYNC_WORKER_TICK: '100ms',
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '250ms',
  ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
  ...KEEP_EVERYTHING,
};

/** A replica of the release that is being recorded. */
export class Replica extends Api {
  constructor(
    url: string,
    readonly child: Child,
  ) {
    super(url);
  }

  /** Waits until the answer to a GET passes the check, and gives it. */
  when(path: string, check: (answer: any) => boolean): Promise<any> {
    return until(async () => {
      const answer = await this.get(path);
      if (!check(answer)) throw new Error(`${path} fails ${String(check)}: ${JSON.stringify(answer)}`);
      return answer;
    });
  }

  async remove(path: string): Promise<void> {
    const { status } = await this.request('DELETE', path);
    if (status !== 204) throw new Error(`DELETE ${path} answered ${status}`);
  }
}

/** The built program, with the variables that all of its replicas get. */
export class Program {
  /** The replica that was started last. Its log helps when a step fails. */
  static newest: Child | undefined;

  constructor(
    private readonly scratch: string,
    private readonly variables: Variables = {},
  ) {}

  with(variables: Variables): Program {
    return new Program(this.scratch, { ...this.variables, ...variables });
  }

  newDirectory(): string {
    return mkdtempSync(join(this.scratch, 'directory-'));
  }

  async serve(chains: object): Promise<Replica> {
    const cwd = this.newDirectory();
    const child = runProgram(['serve'], cwd, {
      ...BASE,
      ASSET_SYNC_CONFIG: writeChains(cwd, chains),
      ...this.variables,
    });
    Program.newest = child;
    return new Replica(await listeningUrl(child), child);
  }
}
