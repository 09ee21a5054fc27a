import { pad, toHex } from 'viem/utils';
import type { Reply, Request } from '../../tools/devkit/http-server';
import { type RpcCall, RpcError, RpcProxy } from './rpc-server';

const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';

/** Answers `alchemy_getAssetTransfers` from a real node's logs, in Alchemy's shapes, and passes the rest on. */
export class FakeAlchemy extends RpcProxy {
  key = 'alchemy-key-of-tests';
  readonly paths = new Set<string>();
  pageSize = 1000;
  /** The index knows nothing above this, and says nothing about it. */
  indexedHeight = Infinity;
  /** Rows that the chain does not back: of failed transactions, or of replaced blocks. */
  readonly falseRows: any[] = [];
  private readonly pageKeys = new Map<string, number>();

  get rpcUrl(): string {
    return `${this.url}/v2/alchemy-key-of-tests`;
  }

  static row(log: {
    hash: string;
    blockHeight: number;
    logIndex: number;
    from: string;
    to: string;
    contract: string;
    value: string;
  }) {
    const { hash, blockHeight, logIndex, from, to, contract, value } = log;
    const rawContract = { value, address: contract, decimal: '0x6' };
    return {
      blockNum: toHex(blockHeight),
      uniqueId: `${hash}:log:${logIndex}`,
      hash,
      from,
      to,
      value: Number(value) / 1e6,
      asset: 'T',
      category: 'erc20',
      rawContract,
    };
  }

  protected override async handle(request: Request): Promise<Reply> {
    this.paths.add(request.url.pathname);
    if (request.headers.authorization === `Bearer ${this.key}`) return super.handle(request);
    return {
      status: 401,
      body: { jsonrpc: '2.0', id: 1, error: { code: -32600, message: 'Must be authenticated!' } },
    };
  }

  protected override async answer(call: RpcCall): Promise<any> {
    if (call.method !== 'alchemy_getAssetTransfers') return super.answer(call);
    const [
      { fromBlock, toBlock, fromAddress, toAddress, contractAddresses, category, order, maxCount, pageKey },
    ] = call.params;
    if (!category?.length || !/^0x/.test(maxCount)) throw new RpcError(-32602, 'invalid params', 400);
    const head = Math.min(
      Number(await super.answer({ method: 'eth_blockNumber', params: [] })),
      this.indexedHeight,
    );
    const [from, to] = [Number(fromBlock), toBlock === 'indexed' ? head : Math.min(Number(toBlock), head)];

    const topics = [TRANSFER, fromAddress ? pad(fromAddress) : null, toAddress ? pad(toAddress) : null];
    const filter = { fromBlock, toBlock: toHex(to), address: contractAddresses, topics };
    const logs: any[] = from > to ? [] : await super.answer({ method: 'eth_getLogs', params: [filter] });
    const rows = logs
      .filter((log) => log.topics.length === 3 && BigInt(log.data) > 0n)
      .map((log) => {
        const [sender, recipient] = [1, 2].map((index) => `0x${log.topics[index].slice(26)}`) as [
          string,
          string,
        ];
        const place = {
          hash: log.transactionHash,
          blockHeight: Number(log.blockNumber),
          logIndex: Number(log.logIndex),
        };
        return FakeAlchemy.row({
          ...place,
          from: sender,
          to: recipient,
          contract: log.address,
          value: toHex(BigInt(log.data)),
        });
      })
      .concat(
        this.falseRows.filter(
          (row) => row.to === toAddress && Number(row.blockNum) >= from && Number(row.blockNum) <= to,
        ),
      )
      .sort((a, b) => (Number(a.blockNum) - Number(b.blockNum)) * (order === 'desc' ? -1 : 1));

    const start = pageKey === undefined ? 0 : this.pageKeys.get(pageKey);
    if (start === undefined) throw new RpcError(-32602, 'invalid page key', 400);
    // A key works once, which stands for its short life.
    this.pageKeys.delete(pageKey);
    const end = start + Math.min(this.pageSize, Number(maxCount));
    const nextKey = end < rows.length ? crypto.randomUUID() : '';
    this.pageKeys.set(nextKey, end);
    return { transfers: rows.slice(start, end), pageKey: nextKey };
  }
}
