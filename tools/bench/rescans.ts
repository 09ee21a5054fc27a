import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, sideBySide } from './lab';
import type { Measure } from './report';
import { addressAt, BLOCKS, CallCounter, register, WATCHED, Workload } from './workload';

const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const PEER_SCHEMA = `CREATE TABLE transfers (id text PRIMARY KEY, tx_hash text, block_height integer, sender text, recipient text, amount numeric);
  CREATE TABLE outbox (id bigserial PRIMARY KEY, transfer_id text)`;

async function checkRows(url: string, blocks: number): Promise<number> {
  const [stored] = await runSql<{ count: string; sum: string }>(
    url,
    'SELECT count(*), sum(amount) FROM transfers',
  );
  check('count and sum of transfers', [stored!.count, stored!.sum], Workload.expected(blocks));
  return Number(stored!.count);
}

/** Times the first blocks of a workload being read by the service, or by a peer. */
class Race {
  constructor(
    private readonly lab: Lab,
    private readonly workload: Workload,
    private readonly counter: CallCounter,
  ) {}

  /** A database whose addresses are owed all blocks, and whose follower is at the head, so that only a rescan reads them. */
  async prepare(addresses: number): Promise<string> {
    const url = await this.lab.database();
    await this.lab.withService(url, this.workload.chains(), (service) => register(service, addresses));
    await runSql(url, 'UPDATE addresses SET from_block = 0');
    await runSql(url, 'VACUUM FULL addresses');
    await runSql(url, 'VACUUM ANALYZE addresses, accounts');
    return url;
  }

  ours(template: string, blocks: number) {
    const { lab, workload, counter } = this;
    return lab.onDatabase(template, (url) =>
      lab.withService(url, workload.chains(counter.url), async (service) => {
        await until(async () => (await service.get('chains/bench')).status === 'UP');
        counter.reset();
        const seconds = await service.timeRun('chains/bench/rescans', {
          fromBlock: workload.firstBlock,
          toBlock: workload.firstBlock + blocks - 1,
        });
        const [calls, megabytes] = [counter.calls, service.peakMegabytes()];
        const rows = await checkRows(url, blocks);
        check(
          'events',
          (await runSql<any>(url, `SELECT count(*) FROM events WHERE type = 'transfer.confirmed'`))[0].count,
          rows,
        );
        return { perSecond: rows / seconds, calls, megabytes };
      }),
    );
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
        perSecond: (1000 * (await checkRows(url, BLOCKS))) / (finishedAt - counter.firstCallAt),
        calls: counter.calls,
        megabytes: 0,
      };
    });
  }
}

async function withRace<T>(lab: Lab, blocks: number, work: (race: Race) => Promise<T>): Promise<T> {
  const workload = await Workload.start();
  await workload.mineUpTo(blocks);
  await workload.anvil.mine(4);
  const result = await work(new Race(lab, workload, await new CallCounter(workload.anvil.url).listen()));
  await workload.anvil.stop();
  return result;
}

export function rescan(lab: Lab): Promise<Measure[]> {
  return withRace(lab, BLOCKS, async (race) => {
    const template = await race.prepare(WATCHED);
    const { ours, subsquid, bare } = await sideBySide({
      ours: () => race.ours(template, BLOCKS),
      subsquid: () => race.peer('subsquid.mjs'),
      bare: () => race.peer('bare-indexer.mjs'),
    });
    const chart = {
      'asset-sync': ours.perSecond,
      Subsquid: subsquid.perSecond,
      'Bare script': bare.perSecond,
    };
    return [
      {
        name: 'Rescan: transfers a second, against Subsquid',
        unit: '/s',
        ours: ours.perSecond,
        against: subsquid.perSecond,
        must: 1.1,
        aim: 2,
        chart,
      },
      {
        name: 'Rescan: transfers a second, against a bare script',
        unit: '/s',
        ours: ours.perSecond,
        against: bare.perSecond,
      },
      {
        name: `Rescan: calls to the node (Subsquid makes ${subsquid.calls})`,
        unit: '',
        ours: ours.calls,
        must: 200,
        aim: 40,
      },
    ];
  });
}

export function scale(lab: Lab): Promise<Measure[]> {
  return withRace(lab, 10 * BLOCKS, async (race) => {
    const [few, many] = [await race.prepare(WATCHED), await race.prepare(1_000_000)];
    const { base, wide, long } = await sideBySide({
      base: () => race.ours(few, BLOCKS),
      wide: () => race.ours(many, BLOCKS),
      long: () => race.ours(few, 10 * BLOCKS),
    });
    return [
      {
        name: 'Rescan with 1,000,000 addresses, against 10,000',
        unit: '/s',
        ours: wide.perSecond,
        against: base.perSecond,
        must: 0.7,
        aim: 0.9,
      },
      {
        name: 'Ten times the blocks: time for each transfer',
        unit: ' µs',
        ours: 1e6 / long.perSecond,
        against: 1e6 / base.perSecond,
        must: 1.3,
        aim: 1,
      },
      { name: 'Ten times the blocks: peak memory', unit: ' MB', ours: long.megabytes, must: 400, aim: 250 },
    ];
  });
}
