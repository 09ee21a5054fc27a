import { setTimeout as sleep } from 'node:timers/promises';
import { ModelChain, MODEL_TOKEN } from '../../test/support/model-chain';
import { ModelNode } from '../../test/support/model-node';
import { addressAt } from './provider/busy-chain';

export const LATENCY_MS = 80;
export const CUSTOMER = addressAt('watched', 0);

/** An event is stamped just before its commit. */
export const SEEN_TIMES = `SELECT tx_hash, events.created_at FROM events JOIN transfers ON transfers.id = transfer_id
  WHERE type = 'transfer.seen'`;

export interface Rhythm {
  blockMs: number;
  /** The `finalized` block lies at least this deep, and moves in steps of `finalizedStep`. */
  finalizedDepth: number;
  finalizedStep?: number;
}

/** A chain that grows by the clock, 80 ms away. In each block, strangers pay each other the token and the coin. */
export class LiveChain {
  readonly chain = new ModelChain();
  /** When each deposit was mined, by its transaction's hash. */
  readonly minedAt = new Map<string, number>();
  paysCustomer = false;
  private readonly nodes: ModelNode[] = [];
  private isMining = false;

  constructor(
    private readonly rhythm: Rhythm,
    private readonly withCoin: boolean,
  ) {
    this.mine(rhythm.finalizedDepth + 300);
  }

  /** Another endpoint, which counts its own calls. */
  async node(): Promise<ModelNode> {
    const node = await new ModelNode(this.chain).listen();
    node.onRequest = () => sleep(LATENCY_MS, undefined);
    this.nodes.push(node);
    this.mine(0);
    return node;
  }

  /** Default settings. */
  config(node: ModelNode): object {
    const coin = this.withCoin ? { ETH: { native: true, decimals: 18 } } : {};
    const assets = { T: { contract: MODEL_TOKEN, decimals: 6 }, ...coin };
    return { provider: 'evm', rpc: [node.url], network: node.chainId, assets };
  }

  mine(blocks: number): void {
    const { chain, rhythm } = this;
    for (let each = 0; each < blocks; each++) {
      const stranger = addressAt('stranger', chain.height);
      const deposit = this.withCoin ? chain.coinPayment(CUSTOMER, 1) : chain.payment(CUSTOMER, 1);
      chain.mine(
        chain.payment(stranger, 1),
        chain.coinPayment(stranger, 1),
        ...(this.paysCustomer ? [deposit] : []),
      );
      if (this.paysCustomer) this.minedAt.set(deposit.hash, Date.now());
    }
    for (const node of this.nodes)
      node.finalizedDepth = rhythm.finalizedDepth + (chain.height % (rhythm.finalizedStep ?? 1));
  }

  /** `beforeBlock` runs before each block is mined. */
  async keepMining(beforeBlock: () => void = () => undefined): Promise<void> {
    this.isMining = true;
    for (let dueAt = Date.now(); ;) {
      await sleep((dueAt += this.rhythm.blockMs) - Date.now());
      if (!(this.isMining as boolean)) return;
      beforeBlock();
      this.mine(1);
    }
  }

  async close(): Promise<void> {
    this.isMining = false;
    await Promise.all(this.nodes.map((node) => node.stop()));
  }
}
