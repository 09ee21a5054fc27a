// A Solana node 50 ms away, in a process of its own. Its blocks are prepared as gzipped bytes, so that it is never the
// bottleneck. PUT finalizes all of them at once, and GET gives the bytes of JSON that it has served as blocks.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { BLOCKS, depositsOf, FIRST_SLOT, GENESIS, keyOf, PROGRAM, strangersText } from './solana-blocks';

const LATENCY_MS = 50;

const strangers = Array.from({ length: 16 }, (_, variant) => strangersText(variant)).map((json) => ({
  bytes: json.length,
  packed: gzipSync(json),
}));
const depositsBySlot = new Map<number, string>();
const bySignature = new Map<string, object>();
let head = FIRST_SLOT;
let servedBytes = 0;

function resultOf(method: string, [first, second]: any[]): unknown {
  const context = { slot: head };
  if (method === 'getGenesisHash') return GENESIS;
  if (method === 'getSlot') return head;
  if (method === 'getBlocks')
    return Array.from({ length: Math.min(second, head) - first + 1 }, (_, offset) => Number(first) + offset);
  if (method === 'getTransaction') return bySignature.get(first);
  if (method === 'getMultipleAccounts') return { context, value: first.map(() => null) };
  if (method === 'getAccountInfo')
    return { context, value: { owner: PROGRAM, data: { parsed: { type: 'mint', info: { decimals: 6 } } } } };
  throw new Error(`${method} was not expected.`);
}

/** Gzipped parts may follow each other. */
function blockReply(id: number, slot: number): Buffer[] {
  const header = {
    blockhash: keyOf(`${slot}`),
    previousBlockhash: keyOf(`${slot - 1}`),
    parentSlot: slot - 1,
    blockTime: 1_798_000_000 + slot,
  };
  const { bytes, packed } = strangers[slot % strangers.length]!;
  servedBytes += bytes;
  const start = `{"id":${id},"result":${JSON.stringify(header).slice(0, -1)},"transactions":[${depositsBySlot.get(slot)!},`;
  return [gzipSync(start), packed, gzipSync(']}}')];
}

const server = createServer((request, response) => {
  void text(request).then(async (sent) => {
    if (request.method === 'PUT') head = FIRST_SLOT + BLOCKS;
    if (request.method !== 'POST') return void response.end(String(servedBytes));

    await sleep(LATENCY_MS);
    const body: any = JSON.parse(sent);
    const reply = ({ id, method, params }: any) => ({ id, result: resultOf(method, params) });
    if (body.method !== 'getBlock')
      return void response.end(JSON.stringify(Array.isArray(body) ? body.map(reply) : reply(body)));
    response
      .writeHead(200, { 'content-encoding': 'gzip' })
      .end(Buffer.concat(blockReply(body.id, body.params[0])));
  });
});

async function main(): Promise<void> {
  for (let slot = FIRST_SLOT + 1; slot <= FIRST_SLOT + BLOCKS; slot++) {
    const deposits = await depositsOf(slot);
    depositsBySlot.set(slot, JSON.stringify(deposits).slice(1, -1));
    for (const each of deposits)
      bySignature.set(each.transaction.signatures[0]!, { slot, blockTime: 1_798_000_000 + slot, ...each });
  }
  server.listen(0, '127.0.0.1', () =>
    console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
  );
}

void main();
