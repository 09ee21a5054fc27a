import { createRequire } from 'node:module';
import { Pool } from 'undici';
import { basicAuthorization } from '../devkit/api-client';
import { runSql } from '../devkit/postgres-cluster';
import { listeningUrl } from '../devkit/service-process';
import { check, type Lab, LOGIN, median, type RunningService, sideBySide } from './lab';
import type { Measure } from './report';

const ASSETS = { USDC: { decimals: 6 }, USDT: { decimals: 6 }, RARE: { decimals: 6 } };
const CHAINS = { main: { provider: 'push', assets: ASSETS }, quiet: { provider: 'push', assets: ASSETS } };
const authorization = basicAuthorization(LOGIN);

/** Transfers a second apart. One account has half of them, and each rare value has one in a hundred. */
async function fill(lab: Lab, transfers: number): Promise<string> {
  const url = await lab.database();
  await lab.withService(url, CHAINS, () => Promise.resolve());
  await runSql(
    url,
    `INSERT INTO accounts (id, external_ref) SELECT md5('account' || n)::uuid, 'customer-' || n FROM generate_series(0, 99) n;
     INSERT INTO transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, amount, tx_hash, address)
     SELECT gen_random_uuid(), md5('account' || owner)::uuid, md5('address' || owner)::uuid,
       (SELECT id FROM assets WHERE chain_id = CASE WHEN n % 100 = 1 THEN 'quiet' ELSE 'main' END
          AND symbol = CASE WHEN n % 100 = 2 THEN 'RARE' WHEN n % 3 = 0 THEN 'USDT' ELSE 'USDC' END),
       (CASE n % 100 WHEN 3 THEN 'SEEN' WHEN 4 THEN 'REVERTED' ELSE 'CONFIRMED' END)::transfer_status,
       (CASE WHEN n % 100 = 5 THEN 'SELF' WHEN n % 7 = 0 THEN 'OUTBOUND' ELSE 'INBOUND' END)::transfer_direction,
       false, 0, n, to_timestamp(1700000000 + n), n, '0x' || md5(n::text) || md5(n::text), 'wallet-' || owner
     FROM generate_series(1, ${transfers}) n, LATERAL (SELECT CASE WHEN n % 2 = 0 THEN 0 ELSE n % 100 END AS owner) of_row`,
  );
  await runSql(url, 'VACUUM ANALYZE');
  return url;
}

async function requestsPerSecond(origin: string, ids: string[]): Promise<{ perSecond: number }> {
  const pool = new Pool(origin, { connections: 16 });
  const fire = async (count: number) => {
    let sent = 0;
    const client = async () => {
      while (sent < count) {
        const id = ids[sent++ % ids.length]!;
        const { body } = await pool.request({
          method: 'GET',
          path: `/api/v1/transfers/${id}`,
          headers: { authorization },
        });
        check('the transfer', (await body.text()).slice(7, 43), id);
      }
    };
    await Promise.all(Array.from({ length: 16 }, client));
  };
  await fire(4000);
  const startedAt = performance.now();
  await fire(8000);
  const perSecond = 8_000_000 / (performance.now() - startedAt);
  await pool.close();
  return { perSecond };
}

/** The statement that the built service sends for one transfer. */
async function queryOfService(): Promise<string> {
  const { TransfersRepository } = createRequire(__filename)(
    '../../dist/src/modules/ledger/store/transfers.repository',
  );
  let query = '';
  await new TransfersRepository().find(
    { query: (text: string) => ((query = text), Promise.resolve([])) },
    '',
  );
  return query;
}

export async function get(lab: Lab): Promise<Measure[]> {
  const url = await fill(lab, 10_000);
  const ids = (await runSql<{ id: string }>(url, 'SELECT id FROM transfers')).map(({ id }) => id);
  const route = lab.peer('bare-route.mjs', [], { DB_URL: url, QUERY: await queryOfService() });
  const bareUrl = await listeningUrl(route);
  const { ours, bare } = await lab.withService(url, CHAINS, (service) =>
    sideBySide({
      ours: () => requestsPerSecond(service.url, ids),
      bare: () => requestsPerSecond(bareUrl, ids),
    }),
  );
  await route.stop();
  return [
    {
      name: '`GET /transfers/{id}`, against bare Fastify and `pg`',
      unit: '/s',
      ours: ours.perSecond,
      against: bare.perSecond,
      must: 0.4,
      aim: 0.7,
    },
  ];
}

/** The first and the last page of each filter, by name. */
async function pagesOf(url: string, transfers: number): Promise<Record<string, string>> {
  const [{ big, small, address, hash }] = (await runSql<any>(
    url,
    `SELECT md5('account0')::uuid AS big, md5('account1')::uuid AS small, md5('address0')::uuid AS address, '0x' || md5('7') || md5('7') AS hash`,
  )) as [any];
  const middle = new Date((1_700_000_000 + transfers / 2) * 1000).toISOString();
  const filters: [name: string, query: string, condition: string][] = [
    ['none', '', 'true'],
    ['large account', `accountId=${big}`, `account_id = '${big}'`],
    ['small account', `accountId=${small}`, `account_id = '${small}'`],
    ['address', `addressId=${address}`, `address_id = '${address}'`],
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
    pages[`${name}, first page`] = query;
    const [edge] = await runSql<any>(
      url,
      `SELECT block_time, t.id FROM transfers t JOIN assets a ON a.id = asset_id WHERE ${condition} ORDER BY 1, 2 OFFSET 50 LIMIT 1`,
    );
    if (edge)
      pages[`${name}, last page`] =
        `${query}&cursor=${Buffer.from(JSON.stringify(['transfers', [edge.block_time.getTime(), edge.id]])).toString('base64url')}`;
  }
  return pages;
}

async function timePage(service: RunningService, name: string, query: string): Promise<number> {
  const startedAt = performance.now();
  const { items, nextCursor } = await service.get(`transfers?${query}`);
  const elapsed = performance.now() - startedAt;
  check(
    name,
    [items.length, nextCursor === null],
    name.startsWith('hash') ? [1, true] : [50, name.endsWith('last page')],
  );
  return elapsed;
}

export async function lists(lab: Lab): Promise<Measure[]> {
  const [smallUrl, largeUrl] = [await fill(lab, 10_000), await fill(lab, 1_000_000)];
  const [smallPages, largePages] = [await pagesOf(smallUrl, 10_000), await pagesOf(largeUrl, 1_000_000)];
  const timings = await lab.withService(smallUrl, CHAINS, (small) =>
    lab.withService(largeUrl, CHAINS, async (large) => {
      const all = [];
      for (const name of Object.keys(smallPages)) {
        const samples: number[][] = [];
        for (let round = 0; round < 41; round++)
          samples.push([
            await timePage(small, name, smallPages[name]!),
            await timePage(large, name, largePages[name]!),
          ]);
        const [against, ours] = [0, 1].map((side) => median(samples.map((pair) => pair[side]!))) as [
          number,
          number,
        ];
        console.error(`  ${name}: ${against.toFixed(1)} ms, ${ours.toFixed(1)} ms`);
        all.push({ name, ours, against });
      }
      return all;
    }),
  );
  const { name, ...worst } = timings.reduce((a, b) => (b.ours / b.against > a.ours / a.against ? b : a));
  return [
    {
      name: `Lists at 1,000,000 transfers, against 10,000: the worst of ${timings.length} (${name})`,
      unit: ' ms',
      ...worst,
      must: 2,
      aim: 1.2,
    },
  ];
}
