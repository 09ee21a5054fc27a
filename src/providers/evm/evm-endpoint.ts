import { type AssetConfig, enabledAssets } from '../../domain';
import type { Call } from '../call';
import type { FollowedNode } from '../pooled-adapter';
import { BehindError, MisconfiguredError, parseAnswer, RefusalError } from '../provider-error';
import { DecimalsCheck } from '../reading/decimals-check';
import type { JsonRpc } from '../transport/json-rpc';
import type { Head } from '../transport/pool/head-check';
import { Tracer } from './coin/tracer';
import type { Dialect } from './dialects/dialect';
import { dialectOf, DIALECTS, NO_DIALECT } from './dialects/dialects';
import type { EvmChain } from './evm-settings';
import { blockRequest, EvmNode } from './node/evm-node';
import { LatestBlock } from './node/latest-block';
import { Receipts } from './node/receipts';
import { hasContractFailed } from './node/unreadable';
import { amount } from './node/wire';
import { AdaptiveRange } from './ranges/adaptive-range';
import { LogRetention } from './tokens/log-retention';

const DECIMALS_SELECTOR = '0x313ce567';
const HEIGHT_FRESH_MS = 1000;
const MAX_DECIMALS = 255n;

/** One endpoint of a chain: whether it may be read, and what has been learned about its limits. */
export class EvmEndpoint implements FollowedNode {
  readonly dialect: Dialect;
  readonly node: EvmNode;
  readonly latest: LatestBlock;
  readonly receipts: Receipts;
  readonly retention: LogRetention;
  readonly tracer: Tracer;
  readonly chainRange = new AdaptiveRange(64, 4096);
  /** For reads that the node filters by address, which return little however wide they are. */
  readonly addressRange = new AdaptiveRange(2 ** 17, 2 ** 24);
  private readonly decimals = new DecimalsCheck((contract, call) => this.readDecimals(contract, call));
  private isDialectChecked = false;
  private reached = { height: -1, at: 0 };

  constructor(
    private readonly rpc: JsonRpc,
    readonly chain: EvmChain,
    /** The endpoint's place in the chain's `rpc` list, from 1. */
    readonly number: number,
  ) {
    this.dialect = dialectOf(chain);
    this.node = new EvmNode(rpc);
    this.latest = new LatestBlock(this.node);
    this.receipts = new Receipts(this.node);
    this.retention = new LogRetention(this.node, this.receipts);
    this.tracer = new Tracer(this.node, this.dialect);
  }

  /** Whether the network's rules are known, by its chain id or from the chains file. */
  get hasDialect(): boolean {
    return this.dialect !== NO_DIALECT;
  }

  async verify(call: Call): Promise<void> {
    await this.checkNetwork(call);
    await this.checkAssets(enabledAssets(this.chain), call);
  }

  async ping(call: Call): Promise<number> {
    await this.checkNetwork(call);
    return this.node.height(call);
  }

  async head(call: Call): Promise<Head> {
    const { number, timestamp } = await this.node.latest(call);
    return { height: number, timeMs: timestamp * 1000 };
  }

  tryBatch(calls: number, call: Call): Promise<number> {
    return this.rpc.tryBatch({ method: 'eth_blockNumber', params: [] }, calls, call);
  }

  /** Throws if the node lags below this block. Questions in a row about blocks that it has cost one call. */
  async assertReached(height: number, call: Call): Promise<void> {
    if (this.reached.height < height || Date.now() - this.reached.at > HEIGHT_FRESH_MS)
      this.reached = { height: await this.node.height(call), at: Date.now() };
    if (this.reached.height < height) throw new BehindError(this.reached.height, height);
  }

  /** The highest block that this node itself calls final. */
  async finalHeight(call: Call): Promise<number> {
    const { finality } = this.chain;
    if (typeof finality === 'number') return (await this.node.height(call)) - finality + 1;
    return (await this.node.tagged(finality, call))?.number ?? -1;
  }

  async checkNetwork(call: Call): Promise<void> {
    const chainId = parseAnswer(
      amount,
      await this.rpc.call({ method: 'eth_chainId', params: [] }, call),
      'chain id',
    );
    if (String(chainId) !== this.chain.network) {
      const message = `Provider is on the wrong network: its chain id is ${String(chainId)}, not ${String(this.chain.network)}.`;
      throw new MisconfiguredError('wrong_network', message);
    }
  }

  /** Costs no call for an asset that has passed before. */
  async checkAssets(assets: AssetConfig[], call: Call): Promise<void> {
    for (const asset of assets) {
      if (asset.contract !== null) await this.decimals.assert(asset, call);
      else await this.checkCoin(call);
    }
  }

  /** Null if the contract does not tell. */
  async readDecimals(contract: string, call: Call): Promise<number | null> {
    const params = [{ to: contract, data: DECIMALS_SELECTOR }, 'latest'];
    const answer = await this.node.ask({ method: 'eth_call', params }, call);
    if (answer instanceof RefusalError && !hasContractFailed(answer)) throw answer;
    // Older compilers pad the answer beyond its one word.
    const decimals = amount.safeParse(typeof answer === 'string' ? answer.slice(0, 66) : answer).data;
    return decimals === undefined || decimals > MAX_DECIMALS ? null : Number(decimals);
  }

  private async checkCoin(call: Call): Promise<void> {
    if (!this.hasDialect && !this.isDialectChecked) {
      const fields = Object.keys((await this.rpc.call(blockRequest('latest'), call)) ?? {});
      const needed = DIALECTS.find(({ telltaleField }) => telltaleField && fields.includes(telltaleField));
      if (needed) {
        const message = `Provider's network has rules of its own for the coin. Set dialect: ${needed.name}.`;
        throw new MisconfiguredError('unfit', message);
      }
      this.isDialectChecked = true;
    }
    if (this.chain.traces) await this.tracer.detect(call);
  }
}
