import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, median, type RunningService } from './lab';
import type { Measure } from './report';
import { register } from './workload';

const CHAINS = { bench: { provider: 'push', assets: { USDC: { decimals: 6 } } } };
const [FEW, MANY] = [10_000, 1_000_000];
const TRANSFERS_OF_AN_ADDRESS = 5;
const ADDRESSES_AT_ONCE = 50_000;
const RICH = { addresses: 60, deposit: 10 ** 9 };
const START_SECONDS = 1_700_000_000;

type Pages = Record<string, [query: string, items: number]>;

const timeOf = (height: number) => new Date((START_SECONDS + height) * 1000).toISOString();

/** What the first addresses hold together. */
function sumOf(addresses: number): number {
  const upTo = (count: number) => (count * (count + 1)) / 2;
  return TRANSFERS_OF_AN_ADDRESS * (RICH.addresses * RICH.deposit + upTo(addresses) - upTo(RICH.addresses));
}

/**
 * Registers the addresses, each with an account. Their deposits would take months, so SQL writes them: in the order of
 * ids, the nth address gets five of n base units, a block and a second apart. The first addresses are rich.
 */
async function fill(service: RunningService, url: string, count: number): Promise<void> {
  await register(service, { count });
  let lastId = '00000000-0000-0000-0000-000000000000';
  for (let done = 0; done < count; done += ADDRESSES_AT_ONCE) {
    const [last] = await runSql<{ id: string }>(
      url,
      `WITH paid AS (
         SELECT *, ${done} + row_number() OVER (ORDER BY id) AS n
         FROM (SELECT id, account_id, address FROM addresses WHERE id > $1 ORDER BY id LIMIT ${ADDRESSES_AT_ONCE}) next
       ), stored AS (
         INSERT INTO transfers (id, account_id, address_id, asset_id, status, direction, historical, event_index, block_height, block_time, amount, tx_hash, address)
         SELECT lpad(to_hex(height), 32, '0')::uuid, account_id, id, (SELECT id FROM assets), 'CONFIRMED', 'INBOUND', false, 0, height,
           to_timestamp(${START_SECONDS} + height), CASE WHEN n <= ${RICH.addresses} THEN ${RICH.deposit} ELSE n END, lpad(to_hex(height), 64, '0'), address
         FROM paid, generate_series(${TRANSFERS_OF_AN_ADDRESS} * (n - 1) + 1, ${TRANSFERS_OF_AN_ADDRESS} * n) height
       ) SELECT id FROM paid ORDER BY id DESC LIMIT 1`,
      [lastId],
    );
    lastId = last!.id;
  }
  // Months of deposits never wait in the journal all at once.
  await until(async () => (await runSql(url, 'SELECT FROM balance_changes')).length === 0, 300_000);
}

async function pagesOf(service: RunningService, url: string, addresses: number): Promise<Pages> {
  const [{ accountId, addressId }] = (await service.get('balances')).items;
  const [asset] = await runSql<{ id: number }>(url, 'SELECT id FROM assets');
  const [late] = await runSql<{ address: string }>(
    url,
    'SELECT address FROM addresses ORDER BY address DESC OFFSET 100 LIMIT 1',
  );
  const cursor = Buffer.from(JSON.stringify(['balances', [asset!.id, [late!.address, '0']]]));
  const transfers = addresses * TRANSFERS_OF_AN_ADDRESS;
  return {
    'the first': ['', 50],
    'a late one': [`cursor=${cursor.toString('base64url')}`, 50],
    'an account': [`accountId=${accountId}`, 1],
    'an address': [`addressId=${addressId}`, 1],
    'a rare min': ['min=1000', 50],
    'a min that a tenth reach': [`min=${(0.9 * transfers) / 10 ** 6}`, 50],
    'a min that one in a hundred reach': [`min=${(0.99 * transfers) / 10 ** 6}`, 50],
    'a min that none reaches': ['min=1000000', 0],
    'a past block': [`atBlock=${transfers / 2}`, 50],
    'a past time': [`at=${timeOf(transfers / 2)}`, 50],
  };
}

async function timePage(service: RunningService, [query, count]: Pages[string]): Promise<number> {
  const startedAt = performance.now();
  check(query, (await service.get(`balances?${query}`)).items.length, count);
  return performance.now() - startedAt;
}

async function worstPage(
  [small, smallPages]: [RunningService, Pages],
  [large, largePages]: [RunningService, Pages],
): Promise<Measure> {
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
  return {
    name: `A page of balances at 1,000,000 addresses and 5,000,000 transfers, against a hundredth: the worst of ${timings.length} (${name})`,
    unit: ' ms',
    ...worst,
    must: 2,
  };
}

/** The median seconds of three requests. */
async function timeTotal(service: RunningService, query: string, rawAmount: number): Promise<number> {
  const seconds = [];
  for (let round = 0; round < 3; round++) {
    const startedAt = performance.now();
    const [total] = (await service.get(`balance-totals?${query}`)).items;
    seconds.push((performance.now() - startedAt) / 1000);
    check(`the total (${query})`, [total.addresses, total.rawAmount], [MANY, rawAmount]);
  }
  console.error(`  the total (${query}): ${seconds.map((each) => each.toFixed(2)).join(', ')} s`);
  return median(seconds);
}

export function balances(lab: Lab): Promise<Measure[]> {
  return lab.withNewService(CHAINS, (small, smallUrl) =>
    lab.withNewService(CHAINS, async (large, largeUrl) => {
      await fill(small, smallUrl, FEW);
      await fill(large, largeUrl, MANY);
      const page = await worstPage(
        [small, await pagesOf(small, smallUrl, FEW)],
        [large, await pagesOf(large, largeUrl, MANY)],
      );
      const paid = MANY - 200;
      return [
        page,
        { name: 'Their total', unit: ' s', ours: await timeTotal(large, '', sumOf(MANY)) },
        {
          name: 'Their total at the time before the last 1,000 transfers',
          unit: ' s',
          ours: await timeTotal(large, `at=${timeOf(paid * TRANSFERS_OF_AN_ADDRESS)}`, sumOf(paid)),
        },
        {
          name: 'Their total at a time since which every address has had five transfers',
          unit: ' s',
          ours: await timeTotal(large, `at=${timeOf(0)}`, 0),
          must: 5,
          aim: 1,
        },
      ];
    }),
  );
}
