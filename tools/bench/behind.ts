import { setTimeout as sleep } from 'node:timers/promises';
import { throttle } from '../../test/support/throttled';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab } from './lab';
import { CUSTOMER, LiveChain, SEEN_TIMES } from './live-chain';
import type { Measure } from './report';

const CALLS_A_SECOND = 25;
const BLOCKS_IN_AN_HOUR = 4 * 3600;
const SECONDS = 60;

/** Starts an hour behind on a throttled provider, and gets a deposit every two seconds or so for a minute. */
async function catchUp(lab: Lab, withCoin: boolean) {
  const live = new LiveChain({ blockMs: 250, finalizedDepth: 64 }, withCoin);
  const node = await live.node();
  const chains = { live: live.config(node) };
  const url = await lab.database();
  await lab.withService(url, chains, async (service) => {
    await until(async () => (await service.get('chains/live')).scannedHeight === live.chain.height);
    const { id } = await service.post('accounts', { externalRef: 'customer' });
    await service.post(`accounts/${id}/addresses`, { chainId: 'live', address: CUSTOMER });
  });
  // The blocks of the break have deposits too, which cost receipts.
  for (let left = BLOCKS_IN_AN_HOUR; left > 0; left -= 10) {
    live.mine(9);
    live.paysCustomer = true;
    live.mine(1);
    live.paysCustomer = false;
  }
  live.minedAt.clear();
  throttle(node, { callsPerSecond: CALLS_A_SECOND });

  const figures = await lab.withService(url, chains, async (service) => {
    const startedAt = performance.now();
    let isPaying = true;
    void live.keepMining(
      () => (live.paysCustomer = isPaying && live.minedAt.size * 2250 < performance.now() - startedAt),
    );
    let caughtUpAt = Infinity;
    while (performance.now() < startedAt + 1000 * SECONDS) {
      const { confirmedHeight } = await service.get('chains/live');
      if (confirmedHeight > live.chain.height - 400) caughtUpAt = Math.min(caughtUpAt, performance.now());
      await sleep(500);
    }
    isPaying = false;
    const endedAt = Math.min(caughtUpAt, performance.now());
    const answered = node.calls.filter(({ at }) => at >= startedAt && at < endedAt);
    // Asking for the head gives something new each time. Any other call is of use only once.
    const distinct = new Set(
      answered.map(({ method, params, at }) =>
        JSON.stringify([method, params, params[0] === 'latest' && at]),
      ),
    ).size;
    const seenAt = await until(async () => {
      const rows = await runSql<any>(url, SEEN_TIMES);
      const times = new Map<string, number>(rows.map((row) => [row.tx_hash, Number(row.created_at)]));
      return [...live.minedAt.keys()].every((hash) => times.has(hash)) && times;
    }, 60_000);
    check('whether deposits were made', live.minedAt.size > 20, true);
    return {
      seconds: Math.max(...[...live.minedAt].map(([hash, at]) => seenAt.get(hash)! - at)) / 1000,
      usefulPercent: (100_000 * distinct) / (endedAt - startedAt) / CALLS_A_SECOND,
    };
  });
  await live.close();
  return figures;
}

export async function behind(lab: Lab): Promise<Measure[]> {
  const measures: Measure[] = [];
  for (const [kind, withCoin] of [
    ['tokens', false],
    ['the coin', true],
  ] as const) {
    const { seconds, usefulPercent } = await catchUp(lab, withCoin);
    measures.push(
      {
        name: `Throttled and an hour behind, with ${kind}: the slowest new deposit to \`SEEN\``,
        unit: ' s',
        ours: seconds,
        must: 5,
        aim: 3,
      },
      {
        name: 'Meanwhile, the share of the allowance that does useful work',
        unit: '%',
        ours: usefulPercent,
        must: 70,
        aim: 90,
      },
    );
  }
  return measures;
}
