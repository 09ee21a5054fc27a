import { hash as sha } from 'node:crypto';

export const MODEL_TOKEN = `0x${'70'.repeat(20)}`;

export interface ModelPayment {
  asset: 'T' | 'ETH';
  from: string;
  to: string;
  amount: bigint;
}

export interface ModelTransaction {
  hash: string;
  payments: ModelPayment[];
  /** Calls that were undone, and that every node's trace shows as if they had paid. */
  undone?: ModelPayment[];
  /** Without it a stranger sends it, for nothing. */
  sent?: { by: string; fee: bigint };
  /** Only a transaction that was really signed has a nonce, and can be fetched by its hash. Its sender's coin is its `value`. */
  signed?: { nonce: number; to: string; input: string; isReverted: boolean };
}

export interface ModelBlock {
  number: number;
  hash: string;
  parentHash: string;
  /** Its place among all blocks ever mined, on any fork. */
  serial: number;
  transactions: ModelTransaction[];
  /** It only holds the place of a height that has no block. */
  isHole?: boolean;
}

/** What an address holds after these blocks, beyond what it had from the start. */
export function gainOver(blocks: ModelBlock[], address: string, asset: string): bigint {
  let gain = 0n;
  for (const { payments, sent } of blocks.flatMap(({ transactions }) => transactions)) {
    if (asset === 'ETH' && sent?.by === address) gain -= sent.fee;
    for (const { from, to, amount } of payments.filter((each) => each.asset === asset))
      gain += (to === address ? amount : 0n) - (from === address ? amount : 0n);
  }
  return gain;
}

/** How many nonces an address has used in these blocks. */
export function noncesIn(blocks: ModelBlock[], address: string): number {
  return blocks
    .flatMap(({ transactions }) => transactions)
    .filter(({ sent, signed }) => signed && sent?.by === address).length;
}

/** An EVM chain in memory that can do what anvil cannot: leave a fork, and come back to the very same blocks. */
export class ModelChain {
  blocks: ModelBlock[] = [];
  mined = 0;
  /** The signed transaction that nodes were given last, for each sender and nonce. */
  readonly offered = new Map<string, ModelTransaction>();
  private transactions = 0;

  constructor(height = 0) {
    this.mineEmpty(height + 1);
  }

  get height(): number {
    return this.blocks.length - 1;
  }

  transaction(...payments: ModelPayment[]): ModelTransaction {
    return { hash: `0x${sha('sha256', `transaction ${this.transactions++}`)}`, payments };
  }

  /** A transaction that pays tokens from a stranger. */
  payment(to: string, amount: number): ModelTransaction {
    return this.transaction({ asset: 'T', from: `0x${'99'.repeat(20)}`, to, amount: BigInt(amount) });
  }

  /** A transaction in which a contract pays the coin. */
  coinPayment(to: string, amount: number): ModelTransaction {
    return this.transaction({ asset: 'ETH', from: `0x${'99'.repeat(20)}`, to, amount: BigInt(amount) });
  }

  /** A transaction whose trace shows such a payment, which never happened. */
  undonePayment(to: string, amount: number): ModelTransaction {
    const { hash, payments } = this.coinPayment(to, amount);
    return { hash, payments: [], undone: payments };
  }

  /** Puts a signed transaction into the nodes' pools, in place of any other with its nonce. */
  offer(transaction: ModelTransaction): void {
    this.offered.set(`${transaction.sent!.by} ${transaction.signed!.nonce}`, transaction);
  }

  /** Leaves a height without a block, as Filecoin does. Mine one after it before the node is asked. */
  skipHeight(): void {
    this.mine().isHole = true;
  }

  mine(...transactions: ModelTransaction[]): ModelBlock {
    const serial = this.mined++;
    const parentHash = this.blocks.findLast(({ isHole }) => !isHole)?.hash ?? `0x${'00'.repeat(32)}`;
    const block = {
      number: this.blocks.length,
      hash: `0x${sha('sha256', `block ${serial}`)}`,
      parentHash,
      serial,
      transactions,
    };
    // A new array, so that a fork that somebody holds stays as it was.
    this.blocks = [...this.blocks, block];
    return block;
  }

  mineEmpty(count: number): void {
    for (let each = 0; each < count; each++) this.mine();
  }

  /** Drops the newest blocks, and gives the fork that was left. */
  rewind(depth: number): ModelBlock[] {
    const left = this.blocks;
    this.blocks = left.slice(0, -depth);
    return left;
  }
}
