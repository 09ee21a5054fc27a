import { setTimeout as sleep } from 'node:timers/promises';
import { bech32 } from '@scure/base';
import type { Reply, Request } from '../../../tools/devkit/http-server';
import { type RpcCall, RpcError, RpcServer } from '../rpc-server';
import {
  type CoinBlock,
  type CoinChain,
  type CoinTransaction,
  type ModelOutput,
  totalOf,
  unspentIn,
} from './coin-chain';

/** Bitcoin Core's default, up to version 28. */
const WORK_QUEUE = 16;
const GENESIS_TIME = 1_700_000_000;

/** Serves a model chain as a Bitcoin Core with no txindex and an empty mempool would. */
export class CoinNode extends RpcServer {
  latencyMs = 1;
  pruneHeight = 0;
  isSyncing = false;
  /** The chain as this node has it. */
  view: () => CoinBlock[];
  private inFlight = 0;

  constructor(readonly model: CoinChain) {
    super();
    this.view = () => model.blocks;
  }

  /** Its entry in the chains file. */
  chain(more: object = {}): object {
    const assets = { BTC: { native: true } };
    return {
      provider: 'bitcoin',
      network: 'regtest',
      rpc: [this.url],
      finality: 2,
      pollInterval: '100ms',
      assets,
      ...more,
    };
  }

  protected override async handle(request: Request): Promise<Reply> {
    if (this.inFlight >= WORK_QUEUE) return { status: 503, body: 'Work queue depth exceeded' };
    this.inFlight++;
    try {
      await sleep(this.latencyMs);
      return await super.handle(request);
    } finally {
      this.inFlight--;
    }
  }

  protected answer({ method, params }: RpcCall): unknown {
    const blocks = this.view();
    const head = blocks.at(-1)!;
    switch (method) {
      case 'getblockchaininfo':
        return {
          blocks: head.height,
          bestblockhash: head.hash,
          time: headerOf(head).time,
          initialblockdownload: this.isSyncing,
          ...(this.pruneHeight > 0 && { pruned: true, pruneheight: this.pruneHeight }),
        };
      case 'getblockhash':
        return blocks[params[0]]?.hash ?? refuse(-8, 'Block height out of range');
      case 'getblockheader':
        return headerOf(this.blockOf(params[0]));
      case 'getblock':
        return this.wholeBlock(this.blockOf(params[0]), params[1]);
      case 'getrawtransaction':
        return refuse(-5, 'No such mempool transaction. Use -txindex or provide a block hash.');
      case 'gettxout': {
        const coin = unspentIn(blocks).find(({ txid, vout }) => txid === params[0] && vout === params[1]);
        return coin ? { bestblock: head.hash, ...coinToWire(coin) } : null;
      }
      case 'scantxoutset':
        return scan(blocks, params[1]);
      default:
        throw new RpcError(-32601, 'Method not found', 404);
    }
  }

  private blockOf(hash: string): CoinBlock {
    return this.model.byHash.get(hash) ?? refuse(-5, 'Block not found');
  }

  private wholeBlock(block: CoinBlock, verbosity: number): object {
    if (block.height < this.pruneHeight) refuse(-1, 'Block not available (pruned data)');
    return {
      ...headerOf(block),
      tx: block.transactions.map((each) => (verbosity === 1 ? each.txid : toWire(each))),
    };
  }
}

function refuse(code: number, message: string): never {
  throw new RpcError(code, message, 500);
}

function headerOf({ hash, height, parentHash, transactions }: CoinBlock) {
  return {
    hash,
    height,
    previousblockhash: parentHash,
    time: GENESIS_TIME + 600 * height,
    nTx: transactions.length,
  };
}

function toWire({ txid, inputs, outputs }: CoinTransaction): object {
  const vout = outputs.map((output, n) => ({ n, ...coinToWire(output) }));
  if (inputs.length === 0) return { txid, vin: [{ coinbase: '00' }], vout };
  const vin = inputs.map((input) => ({ txid: input.txid, vout: input.vout, prevout: coinToWire(input) }));
  return { txid, vin, vout, fee: inBtc(totalOf(inputs) - totalOf(outputs)) };
}

function coinToWire({ address, amount }: ModelOutput): object {
  return { value: inBtc(amount), scriptPubKey: { address, type: 'witness_v0_keyhash' } };
}

function scan(blocks: CoinBlock[], descriptors: string[]): object {
  const { height, hash } = blocks.at(-1)!;
  const unspents = unspentIn(blocks)
    .filter(({ address }) => descriptors.includes(`addr(${address})`))
    .map(({ txid, vout, address, amount }) => {
      const program = bech32.fromWords(bech32.decode(address as `${string}1${string}`).words.slice(1));
      return {
        txid,
        vout,
        amount: inBtc(amount),
        scriptPubKey: `0014${Buffer.from(program).toString('hex')}`,
      };
    });
  return { success: true, height, bestblock: hash, unspents };
}

/** JSON then writes the shortest digits that give this float, and for any real amount those are exact. */
function inBtc(satoshis: bigint): number {
  return Number(`${satoshis}e-8`);
}
