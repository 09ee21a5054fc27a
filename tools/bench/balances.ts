import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, median, type RunningService } from './lab';
import type { Measure } from './report';

const CHAINS = { main: { provider: 'push', assets: { USDC: { decimals: 6 } } } };
const TRANSFERS_OF_AN_ADDRESS = 10;

/** Each address has an account, and ten deposits a second apart. Sixty addresses are rich. */
async function fill(lab: Lab, addresses: number): Promise<string> {
  const url = await lab.database();
  await lab.withService(url, CHAINS, () => Promise.resolve());
  await runSql(
    url,
    `INSERT INTO accounts (id, external_ref) SELECT md5('account' || n)::uuid, 'customer-' || n FROM generate_series(1, ${addresses}) n;
     INSERT INTO addresses (id, account_id, chain_id, address, from_block)
     SELECT md5('address' || n)::uuid, md5('account' || n)::uuid, 'main', '0x' || md5(n::text), 0 FROM generate_series(1, ${addresses}) n`,
  );
  // Building the indexes afterwards takes a fraction of the time.
  const indexes = await runSql<{ indexname: string; indexdef: string }>(
    url,
    `SELECT * FROM pg_indexes WHERE tablename = 'transfers' AND indexname <> 'transfers_pkey'`,
  );
  await runSql(url, `DROP INDEX ${indexes.map(({ indexname }) => indexname).join()}`);
  for (let round = 0; round < TRANSFERS_OF_AN_ADDRESS; round++) {
    await runSql(
      url,
      `INSERT INTO transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, amount, tx_hash, address)
       SELECT lpad(to_hex(height), 32, '0')::uuid, md5('account' || n)::uuid, md5('address' || n)::uuid, (SELECT id FROM assets), 'CONFIRMED', 'INBOUND',
         false, 0, height, to_timestamp(1700000000 + height), CASE WHEN n <= 60 THEN 10 ^ 9 ELSE n END, lpad(to_hex(height), 64, '0'), '0x' || md5(n::text)
       FROM generate_series(1, ${addresses}) n, LATERAL (SELECT ${round * addresses} + n AS height) block`,
    );
  }
  await runSql(url, `SET maintenance_work_mem = '1GB'; ${indexes.map(({ indexdef }) => indexdef).join(';')}`);
  await lab.withService(url, CHAINS, () =>
    until(async () => (await runSql(url, 'SELECT FROM balance_changes')).length === 0, 300_000),
  );
  await runSql(url, 'VACUUM ANALYZE');
  return url;
}

/** With how many items each has. */
async function pagesOf(
  url: string,
  addresses: number,
): Promise<Record<string, [query: string, items: number]>> {
  const [{ account, address, asset }] = (await runSql<any>(
    url,
    `SELECT md5('account7')::uuid AS account, md5('address7')::uuid AS address, id AS asset FROM assets`,
  )) as [any];
  const middle = (addresses * TRANSFERS_OF_AN_ADDRESS) / 2;
  return {
    'the first': ['', 50],
    'a late one': [
      `cursor=${Buffer.from(JSON.stringify(['balances', [asset, ['0xf', '0']]])).toString('base64url')}`,
      50,
    ],
    'an account': [`accountId=${account}`, 1],
    'an address': [`addressId=${address}`, 1],
    'a rare min': ['min=1000', 50],
    'a min that a tenth reach': [`min=${(0.9 * addresses * TRANSFERS_OF_AN_ADDRESS) / 10 ** 6}`, 50],
    'a min that one in a hundred reach': [
      `min=${(0.99 * addresses * TRANSFERS_OF_AN_ADDRESS) / 10 ** 6}`,
      50,
    ],
    'a min that none reaches': ['min=1000000', 0],
    'a past block': [`atBlock=${middle}`, 50],
    'a past time': [`at=${new Date((1_700_000_000 + middle) * 1000).toISOString()}`, 50],
  };
}

async function timePage(service: RunningService, [query, count]: [string, number]): Promise<number> {
  const startedAt = performance.now();
  check(query, (await service.get(`balances?${query}`)).items.length, count);
  return performance.now() - startedAt;
}

export async function balances(lab: Lab): Promise<Measure[]> {
  const [smallUrl, largeUrl] = [await fill(lab, 10_000), await fill(lab, 1_000_000)];
  const [smallPages, largePages] = [await pagesOf(smallUrl, 10_000), await pagesOf(largeUrl, 1_000_000)];
  return lab.withService(smallUrl, CHAINS, (small) =>
    lab.withService(largeUrl, CHAINS, async (large) => {
      const timings = [];
      for (const [name, page] of Object.entries(smallPages)) {
        const samples: [number, number][] = [];
        for (let round = 0; round < 41; round++)
          samples.push([await timePage(small, page), await timePage(large, largePages[name]!)]);
        const [against, ours] = [median(samples.map(([ms]) => ms)), median(samples.map(([, ms]) => ms))];
        console.error(`  ${name}: ${against.toFixed(1)} ms, ${ours.toFixed(1)} ms`);
        timings.push({ name, ours, against });
      }
      const { name, ...worst } = timings.reduce((a, b) => (b.ours / b.against > a.ours / a.against ? b : a));
      const timeTotals = async (query: string) => {
        const startedAt = performance.now();
        check(
          'the addresses in the total',
          (await large.get(`balance-totals?${query}`)).items[0].addresses,
          1_000_000,
        );
        return (performance.now() - startedAt) / 1000;
      };
      return [
        {
          name: `A page of balances at 1,000,000 addresses and 10,000,000 transfers, against a hundredth: the worst of ${timings.length} (${name})`,
          unit: ' ms',
          ...worst,
          must: 2,
        },
        { name: 'Their total', unit: ' s', ours: await timeTotals('') },
        {
          name: 'Their total at a time since which every address has had five transfers',
          unit: ' s',
          ours: await timeTotals(largePages['a past time']![0]),
        },
      ];
    }),
  );
}
