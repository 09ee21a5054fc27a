import { pad, toHex } from 'viem/utils';
import { gainOver, MODEL_TOKEN, type ModelBlock, type ModelChain, noncesIn } from './model-chain';
import { describeBlock, describeTransaction, ROUTER, timestampOf, traceOf } from './model-wire';
import { type RpcCall, RpcError, RpcServer } from './rpc-server';

const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
export const MODEL_CHAIN_ID = 777;

export function modelChainConfig(nodes: { url: string }[], more: object = {}): object {
  const assets = { T: { contract: MODEL_TOKEN, decimals: 6 } };
  return {
    provider: 'evm',
    rpc: nodes.map(({ url }) => url),
    network: MODEL_CHAIN_ID,
    finality: 3,
    pollInterval: '100ms',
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
  /** In seconds. Blocks follow it twelve seconds apart. */
  genesisTime = 1_700_000_000;
  chainId = MODEL_CHAIN_ID;
  /** Below this height it has no receipts, and answers for logs with an empty list. */
  prunedBelow = 0;
  /** It has the state of only this many of its newest blocks. */
  stateWindow = Infinity;
  /** It refuses an answer with more logs. */
  maxLogs = Infinity;
  /** It refuses to trace a block with more transactions in one call. */
  maxTracedTransactions = Infinity;
  /** What every address has of each asset from the start. */
  endowment = 0n;
  /** Changes a log wherever it is shown. */
  bendLog: (log: any) => any = (log) => log;

  constructor(private readonly model: ModelChain) {
    super();
    this.view = () => model.blocks;
  }

  protected answer(call: RpcCall): unknown {
    const blocks = this.view(call);
    const [first, second] = call.params;
    const byHash = (hash: string): ModelBlock => {
      const block = blocks.findLast((each) => each.hash === hash);
      if (!block) throw new RpcError(-32000, 'unknown block');
      return block;
    };
    const holding = (txHash: string) =>
      blocks.find((each) => each.transactions.some(({ hash }) => hash === txHash));
    const balanceOf = (address: string, asset: string) => {
      const { number } = this.withState(byHash(second.blockHash), blocks);
      return toHex(this.endowment + gainOver(blocks.slice(0, number + 1), address, asset), { size: 32 });
    };
    switch (call.method) {
      case 'eth_chainId':
        return toHex(this.chainId);
      case 'eth_blockNumber':
        return toHex(blocks.length - 1);
      case 'eth_call':
        return first.data.length > 10 ? balanceOf(`0x${first.data.slice(-40)}`, 'T') : pad('0x06');
      case 'eth_getBalance':
        return balanceOf(first, 'ETH');
      case 'eth_getCode':
        return '0x';
      case 'eth_getBlockByNumber':
        return describeBlock(blocks[this.heightOf(first, blocks)], second, this.genesisTime);
      case 'eth_getBlockByHash':
        return describeBlock(
          blocks.findLast(({ hash }) => hash === first),
          second,
          this.genesisTime,
        );
      case 'eth_getLogs':
        return this.logsMatching(
          first,
          first.blockHash
            ? [byHash(first.blockHash)]
            : blocks.slice(Number(first.fromBlock), Number(first.toBlock) + 1),
        );
      case 'eth_getBlockReceipts':
        return this.receiptsOf(byHash(first));
      case 'eth_getTransactionReceipt': {
        const block = holding(first);
        return (block && this.receiptsOf(block))?.find((each) => each.transactionHash === first) ?? null;
      }
      case 'eth_getTransactionByHash':
        return this.signedTransaction(first, holding(first), blocks);
      case 'eth_getTransactionCount': {
        const { number } = this.withState(blocks[this.heightOf(second, blocks)], blocks);
        return toHex(noncesIn(blocks.slice(0, number + 1), first));
      }
      case 'debug_traceBlockByHash': {
        const { transactions } = this.withState(byHash(first), blocks);
        if (transactions.length > this.maxTracedTransactions)
          throw new RpcError(-32003, 'response too large');
        return transactions.map((each) => ({ txHash: each.hash, result: traceOf(each) }));
      }
      case 'debug_traceTransaction':
        return traceOf(
          this.withState(holding(first), blocks).transactions.find(({ hash }) => hash === first)!,
        );
      default:
        throw new RpcError(-32601, 'method not found');
    }
  }

  /** A pool drops a transaction once its nonce is used. */
  private signedTransaction(txHash: string, block: ModelBlock | undefined, blocks: ModelBlock[]) {
    const found = (block?.transactions ?? [...this.model.offered.values()]).find(
      ({ hash }) => hash === txHash,
    );
    if (!found?.signed) return null;
    const isKept = block
      ? block.number >= this.prunedBelow
      : found.signed.nonce >= noncesIn(blocks, found.sent!.by);
    const place = { blockHash: block?.hash ?? null, blockNumber: block ? toHex(block.number) : null };
    return isKept ? { ...describeTransaction(found), ...place } : null;
  }

  private heightOf(tag: string, blocks: ModelBlock[]): number {
    if (tag.startsWith('0x')) return Number(tag);
    if (tag === 'latest') return blocks.length - 1;
    if (this.finalizedDepth === null) throw new RpcError(-32000, 'finalized block not found');
    return Math.max(0, blocks.length - 1 - this.finalizedDepth);
  }

  private withState(block: ModelBlock | undefined, blocks: ModelBlock[]): ModelBlock {
    if (!block) throw new RpcError(-32000, 'transaction not found');
    if (blocks.length - block.number > this.stateWindow)
      throw new RpcError(-32000, 'required historical state unavailable (reexec=128)');
    return block;
  }

  private logsMatching({ address, topics }: any, blocks: ModelBlock[]) {
    const logs = blocks
      .flatMap((block) => (block.number < this.prunedBelow ? [] : this.logsOf(block)))
      .filter((log) => !address || address.includes(log.address))
      .filter((log) =>
        topics.every(
          (topic: any, index: number) => topic === null || [topic].flat().includes(log.topics[index]),
        ),
      );
    if (logs.length > this.maxLogs)
      throw new RpcError(-32005, `query returned more than ${this.maxLogs} results`);
    return logs;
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
        blockTimestamp: this.timestampsInLogs ? timestampOf(block, this.genesisTime) : undefined,
        transactionHash: hash,
        transactionIndex: toHex(position),
        logIndex: toHex(logIndex),
      }))
      .map(this.bendLog);
  }

  private receiptsOf(block: ModelBlock) {
    if (block.number < this.prunedBelow) return null;
    const logs = this.logsOf(block);
    return block.transactions.map(({ hash, sent, signed }) => ({
      transactionHash: hash,
      blockNumber: toHex(block.number),
      blockHash: block.hash,
      status: signed?.isReverted ? '0x0' : '0x1',
      from: sent?.by ?? ROUTER,
      ...(sent && { gasUsed: toHex(sent.fee), effectiveGasPrice: '0x1' }),
      logs: logs.filter((log) => log.transactionHash === hash),
    }));
  }
}
