import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { TronChain } from '../../test/support/tron/tron-chain';
import { TronNode } from '../../test/support/tron/tron-node';
import { Child } from '../devkit/child';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { keepAsking, withCustomers } from './crowd';
import { check, type Lab } from './lab';
import {
  BLOCKS,
  customerAddress,
  CUSTOMERS,
  DEPOSIT_AMOUNT,
  DEPOSITS_IN_A_BLOCK,
  FIRST_SLOT,
  GENESIS,
  USDC,
} from './provider/solana-blocks';
import type { Measure } from './report';

const OTHER_POLL_MS = 200;

/** Catches up on blocks of 3 MB at a million addresses, on one core, beside a second chain. */
export async function solana(lab: Lab): Promise<Measure[]> {
  const node = new Child(process.execPath, [
    ...process.execArgv,
    join(__dirname, 'provider', 'solana-node.ts'),
  ]);
  const nodeUrl = await node.printed(/listening on (\S+)\n/);
  const other = await new TronNode(new TronChain()).listen();
  other.model.mineEmpty(5);
  const assets = { SOL: { native: true }, USDC: { contract: USDC, decimals: 6 } };
  const chains = {
    bench: { provider: 'solana', network: GENESIS, rpc: [nodeUrl], assets },
    other: other.chain({ traces: false, pollInterval: `${OTHER_POLL_MS}ms` }),
  };

  const figures = await withCustomers(
    lab,
    chains,
    { count: CUSTOMERS, addressOf: customerAddress },
    async (service, url) => {
      execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', '0', String(service.child.process.pid)]);
      const [done, waitsMs] = [new AbortController(), [] as number[]];
      const asking = keepAsking(service, done.signal, waitsMs);
      const servedBytes = async () => Number(await (await fetch(nodeUrl)).text());
      await fetch(nodeUrl, { method: 'PUT' });
      await until(async () => (await servedBytes()) > 0);
      const startedAt = performance.now();
      await until(
        async () => (await service.get('chains/bench')).confirmedHeight === FIRST_SLOT + BLOCKS,
        300_000,
      );
      const seconds = (performance.now() - startedAt) / 1000;
      done.abort();
      await asking;

      const [stored] = await runSql<object>(
        url,
        "SELECT count(*), sum(amount) FROM transfers WHERE status = 'CONFIRMED'",
      );
      const count = BLOCKS * DEPOSITS_IN_A_BLOCK;
      check('count and sum', Object.values(stored!), [count, count * DEPOSIT_AMOUNT]);
      const megabytes = (await servedBytes()) / 1e6;
      check('blocks of 3 MB that were served', Math.round(megabytes / 3 / 10) * 10, BLOCKS);
      const polls = other.calls.filter(({ at, body }) => at >= startedAt && body.detail).map(({ at }) => at);
      const lateMs = Math.max(...polls.slice(1).map((at, index) => at - polls[index]!)) - OTHER_POLL_MS;
      return {
        rate: megabytes / seconds,
        peak: service.peakMegabytes(),
        waitMs: Math.max(...waitsMs),
        lateMs,
      };
    },
  );
  await Promise.all([node.stop(), other.stop()]);
  return [
    {
      name: "Megabytes of Solana's blocks a second on one core, at 1,000,000 addresses",
      unit: '/s',
      ours: figures.rate,
      must: 30,
    },
    { name: 'Its peak memory', unit: ' MB', ours: figures.peak, must: 600 },
    { name: 'The longest wait of a request meanwhile', unit: ' ms', ours: figures.waitMs, must: 250 },
    { name: "The longest delay of another chain's poll", unit: ' ms', ours: figures.lateMs, must: 250 },
  ];
}
