import { type AssetConfig, type BlockRef, enabledAssets } from '../../../domain';
import type { Call } from '../../call';
import {
  ForkError,
  InconsistentError,
  MisconfiguredError,
  parseAnswer,
  ProviderError,
} from '../../provider-error';
import { DecimalsCheck } from '../../reading/decimals-check';
import { mapConcurrently } from '../../reading/map-concurrently';
import type { BlockNode } from '../../whole-blocks/block-reader';
import { decodeTransaction, type Transaction } from '../blocks/transaction';
import type { TronChain } from '../tron-settings';
import { BlockStore } from './block-store';
import { Contracts } from './contracts';
import { Exchanges } from './exchanges';
import { Headers } from './headers';
import { InternalTransactions } from './internal-transactions';
import type { TronApi } from './tron-api';
import {
  type Body,
  bodySchema,
  type Header,
  isUnknown,
  parseHeader,
  type Receipt,
  receiptSchema,
} from './wire';

const HEADERS_AT_ONCE = 4;

export interface MinedTransaction {
  body: Body;
  transaction: Transaction;
  block: Header;
}

export class TronNode implements BlockNode {
  readonly headers: Headers;
  readonly blocks: BlockStore;
  readonly contracts: Contracts;
  readonly exchanges: Exchanges;
  readonly internal: InternalTransactions;
  /** The solidified block that the node named last, and when. */
  lastSolid: (Header & { askedAt: number }) | undefined;
  private readonly decimals = new DecimalsCheck((contract, call) => this.contracts.decimals(contract, call));

  constructor(
    readonly api: TronApi,
    readonly chain: TronChain,
  ) {
    this.headers = new Headers(api);
    this.blocks = new BlockStore(api, this.headers);
    this.contracts = new Contracts(api);
    this.exchanges = new Exchanges(api);
    this.internal = new InternalTransactions(this.headers, this.blocks, async (call) => {
      const mined = chain.tracedTransaction
        ? await this.transaction(chain.tracedTransaction, call)
        : undefined;
      return mined && { height: mined.block.height, transactions: [mined.transaction] };
    });
  }

  async verify(call: Call): Promise<void> {
    await this.checkNetwork(call);
    await this.solid(call);
    await this.checkAssets(enabledAssets(this.chain), call);
  }

  async ping(call: Call): Promise<number> {
    await this.checkNetwork(call);
    return (await this.head(call)).height;
  }

  head(call: Call): Promise<Header> {
    return this.headers.newest('wallet', call);
  }

  async hasBlock({ height, hash }: BlockRef, call: Call): Promise<boolean> {
    return (await this.headers.at(height, call)).hash === hash;
  }

  async assertHasBlock(anchor: BlockRef, call: Call): Promise<void> {
    if (!(await this.hasBlock(anchor, call))) throw new ForkError(anchor.height);
  }

  async blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<BlockRef[]> {
    await this.assertHasBlock(anchor, call);
    const headers = await mapConcurrently(heights, HEADERS_AT_ONCE, (height) =>
      this.headers.at(height, call),
    );
    await this.assertHasBlock(anchor, call);
    return headers.map(({ height, hash }) => ({ height, hash }));
  }

  /** The node's newest solidified block. An answer that is no older than `maxAgeMs` will do. */
  async solid(call: Call, maxAgeMs = 0): Promise<Header> {
    const askedAt = performance.now();
    if (this.lastSolid && askedAt - this.lastSolid.askedAt < maxAgeMs) return this.lastSolid;
    this.lastSolid = { ...(await this.headers.newest('walletsolidity', call)), askedAt };
    return this.lastSolid;
  }

  async checkNetwork(call: Call): Promise<void> {
    const { hash } = parseHeader(await this.api.ask('wallet', 'getblockbynum', { num: 0 }, call));
    if (hash === this.chain.network) return;
    throw new MisconfiguredError(
      'wrong_network',
      `Provider is on the wrong network: its genesis block is ${hash}.`,
    );
  }

  /** Costs no call for an asset that has passed before. */
  async checkAssets(assets: AssetConfig[], call: Call): Promise<void> {
    for (const asset of assets) {
      if (!asset.native) await this.decimals.assert(asset, call);
      else if (this.chain.traces) await this.internal.assertKept(call);
    }
  }

  /** Undefined if the transaction is in none of the node's blocks. */
  async receipt(id: string, call: Call): Promise<Receipt | undefined> {
    const answer = await this.api.ask('wallet', 'gettransactioninfobyid', { value: id }, call);
    const receipt = isUnknown(answer) ? undefined : parseAnswer(receiptSchema, answer, 'receipt');
    if (receipt && receipt.id !== id) throw anotherTransaction();
    return receipt;
  }

  async body(id: string, call: Call): Promise<Body> {
    const answer = await this.api.ask('wallet', 'gettransactionbyid', { value: id }, call);
    if (isUnknown(answer))
      throw new InconsistentError('Provider has the receipt of a transaction that it lacks.');
    const body = parseAnswer(bodySchema, answer, 'transaction');
    if (body.txID !== id) throw anotherTransaction();
    return body;
  }

  /** A receipt names its block only by height and time. */
  async blockOf({ blockNumber, blockTimeStamp }: Receipt, call: Call): Promise<Header> {
    const block = await this.headers.at(blockNumber, call);
    if (block.timeMs !== blockTimeStamp)
      throw new InconsistentError(`Provider has a receipt that does not match its block ${blockNumber}.`);
    return block;
  }

  async transaction(id: string, call: Call): Promise<MinedTransaction | undefined> {
    const receipt = await this.receipt(id, call);
    if (!receipt) return undefined;
    const [body, block] = await Promise.all([this.body(id, call), this.blockOf(receipt, call)]);
    return { body, block, transaction: decodeTransaction(body, receipt) };
  }
}

function anotherTransaction(): ProviderError {
  return new ProviderError('bad_data', 'Provider sent another transaction.');
}
