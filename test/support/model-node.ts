import { pad, toHex } from 'viem/utils';
import { MODEL_TOKEN, type ModelBlock, type ModelChain } from './model-chain';
import { type RpcCall, RpcError, RpcServer } from './rpc-server';

const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const ROUTER = `0x${'77'.repeat(20)}`;

export function modelChainConfig(nodes: { url: string }[], more: object = {}): object {
  const assets = { T: { contract: MODEL_TOKEN, decimals: 6 } };
  return {
    provider: 'evm',
    rpc: nodes.map(({ url }) => url),
    network: 777,
    finality: 3,
    pollInterval: '25ms',
    assets,
    ...more,
  };
}

/** Serves a model chain over JSON-RPC. */
export class ModelNode extends RpcServer {
  /** The blocks that the backend which answers a call has: fewer, or another fork, to play a node that lags. */
  view: (call: RpcCall) => ModelBlock[];
  /** Null for a node that knows no `finalized` tag. */
  finalizedDepth: number | null = null;
  timestampsInLogs = true;
  chainId = 777;

  constructor(chain: ModelChain) {
    super();
    this.view = () => chain.blocks;
  }

  protected answer(call: RpcCall): unknown {
    const blocks = this.view(call);
    const [first, second] = call.params;
    const byHash = (hash: string): ModelBlock => {
      const block = blocks.findLast((each) => each.hash === hash);
      if (!block) throw new RpcError(-32000, 'unknown block');
      return block;
    };
    switch (call.method) {
      case 'eth_chainId':
        return toHex(this.chainId);
      case 'eth_blockNumber':
        return toHex(blocks.length - 1);
      case 'eth_call':
        return pad('0x06');
      case 'eth_getBlockByNumber':
        return describeBlock(blocks[this.heightOf(first, blocks)], second);
      case 'eth_getLogs':
        return (
          first.blockHash
            ? [byHash(first.blockHash)]
            : blocks.slice(Number(first.fromBlock), Number(first.toBlock) + 1)
        )
          .flatMap((block) => this.logsOf(block))
          .filter((log) =>
            first.topics.every(
              (topic: string | null, index: number) => topic === null || topic === log.topics[index],
            ),
          );
      case 'eth_getBlockReceipts':
        return this.receiptsOf(byHash(first));
      case 'eth_getTransactionReceipt':
        return (
          blocks
            .flatMap((block) =>
              block.transactions.some(({ hash }) => hash === first) ? this.receiptsOf(block) : [],
            )
            .find((each) => each.transactionHash === first) ?? null
        );
      case 'eth_getTransactionByHash':
        return null;
      case 'debug_traceBlockByHash':
        return traceBlock(byHash(first));
      default:
        throw new RpcError(-32601, 'method not found');
    }
  }

  private heightOf(tag: string, blocks: ModelBlock[]): number {
    if (tag.startsWith('0x')) return Number(tag);
    if (tag === 'latest') return blocks.length - 1;
    if (this.finalizedDepth === null) throw new RpcError(-32000, 'finalized block not found');
    return Math.max(0, blocks.length - 1 - this.finalizedDepth);
  }

  private logsOf(block: ModelBlock) {
    return block.transactions
      .flatMap(({ hash, payments }, position) =>
        payments.filter(({ asset }) => asset === 'T').map((payment) => ({ hash, position, ...payment })),
      )
      .map(({ hash, position, from, to, amount }, logIndex) => ({
        address: MODEL_TOKEN,
        topics: [TRANSFER, pad(from as `0x${string}`), pad(to as `0x${string}`)],
        data: toHex(amount, { size: 32 }),
        blockNumber: toHex(block.number),
        blockHash: block.hash,
        blockTimestamp: this.timestampsInLogs ? timestampOf(block) : undefined,
        transactionHash: hash,
        transactionIndex: toHex(position),
        logIndex: toHex(logIndex),
      }));
  }

  private receiptsOf(block: ModelBlock) {
    const logs = this.logsOf(block);
    return block.transactions.map(({ hash }) => ({
      transactionHash: hash,
      blockNumber: toHex(block.number),
      blockHash: block.hash,
      status: '0x1',
      logs: logs.filter((log) => log.transactionHash === hash),
    }));
  }
}

function timestampOf(block: ModelBlock): string {
  return toHex(1_700_000_000 + 12 * block.number);
}

function describeBlock(block: ModelBlock | undefined, full: boolean) {
  if (!block) return null;
  const transactions = block.transactions.map(({ hash }) =>
    full ? { hash, type: '0x2', from: ROUTER, to: ROUTER, value: '0x0' } : hash,
  );
  return {
    number: toHex(block.number),
    hash: block.hash,
    parentHash: block.parentHash,
    timestamp: timestampOf(block),
    transactions,
  };
}

function traceBlock(block: ModelBlock) {
  return block.transactions.map(({ hash, payments }) => {
    const calls = payments
      .filter(({ asset }) => asset === 'ETH')
      .map(({ from, to, amount }) => ({ type: 'CALL', from, to, value: toHex(amount) }));
    return { txHash: hash, result: { type: 'CALL', from: ROUTER, to: ROUTER, value: '0x0', calls } };
  });
}
