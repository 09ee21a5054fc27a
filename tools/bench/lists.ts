import { hash as digest } from 'node:crypto';
import { runSql } from '../devkit/postgres-cluster';
import { addTransfers, CHAINS, inParts, registerWallets, START_SECONDS, type Wallet } from './history';
import { check, type Lab, median, type RunningService } from './lab';
import type { Measure } from './report';

const [FEW, MANY] = [10_000, 1_000_000];
const SAMPLES = 41;

/** The first and the last page of each filter, by name. */
async function pagesOf(url: string, transfers: number, wallets: Wallet[]): Promise<Record<string, string>> {
  const [{ accountId: big, id: address }, { accountId: small }] = wallets as [Wallet, Wallet];
  const hash = `0x${digest('md5', '7').repeat(2)}`;
  const middle = new Date((START_SECONDS + transfers / 2) * 1000).toISOString();
  const filters: [name: string, query: string, condition: string][] = [
    ['none', '', 'true'],
    ['large account', `accountId=${big}`, `account_id = '${big}'`],
    ['small account', `accountId=${small}`, `account_id = '${small}'`],
    ['address', `addressId=${address}`, `address_id = '${address}'`],
    ['large account, no match', `accountId=${big}&status=SEEN`, 'false'],
    ['address, no match', `addressId=${address}&chainId=quiet`, 'false'],
    ['large account, RARE', `accountId=${big}&asset=RARE`, `account_id = '${big}' AND symbol = 'RARE'`],
    ['few blocks', 'fromBlock=100&toBlock=300', 'block_height BETWEEN 100 AND 300'],
    ['hash', `txHash=${hash}`, `tx_hash = '${hash}'`],
    ['from', `from=${middle}`, `block_time >= '${middle}'`],
    ['to', `to=${middle}`, `block_time < '${middle}'`],
    ...Object.entries({
      chainId: ['main', 'quiet'],
      asset: ['USDC', 'RARE'],
      status: ['CONFIRMED', 'SEEN', 'REVERTED'],
      direction: ['INBOUND', 'SELF'],
    }).flatMap(([key, values]) =>
      values.map((value): [string, string, string] => [
        value,
        `${key}=${value}`,
        `${{ chainId: 'chain_id', asset: 'symbol' }[key] ?? key} = '${value}'`,
      ]),
    ),
  ];
  const pages: Record<string, string> = {};
  for (const [name, query, condition] of filters) {
    pages[`${name}, first page`] = `transfers?${query}`;
    const [edge] = await runSql<any>(
      url,
      `SELECT block_time, t.id FROM transfers t JOIN assets a ON a.id = asset_id WHERE ${condition} ORDER BY 1, 2 OFFSET 50 LIMIT 1`,
    );
    if (edge)
      pages[`${name}, last page`] =
        `transfers?${query}&cursor=${Buffer.from(JSON.stringify(['transfers', [edge.block_time.getTime(), edge.id]])).toString('base64url')}`;
  }
  for (const query of ['automatic=false', 'purpose=REQUESTED', 'targetType=ACCOUNT'])
    pages[`runs with ${query}, first page`] = `sync-runs?${query}`;
  return pages;
}

async function timePage(service: RunningService, name: string, path: string): Promise<number> {
  const startedAt = performance.now();
  const { items, nextCursor } = await service.get(path);
  const elapsed = performance.now() - startedAt;
  check(
    name,
    [items.length, nextCursor === null],
    name.includes('no match')
      ? [0, true]
      : name.startsWith('hash')
        ? [1, true]
        : [50, name.endsWith('last page')],
  );
  return elapsed;
}

/** Adds as many runs as transfers. The oldest hundred were asked for, and the rest are the scheduled syncs of addresses. */
async function fill(service: RunningService, url: string, rows: number): Promise<Record<string, string>> {
  const wallets = await registerWallets(service);
  await addTransfers(url, rows);
  await inParts(
    url,
    rows,
    (series) =>
      `INSERT INTO sync_runs (target_type, target_id, purpose, automatic, status, finished_at, final_progress)
       SELECT CASE WHEN n <= 100 THEN 'ACCOUNT' ELSE 'ADDRESS' END, md5((n % 100)::text)::uuid,
         CASE WHEN n <= 100 THEN 'REQUESTED' ELSE 'SCHEDULED' END, n > 100, 'SUCCEEDED', now(), '{}'
       FROM ${series}`,
  );
  return pagesOf(url, rows, wallets);
}

export async function lists(lab: Lab): Promise<Measure[]> {
  const timings = await lab.withNewService(CHAINS, (small, smallUrl) =>
    lab.withNewService(CHAINS, async (large, largeUrl) => {
      const [smallPages, largePages] = [await fill(small, smallUrl, FEW), await fill(large, largeUrl, MANY)];
      const all = [];
      for (const name of Object.keys(smallPages)) {
        const samples: [number, number][] = [];
        for (let round = 0; round < SAMPLES; round++)
          samples.push([
            await timePage(small, name, smallPages[name]!),
            await timePage(large, name, largePages[name]!),
          ]);
        const [against, ours] = [median(samples.map(([ms]) => ms)), median(samples.map(([, ms]) => ms))];
        console.error(`  ${name}: ${against.toFixed(1)} ms, ${ours.toFixed(1)} ms`);
        all.push({ name, ours, against });
      }
      return all;
    }),
  );
  const { name, ...worst } = timings.reduce((a, b) => (b.ours / b.against > a.ours / a.against ? b : a));
  return [
    {
      name: `Lists at 1,000,000 rows, against 10,000: the worst of ${timings.length} (${name})`,
      unit: ' ms',
      ...worst,
      must: 2,
      aim: 1.2,
    },
  ];
}
