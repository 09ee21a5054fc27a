import { readFileSync } from 'node:fs';
import pg from 'pg';

// The least that could do the job: no reorgs, no checks, no lists to serve, and the watch list in memory.
const { rpc, token, topic, fromBlock, toBlock, watched } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const addresses = new Set(watched);
const BLOCKS = 200;
const hex = (number) => `0x${number.toString(16)}`;

async function logsFrom(from) {
  const params = [
    {
      fromBlock: hex(from),
      toBlock: hex(Math.min(from + BLOCKS - 1, toBlock)),
      address: token,
      topics: [topic],
    },
  ];
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_getLogs', params });
  return (
    await (await fetch(rpc, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json()
  ).result;
}

const db = new pg.Client(process.env.DB_URL);
await db.connect();
const firstCallAt = Date.now();
for (let from = fromBlock, next = logsFrom(from); from <= toBlock; from += BLOCKS) {
  const logs = (await next).filter((log) => addresses.has(`0x${log.topics[2].slice(26)}`));
  if (from + BLOCKS <= toBlock) next = logsFrom(from + BLOCKS);
  const columns = [
    (log) => `${log.blockNumber}-${log.logIndex}`,
    (log) => log.transactionHash,
    (log) => Number(log.blockNumber),
    (log) => `0x${log.topics[1].slice(26)}`,
    (log) => `0x${log.topics[2].slice(26)}`,
    (log) => String(BigInt(log.data)),
  ];
  await db.query(
    `WITH stored AS (
       INSERT INTO transfers SELECT * FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::numeric[]) RETURNING id
     ) INSERT INTO outbox (transfer_id) SELECT id FROM stored`,
    columns.map((column) => logs.map(column)),
  );
}
console.log(`took ${Date.now() - firstCallAt} ms`);
await db.end();
