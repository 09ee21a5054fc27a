import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSql } from '../devkit/postgres-cluster';
import { checkStored, timeCatchUp } from './catch-up';
import { type Lab, sideBySide } from './lab';
import { addressAt, TRANSFER_TOPIC } from './provider/busy-chain';
import type { Measure } from './report';
import { BLOCKS, CallCounter, WATCHED, Workload } from './workload';

const EXPECTED = Workload.expected(BLOCKS);
const PEER_SCHEMA = `CREATE TABLE transfers (id text PRIMARY KEY, tx_hash text, block_height integer, sender text, recipient text, amount numeric);
  CREATE TABLE outbox (id bigserial PRIMARY KEY, transfer_id text)`;

/** Times the blocks of a workload being read by the service, or by a peer. */
class Race {
  constructor(
    private readonly lab: Lab,
    private readonly workload: Workload,
    private readonly counter: CallCounter,
  ) {}

  /** `setUpSql` changes the new database first. */
  ours(setUpSql?: string) {
    const { lab, workload, counter } = this;
    return lab.withNewService(workload.chains(counter.url), async (service, url) => {
      if (setUpSql) await runSql(url, setUpSql);
      counter.reset();
      const customers = { count: WATCHED, fromBlock: workload.firstBlock };
      const { seconds, megabytes } = await timeCatchUp(service, url, customers, EXPECTED);
      return { perSecond: EXPECTED[0] / seconds, calls: counter.calls, megabytes };
    });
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
      await checkStored(url, 'transfers', EXPECTED);
      return {
        perSecond: (1000 * EXPECTED[0]) / (finishedAt - counter.firstCallAt),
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
  const { ours, unbooked, subsquid, bare } = await sideBySide({
    ours: () => race.ours(),
    unbooked: () => race.ours('DROP FUNCTION journal_transfers CASCADE'),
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
