import { cpSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from '../devkit/child';
import { runSql } from '../devkit/postgres-cluster';

import { check, type Lab, sideBySide } from './lab';
import { addressAt, BusyChain, CUSTOMERS, NETWORK, TOKEN } from './provider/busy-chain';
import type { Measure } from './report';
import { prepareRescan, timeRescan } from './rescans';

const BLOCKS = 5000;
const LOGS = 500_000;

class Provider {
  private constructor(
    readonly url: string,
    readonly child: Child,
  ) {}

  static async start(blocks: number, timestampsInLogs: boolean): Promise<Provider> {
    const script = join(__dirname, 'provider', 'main.ts');
    const child = new Child(process.execPath, [
      ...process.execArgv,
      script,
      String(blocks),
      String(timestampsInLogs),
    ]);
    return new Provider(await child.printed(/listening on (\S+)\n/), child);
  }

  get chains(): object {
    const assets = { T: { contract: TOKEN, decimals: 6 } };
    return { bench: { provider: 'evm', rpc: [this.url], network: NETWORK, stallAfter: '1d', assets } };
  }

  /** Since the last time that this was asked. */
  async tally(): Promise<{ calls: number; firstLogsAt: number }> {
    return (await fetch(this.url)).json() as Promise<any>;
  }
}

async function ours(lab: Lab, provider: Provider, template: string, blocks: number) {
  const range = { fromBlock: 1, toBlock: blocks };
  const countCalls = async () => (await provider.tally()).calls;
  const { seconds, ...figures } = await timeRescan(
    lab,
    template,
    provider.chains,
    range,
    BusyChain.expected(blocks),
    countCalls,
  );
  return { perSecond: (LOGS * blocks) / BLOCKS / seconds, ...figures };
}

/** Timed from its first call for logs until it says that it is done, so without its start and at times its last write. */
function envio(lab: Lab, provider: Provider) {
  return lab.onDatabase(undefined, async (url) => {
    const watched = join(lab.directory, 'watched.json');
    writeFileSync(
      watched,
      JSON.stringify(Array.from({ length: CUSTOMERS }, (_, index) => addressAt('watched', index))),
    );
    const { hostname, port, username, password, pathname } = new URL(url);
    const modules = join(__dirname, 'node_modules');
    // It generates files beside its configuration.
    const project = mkdtempSync(join(lab.directory, 'envio-'));
    cpSync(join(__dirname, 'peers', 'envio'), project, { recursive: true });
    symlinkSync(modules, join(project, 'node_modules'));
    await provider.tally();
    const child = new Child(
      join(modules, 'node', 'bin', 'node'),
      ['--max-semi-space-size=64', '--min-semi-space-size=64', join(modules, 'envio', 'bin.mjs'), 'start'],
      {
        cwd: project,
        env: {
          PATH: process.env.PATH,
          ENVIO_HASURA: 'false',
          ENVIO_TUI: 'false',
          ENVIO_INDEXER_HOST: '127.0.0.1',
          ENVIO_INDEXER_PORT: String(await freePort()),
          ENVIO_PG_HOST: hostname,
          ENVIO_PG_PORT: port,
          ENVIO_PG_USER: username,
          ENVIO_PG_PASSWORD: password || 'none',
          ENVIO_PG_DATABASE: pathname.slice(1),
          ENVIO_BENCH_RPC: provider.url,
          ENVIO_LAST_BLOCK: String(BLOCKS),
          ENVIO_WATCHED: watched,
        },
      },
    );
    let finishedAt = 0;
    child.process.stdout!.on('data', (text: string) => {
      if (text.includes('Indexed to the end block')) finishedAt ||= Date.now();
    });
    await child.exited;
    if (finishedAt === 0) throw new Error(`Envio did not finish:\n${child.output}`);

    const { calls, firstLogsAt } = await provider.tally();
    const [stored] = await runSql<any>(url, 'SELECT count(*), sum(amount) FROM "Deposit"');
    check("count and sum of Envio's deposits", [stored.count, stored.sum], BusyChain.expected(BLOCKS));
    return { perSecond: (1000 * LOGS) / (finishedAt - firstLogsAt), calls, megabytes: 0 };
  });
}

async function withProvider<T>(
  blocks: number,
  timestampsInLogs: boolean,
  work: (provider: Provider) => Promise<T>,
): Promise<T> {
  const provider = await Provider.start(blocks, timestampsInLogs);
  return work(provider).finally(() => provider.child.stop());
}

function race(lab: Lab, timestampsInLogs: boolean) {
  return withProvider(BLOCKS, timestampsInLogs, async (provider) => {
    const template = await prepareRescan(lab, provider.chains, CUSTOMERS);
    return sideBySide({
      ours: () => ours(lab, provider, template, BLOCKS),
      envio: () => envio(lab, provider),
    });
  });
}

export async function busy(lab: Lab): Promise<Measure[]> {
  const { ours, envio } = await race(lab, true);
  const chart = { 'asset-sync': ours.perSecond, Envio: envio.perSecond };
  return [
    {
      name: 'Busy token: logs a second, against Envio',
      unit: '/s',
      ours: ours.perSecond,
      against: envio.perSecond,
      must: 2,
      aim: 2.5,
      chart,
    },
    { name: `Busy token: calls (Envio makes ${envio.calls})`, unit: '', ours: ours.calls },
    { name: 'Busy token: peak memory', unit: ' MB', ours: ours.megabytes, must: 400, aim: 300 },
  ];
}

export async function untimed(lab: Lab): Promise<Measure[]> {
  const { ours, envio } = await race(lab, false);
  const name = 'The same where logs carry no `blockTimestamp`';
  return [{ name, unit: '/s', ours: ours.perSecond, against: envio.perSecond, must: 1.5, aim: 2 }];
}

export function scale(lab: Lab): Promise<Measure[]> {
  return withProvider(10 * BLOCKS, true, async (provider) => {
    const [few, many] = [
      await prepareRescan(lab, provider.chains, CUSTOMERS),
      await prepareRescan(lab, provider.chains, 1_000_000),
    ];
    const { base, wide, long } = await sideBySide({
      base: () => ours(lab, provider, few, BLOCKS),
      wide: () => ours(lab, provider, many, BLOCKS),
      long: () => ours(lab, provider, few, 10 * BLOCKS),
    });
    return [
      {
        name: 'Busy token with 1,000,000 addresses, against 100,000',
        unit: '/s',
        ours: wide.perSecond,
        against: base.perSecond,
        must: 0.8,
        aim: 0.95,
      },
      {
        name: 'Ten times the blocks, against once',
        unit: '/s',
        ours: long.perSecond,
        against: base.perSecond,
        must: 0.8,
        aim: 1,
      },
      { name: 'Ten times the blocks: peak memory', unit: ' MB', ours: long.megabytes, must: 400, aim: 300 },
    ];
  });
}
