import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { Child } from '../devkit/child';
import { keepAsking, withCustomers } from './crowd';
import { check, type Lab, median, type RunningService } from './lab';
import {
  blockHash,
  customerAddress,
  CUSTOMERS,
  DEPOSIT_SATOSHIS,
  DEPOSITS_IN_A_BLOCK,
  FULL_BLOCKS,
  LAST_EMPTY,
} from './provider/full-blocks';
import type { Measure } from './report';

const FINALITY = 6;

/** Full Bitcoin blocks, one after the other, at a million addresses. */
export async function bitcoin(lab: Lab): Promise<Measure[]> {
  const node = new Child(process.execPath, [
    ...process.execArgv,

    join(__dirname, 'provider', 'bitcoin-node.ts'),
  ]);
  const nodeUrl = await node.printed(/listening on (\S+)\n/);
  const assets = { BTC: { native: true } };
  const chains = {
    bench: { provider: 'bitcoin', network: 'regtest', rpc: [nodeUrl], pollInterval: '200ms', assets },
  };

  const figures = await withCustomers(
    lab,
    chains,
    { count: CUSTOMERS, addressOf: customerAddress },
    (service, url) => follow(service, url, nodeUrl),
  );
  await node.stop();
  return [
    {
      name: 'Storing a Bitcoin block of 4,000 transactions at 1,000,000 addresses, against fetching and parsing it',
      unit: ' ms',
      ours: median(figures.storedMs),
      against: median(figures.bareMs),
      must: 3.3,
    },
    { name: 'Its peak memory', unit: ' MB', ours: figures.megabytes, must: 430 },
    { name: 'The longest wait of a request meanwhile', unit: ' ms', ours: figures.longestWaitMs, must: 250 },
  ];
}

async function follow(service: RunningService, databaseUrl: string, nodeUrl: string) {
  const db = new Client(databaseUrl);
  await db.connect();
  const reaches = async (cursor: string, height: number) => {
    while ((await db.query(`SELECT FROM chains WHERE ${cursor} >= $1`, [height])).rowCount === 0)
      await sleep(5);
  };

  console.error(`  before the first block: ${Math.round(service.peakMegabytes())} MB`);

  const [storedMs, bareMs, waitsMs]: [number[], number[], number[]] = [[], [], []];
  for (let height = LAST_EMPTY + 1; height <= LAST_EMPTY + FULL_BLOCKS; height++) {
    const done = new AbortController();
    const asking = keepAsking(service, done.signal, waitsMs);
    await fetch(nodeUrl, { method: 'PUT' });
    await reaches('scanned_height', height);
    storedMs.push(Date.now() - Number(await (await fetch(nodeUrl)).text()));
    if (height - FINALITY >= LAST_EMPTY) await reaches('confirmed_height', height - FINALITY + 1);
    // Work that the service puts off counts too.
    await sleep(1000);
    done.abort();
    await asking;
    bareMs.push(await fetchAndParse(nodeUrl, height));
  }
  console.error(`  stored: ${storedMs.join(' ')}\n  bare: ${bareMs.map(Math.round).join(' ')}`);

  const { rows } = await db.query(
    "SELECT count(*), sum(amount), count(*) FILTER (WHERE status = 'SEEN') AS seen FROM transfers",
  );
  const count = FULL_BLOCKS * DEPOSITS_IN_A_BLOCK;
  check('count, sum and unconfirmed', Object.values(rows[0]), [
    count,
    count * DEPOSIT_SATOSHIS,
    (FINALITY - 1) * DEPOSITS_IN_A_BLOCK,
  ]);
  await db.end();
  return { storedMs, bareMs, longestWaitMs: Math.max(...waitsMs), megabytes: service.peakMegabytes() };
}

async function fetchAndParse(nodeUrl: string, height: number): Promise<number> {
  const startedAt = performance.now();
  const body = JSON.stringify({ id: 1, method: 'getblock', params: [blockHash(height), 3] });
  const { result } = JSON.parse(await (await fetch(nodeUrl, { method: 'POST', body })).text());
  check('the height', result.height, height);
  return performance.now() - startedAt;
}
