import type { AssetConfig } from '../../domain';
import type { Call } from '../adapter';
import { MisconfiguredError, parseAnswer, RefusalError } from '../provider-error';
import type { Node } from '../transport/endpoint-pool';
import type { JsonRpc } from '../transport/json-rpc';
import { AdaptiveRange } from './adaptive-range';
import { EvmNode } from './evm-node';
import type { EvmChain } from './evm-settings';
import { Tracer } from './tracer';
import { amount, quantity } from './wire';

const DECIMALS_SELECTOR = '0x313ce567';

/** One endpoint of a chain: whether it may be read, and what has been learned about its limits. */
export class EvmEndpoint implements Node {
  readonly node: EvmNode;
  readonly tracer: Tracer;
  readonly chainRange = new AdaptiveRange(128, 4096);
  /** For reads that the node filters by address, which return little however wide they are. */
  readonly addressRange = new AdaptiveRange(2 ** 17, 2 ** 24);
  private readonly checkedTokens = new Set<string>();

  constructor(
    private readonly rpc: JsonRpc,
    private readonly chain: EvmChain,
  ) {
    this.node = new EvmNode(rpc);
    this.tracer = new Tracer(this.node);
  }

  async verify(call: Call): Promise<void> {
    await this.checkNetwork(call);
    await this.checkAssets(
      this.chain.assets.filter((asset) => asset.enabled),
      call,
    );
  }

  async ping(call: Call): Promise<number> {
    await this.checkNetwork(call);
    return parseAnswer(
      quantity,
      await this.rpc.call({ method: 'eth_blockNumber', params: [] }, call),
      'block number',
    );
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
      if (asset.contract !== null) await this.checkToken(asset, call);
      else if (this.chain.traces) await this.tracer.detect(call);
    }
  }

  private async checkToken({ symbol, contract, decimals }: AssetConfig, call: Call): Promise<void> {
    const key = `${String(contract)} ${decimals}`;
    if (this.checkedTokens.has(key)) return;
    const params = [{ to: contract, data: DECIMALS_SELECTOR }, 'latest'];
    const [answer] = await this.rpc.callEach([{ method: 'eth_call', params }], call);
    if (answer instanceof RefusalError && !answer.says(/revert/i)) throw answer;

    const actual = amount.safeParse(answer).data;
    if (actual === undefined) {
      throw new MisconfiguredError(
        'unfit',
        `The contract of ${symbol} does not answer decimals(): is its address right?`,
      );
    }
    if (actual !== BigInt(decimals)) {
      throw new MisconfiguredError(
        'unfit',
        `${symbol} has ${String(actual)} decimals on the chain, not the configured ${decimals}.`,
      );
    }
    this.checkedTokens.add(key);
  }
}
