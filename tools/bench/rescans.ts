import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from 'node:path';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, sideBySide } from './lab';
import { addressAt, TRANSFER_TOPIC } from './provider/busy-chain';
import type { Measure } from './report';
import { BLOCKS, CallCounter, register, WATCHED, Workload } from './workload';

const PEER_SCHEMA = `CREATE TABLE transfers (id text PRIMARY KEY, tx_hash text, block_height integer, sender text, recipient text, amount numeric);
  CREATE TABLE outbox (id bigserial PRIMARY KEY, transfer_id text)`;

async function checkRows(url: string, expected: [count: number, sum: number]): Promise<number> {
  const [stored] = await runSql<{ count: string; sum: string }>(
    url,
    'SELECT count(*), sum(amount) FROM transfers',
  );
  check('count and sum of transfers', [stored!.count, stored!.sum], expected);
  return Number(stored!.count);
}

/** A database whose addresses are owed all blocks, and whose follower is at the head, so that only a rescan reads them. */
export async function prepareRescan(lab: Lab, chains: object, addresses: number): Promise<string> {
  const url = await lab.database();
  await lab.withService(url, chains, (service) => register(service, addresses));
  await runSql(url, 'UPDATE addresses SET from_block = 0');
  await runSql(url, 'VACUUM FULL addresses');
  await runSql(url, 'VACUUM ANALYZE addresses, accounts');
  return url;
}

/**  `countCalls` gives the provider's calls since it was last asked. */
export function timeRescan(
  lab: Lab,
  template: string,
  chains: object,
  range: object,
  expected: [count: number, sum: number],
  countCalls: () => Promise<number>,
) {
  return lab.onDatabase(template, (url) =>
    lab.withService(url, chains, async (service) => {
      await until(async () => (await service.get('chains/bench')).status === 'UP');
      // Like its peers, it is timed without its start, at which it reads its addresses.
      await sleep(3000);
      await countCalls();
      const seconds = await service.timeRun('chains/bench/rescans', range);
      const [calls, megabytes] = [await countCalls(), service.peakMegabytes()];
      const [events] = await runSql<any>(
        url,
        `SELECT count(*) FROM events WHERE type = 'transfer.confirmed'`,
      );
      check('events', events.count, await checkRows(url, expected));
      return { seconds, calls, megabytes };
    }),
  );
}

/** Times the blocks of a workload being read by the service, or by a peer. */
class Race {
  constructor(
    private readonly lab: Lab,
    private readonly workload: Workload,
    private readonly counter: CallCounter,
  ) {}

  async ours(template: string) {
    const { lab, workload, counter } = this;
    const range = { fromBlock: workload.firstBlock, toBlock: workload.firstBlock + BLOCKS - 1 };
    const countCalls = () => {
      const { calls } = counter;
      counter.reset();
      return Promise.resolve(calls);
    };
    const expected = Workload.expected(BLOCKS);
    const { seconds, ...figures } = await timeRescan(
      lab,
      template,
      workload.chains(counter.url),
      range,
      expected,
      countCalls,
    );
    return { perSecond: expected[0] / seconds, ...figures };
  }

  peer(script: string) {
    const { lab, workload, counter } = this;
    return lab.onDatabase(undefined, async (url) => {
      await runSql(url, PEER_SCHEMA);
      const task = join(lab.directory, 'task.json');
      const watched = Array.from({ length: WATCHED }, (_, index) => addressAt('watched', index));
      const blocks = { fromBlock: workload.firstBlock, toBlock: workload.firstBlock + BLOCKS - 1 };
      writeFileSync(
        task,
        JSON.stringify({
          rpc: counter.url,
          token: workload.token,
          topic: TRANSFER_TOPIC,
          watched,
          ...blocks,
        }),
      );
      counter.reset();
      const peer = lab.peer(script, [task], { DB_URL: url });
      const finishedAt = Number(await peer.printed(/finished at (\d+)\n/));
      await peer.exited;
      return {
        perSecond:
          (1000 * (await checkRows(url, Workload.expected(BLOCKS)))) / (finishedAt - counter.firstCallAt),
        calls: counter.calls,
        megabytes: 0,
      };
    });
  }
}

export async function dense(lab: Lab): Promise<Measure[]> {
  const workload = await Workload.start();
  await workload.mineUpTo(BLOCKS);
  await workload.anvil.mine(4);
  const race = new Race(lab, workload, await new CallCounter(workload.anvil.url).listen());
  const template = await prepareRescan(lab, workload.chains(), WATCHED);
  const withoutBalances = await lab.database(template);
  await runSql(withoutBalances, 'DROP FUNCTION journal_transfers CASCADE');
  const { ours, unbooked, subsquid, bare } = await sideBySide({
    ours: () => race.ours(template),
    unbooked: () => race.ours(withoutBalances),
    subsquid: () => race.peer('subsquid.mjs'),
    bare: () => race.peer('bare-indexer.mjs'),
  });
  await workload.anvil.stop();
  return [
    {
      name: 'Dense rescan: transfers a second, against Subsquid',
      unit: '/s',
      ours: ours.perSecond,
      against: subsquid.perSecond,
      must: 1,
      aim: 1.5,
    },
    {
      name: 'Dense rescan: transfers a second, against a bare script',
      unit: '/s',
      ours: ours.perSecond,
      against: bare.perSecond,
    },
    {
      name: 'Dense rescan: transfers a second, against keeping no balances',
      unit: '/s',
      ours: ours.perSecond,
      against: unbooked.perSecond,
      must: 0.95,
    },
    {
      name: `Dense rescan: calls to the node (Subsquid makes ${subsquid.calls})`,
      unit: '',
      ours: ours.calls,
    },
  ];
}
