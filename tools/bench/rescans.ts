import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSql } from '../devkit/postgres-cluster';
import { checkStored, timeCatchUp, WITHOUT_DEPOSITS } from './catch-up';
import { type Lab, sideBySide } from './lab';
import { addressAt, TRANSFER_TOPIC } from './provider/busy-chain';
import type { Measure } from './report';
import { BLOCKS, CallCounter, WATCHED, Workload } from './workload';

const EXPECTED = Workload.expected(BLOCKS);
const PEER_SCHEMA = `CREATE TABLE transfers (id text PRIMARY KEY, tx_hash text, block_height integer, sender text, recipient text, amount numeric);
  CREATE TABLE outbox (id bigserial PRIMARY KEY, transfer_id text)`;

/** Times the blocks of a workload being read from a URL, by the service or by a peer. */
class Race {
  constructor(
    private readonly lab: Lab,
    private readonly workload: Workload,
    private readonly rpc: string,
  ) {}

  /** `setUpSql` changes the new database first. */
  ours(setUpSql?: string) {
    const { lab, workload, rpc } = this;
    return lab.withNewService(workload.chains(rpc), async (service, url) => {
      if (setUpSql) await runSql(url, setUpSql);
      const customers = { count: WATCHED, fromBlock: workload.firstBlock };
      const { seconds } = await timeCatchUp(service, url, customers, EXPECTED);
      return { perSecond: EXPECTED[0] / seconds };
    });
  }

  peer(script: string) {
    const { lab, workload, rpc } = this;
    return lab.onDatabase(async (url) => {
      await runSql(url, PEER_SCHEMA);
      const task = join(lab.directory, 'task.json');
      const watched = Array.from({ length: WATCHED }, (_, index) => addressAt('watched', index));
      const blocks = { fromBlock: workload.firstBlock, toBlock: workload.firstBlock + BLOCKS - 1 };
      writeFileSync(
        task,
        JSON.stringify({ rpc, token: workload.token, topic: TRANSFER_TOPIC, watched, ...blocks }),
      );
      const peer = lab.peer(script, [task], { DB_URL: url });
      const tookMs = Number(await peer.printed(/took (\d+) ms\n/));
      await peer.exited;
      await checkStored(url, 'transfers', EXPECTED);
      return { perSecond: (1000 * EXPECTED[0]) / tookMs };
    });
  }
}

/** Calls are counted in a round of their own, since the counter would share the cores with what is timed. */
async function callsOf(
  lab: Lab,
  workload: Workload,
  contender: (race: Race) => Promise<unknown>,
): Promise<number> {
  const counter = await new CallCounter(workload.anvil.url).listen();
  await contender(new Race(lab, workload, counter.url));
  return counter.calls;
}

export async function dense(lab: Lab): Promise<Measure[]> {
  const workload = await Workload.start();
  await workload.mineUpTo(BLOCKS);
  await workload.anvil.mine(4);
  const ourCalls = await callsOf(lab, workload, (race) => race.ours());
  const subsquidCalls = await callsOf(lab, workload, (race) => race.peer('subsquid.mjs'));
  const race = new Race(lab, workload, workload.anvil.url);
  const { ours, unbooked, undecided, subsquid, bare } = await sideBySide({
    ours: () => race.ours(),
    unbooked: () => race.ours('DROP FUNCTION journal_transfers CASCADE'),
    undecided: () => race.ours(WITHOUT_DEPOSITS),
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
      must: 0.6,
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
      name: 'Dense rescan: transfers a second, against making no deposits',
      unit: '/s',
      ours: ours.perSecond,
      against: undecided.perSecond,
      must: 0.7,
      aim: 0.9,
    },
    {
      name: `Dense rescan: calls to the node (Subsquid makes ${subsquidCalls})`,
      unit: '',
      ours: ourCalls,
    },
  ];
}
