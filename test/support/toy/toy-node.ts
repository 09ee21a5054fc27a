import { type RpcCall, RpcError, RpcServer } from '../rpc-server';

export const TOY_SETTINGS = {
  network: 'playground',
  pollInterval: '100ms',
  assets: { TOY: { decimals: 2 } },
};
export const [ALICE, BOB, STRANGER] = ['TOY:ALICE', 'TOY:BOB', 'TOY:STRANGER'];

/** The most heights that one answer covers, unless it has to reach a block. */
export const PAGE_HEIGHTS = 4;

type Movement = [address: string, amount: number];

interface ToyBlock {
  height: number;
  timeMs: number;
  hash?: string;
  transactions: object[];
}

/** A toy chain in memory, served over JSON-RPC. Only that of the forking toy has hashes. */
export class ToyNode extends RpcServer {
  /** The newest height, whether it has a block or not. */
  head = -1;
  private blocks: ToyBlock[] = [];
  private serial = 0;

  constructor(readonly family: 'toy' | 'forking-toy') {
    super();
    this.mineEmpty(1);
  }

  /** The chain's entry in the configuration. */
  chain(): object {
    return { ...TOY_SETTINGS, provider: this.family, rpc: [this.url] };
  }

  /** Leaves the next heights without a block. */
  skip(heights: number): void {
    this.head += heights;
  }

  mineEmpty(count: number): void {
    for (let each = 0; each < count; each++) this.mine([]);
  }

  /** Mines a block with one transaction, and gives its place as a transfer shows it. */
  submit(inputs: Movement[], outputs: Movement[]): { txHash: string; blockHeight: number } {
    const describe = ([address, amount]: Movement) => ({ address, amount });
    const id = `TX${this.serial++}`;
    this.mine([{ id, inputs: inputs.map(describe), outputs: outputs.map(describe) }]);
    return { txHash: id, blockHeight: this.head };
  }

  pay(to: string, amount: number) {
    return this.submit([[STRANGER, amount]], [[to, amount]]);
  }

  /** Drops every block above this height. */
  rewindTo(height: number): void {
    this.blocks = this.blocks.filter((block) => block.height <= height);
    this.head = height;
  }

  protected answer({ method, params }: RpcCall): unknown {
    switch (method) {
      case 'status':
        return { network: TOY_SETTINGS.network, head: this.head };
      case 'headers':
        return this.blocks.map(({ height, hash }) => ({ height, hash }));
      case 'allBlocks':
        return this.blocks;
      case 'blocks':
        return this.page(params.from, params.to);
      default:
        throw new RpcError(-32601, 'method not found');
    }
  }

  private mine(transactions: object[]): void {
    const height = ++this.head;
    const hash = this.family === 'forking-toy' ? `BLOCK${this.serial++}` : undefined;
    this.blocks.push({ height, timeMs: 1_700_000_000_000 + 1000 * height, hash, transactions });
  }

  private page(from: number, wantedTo: number) {
    if (wantedTo > this.head) throw new RpcError(-32602, 'beyond the head');
    let end = from + PAGE_HEIGHTS - 1;
    // The last block of a page anchors the next read, so with forks a page does not stop in a hole.
    if (this.family === 'forking-toy')
      end = this.blocks.find(({ height }) => height >= end)?.height ?? wantedTo;
    const to = Math.min(end, wantedTo);
    return { to, blocks: this.blocks.filter(({ height }) => height >= from && height <= to) };
  }
}
