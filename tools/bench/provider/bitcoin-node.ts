// A Bitcoin node on the same machine, in a process of its own. Its blocks are prepared as bytes, so that it is never the
// bottleneck. PUT mines the next one, and GET gives the time at which a client first asked for that block's hash.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { blockHash, blockText, FULL_BLOCKS, LAST_EMPTY } from './full-blocks';

const heights = Array.from({ length: LAST_EMPTY + FULL_BLOCKS + 1 }, (_, height) => height);
const blocks = new Map(heights.map((height) => [blockHash(height), Buffer.from(blockText(height))]));
let head = LAST_EMPTY;
let askedAt = 0;

function resultOf(method: string, [first]: any[]): Buffer | string {
  if (method === 'getblock') return blocks.get(first)!;
  if (method === 'getblockchaininfo') return JSON.stringify({ blocks: head, bestblockhash: blockHash(head) });
  if (first === head) askedAt ||= Date.now();
  return `"${blockHash(first)}"`;
}

function reply({ id, method, params }: any): (Buffer | string)[] {
  return [`{"jsonrpc":"2.0","id":${id},"result":`, resultOf(method, params), '}'];
}

const server = createServer((request, response) => {
  void text(request).then((sent) => {
    if (request.method === 'PUT') [head, askedAt] = [head + 1, 0];
    if (request.method !== 'POST') return void response.end(String(askedAt));

    const body: unknown = JSON.parse(sent);
    const parts = Array.isArray(body)
      ? [...body.flatMap((call, index) => [index === 0 ? '[' : ',', ...reply(call)]), ']']
      : reply(body);
    response.writeHead(200, { 'content-type': 'application/json' }).cork();
    for (const part of parts) response.write(part);
    response.end();
  });
});
server.listen(0, '127.0.0.1', () =>
  console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
