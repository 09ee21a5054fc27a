// A hosted provider, in a process of its own: 50 ms away, with caps on logs and batches. What a contender needs is
// prepared as bytes, so that the provider is never the bottleneck. GET gives its count of calls, and resets it.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { toHex } from 'viem';
import { BusyChain, LOGS_IN_A_BLOCK, NETWORK } from './busy-chain';

const LATENCY_MS = 50;
const MAX_LOGS = 10_000;
const MAX_IN_A_BATCH = 100;

type Bytes = (Buffer | string)[];

const chain = new BusyChain(Number(process.argv[2]), process.argv[3] === 'true');
const bytesOf = (value: unknown) => Buffer.from(JSON.stringify(value));
const headers: Buffer[] = [];
const deposits: Buffer[] = [];
/** Each block's logs, with a comma in place of the opening bracket, and no closing one. */
const logs: Buffer[] = [];

function prepareNewBlocks(): void {
  for (let height = headers.length; height <= chain.head; height++) {
    headers.push(bytesOf(chain.header(height)));
    deposits.push(bytesOf(chain.receipt(chain.depositOf(height))));
    const list = bytesOf(chain.transactionsOf(height).map((each) => chain.log(each)));
    logs.push(list.fill(',', 0, 1).subarray(0, -1));
  }
}

function logsIn({ fromBlock, toBlock, blockHash }: any): Bytes {
  const [from, to] = blockHash
    ? Array<number>(2).fill(BusyChain.numberIn(blockHash))
    : [Number(fromBlock), Number(toBlock)];
  const [first, ...rest] = logs.slice(Math.max(1, from!), to! + 1);
  if ((rest.length + 1) * LOGS_IN_A_BLOCK > MAX_LOGS)
    throw new Error(`query returned more than ${MAX_LOGS} results`);
  return ['[', first?.subarray(1) ?? '', ...rest, ']'];
}

function receiptOf(transaction: number): Buffer {
  const height = Math.floor(transaction / LOGS_IN_A_BLOCK);
  return transaction === chain.depositOf(height) ? deposits[height]! : bytesOf(chain.receipt(transaction));
}

const METHODS: Record<string, (first: any) => Bytes> = {
  eth_chainId: () => [`"${toHex(NETWORK)}"`],
  eth_blockNumber: () => [`"${toHex(headers.length - 1)}"`],
  eth_call: () => [`"${toHex(6, { size: 32 })}"`],
  eth_getBlockByNumber: (tag) => [headers.at(tag.startsWith('0x') ? Number(tag) : -1) ?? 'null'],
  eth_getBlockByHash: (hash) => [headers[BusyChain.numberIn(hash)] ?? 'null'],
  eth_getLogs: logsIn,
  eth_getTransactionReceipt: (hash) => [receiptOf(BusyChain.numberIn(hash))],
};

function reply({ id, method, params = [] }: any): Bytes {
  const start = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},`;
  try {
    if (!METHODS[method]) return [start, '"error":{"code":-32601,"message":"method not found"}}'];
    return [start, '"result":', ...METHODS[method](params[0]), '}'];
  } catch (error) {
    return [start, `"error":${JSON.stringify({ code: -32005, message: (error as Error).message })}}`];
  }
}

function answer(body: any): Bytes {
  if (!Array.isArray(body)) return reply(body);
  if (body.length > MAX_IN_A_BATCH)
    return ['{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"batch too large"}}'];
  return [...body.flatMap((call, index) => [index === 0 ? '[' : ',', ...reply(call)]), ']'];
}

let tally = { calls: 0, firstLogsAt: 0 };
const server = createServer((request, response) => {
  void text(request).then(async (sent) => {
    if (request.method === 'GET') {
      response.end(JSON.stringify(tally));
      tally = { calls: 0, firstLogsAt: 0 };
      return;
    }
    const body: unknown = JSON.parse(sent);
    tally.calls += [body].flat().length;
    if (sent.includes('eth_getLogs')) tally.firstLogsAt ||= Date.now();
    await sleep(LATENCY_MS);
    prepareNewBlocks();
    const parts = answer(body);
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': length }).cork();
    for (const part of parts) response.write(part);
    response.end();
  });
});
prepareNewBlocks();
server.listen(0, '127.0.0.1', () =>
  console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
