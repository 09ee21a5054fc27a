import { hash } from 'node:crypto';
import { toHex } from 'viem';

export const TOKEN = `0x${'70'.repeat(20)}`;
export const NETWORK = 777;
export const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
export const LOGS_IN_A_BLOCK = 100;
export const CUSTOMERS = 100_000;
const BLOCK_MS = 12_000;
const BLOOM = `0x${'0'.repeat(512)}`;

export function addressAt(kind: string, index: number): string {
  return `0x${hash('sha1', `${kind} ${index}`)}`;
}

/** Like a hash, and it ends in the number that it stands for. */
function hashOf(kind: string, number: number): string {
  return `0x${hash('sha256', `${kind} ${number}`).slice(0, 54)}${number.toString(16).padStart(10, '0')}`;
}

const word = (hex: string) => `0x${hex.slice(2).padStart(64, '0')}`;

/**
 * A token as busy as a large stablecoin: 100 transactions of one Transfer in each block from 1 on. One of them pays
 * a customer as many base units as the block is high, and the rest are between strangers. The chain goes on
 * after the first `blocks`, with strangers' payments only.
 */
export class BusyChain {
  private readonly startedAt = Date.now();

  constructor(
    readonly blocks: number,
    private readonly timestampsInLogs: boolean,
  ) {}

  get head(): number {
    return this.blocks + Math.floor((Date.now() - this.startedAt) / BLOCK_MS);
  }

  /** The count and the sum of the customers' deposits in the first blocks. */
  static expected(blocks: number): [count: number, sum: number] {
    return [blocks, (blocks * (blocks + 1)) / 2];
  }

  static numberIn(hashed: string): number {
    return parseInt(hashed.slice(-10), 16);
  }

  /** The numbers of a block's transactions. */
  transactionsOf(height: number): number[] {
    // A list of exactly 100 logs looks cut off, so a follower would fetch every receipt of each new block.
    const count = height === 0 ? 0 : LOGS_IN_A_BLOCK - Number(height > this.blocks);
    return Array.from({ length: count }, (_, position) => height * LOGS_IN_A_BLOCK + position);
  }

  depositOf(height: number): number {
    return height * LOGS_IN_A_BLOCK + ((height * 37) % LOGS_IN_A_BLOCK);
  }

  header(height: number): object {
    return {
      number: toHex(height),
      hash: hashOf('block', height),
      parentHash: height === 0 ? word('0x') : hashOf('block', height - 1),
      timestamp: timeOf(height),
      logsBloom: BLOOM,
      transactions: this.transactionsOf(height).map((each) => hashOf('transaction', each)),
    };
  }

  log(transaction: number) {
    const height = Math.floor(transaction / LOGS_IN_A_BLOCK);
    const position = toHex(transaction % LOGS_IN_A_BLOCK);
    const isDeposit = height <= this.blocks && transaction === this.depositOf(height);
    const to = isDeposit
      ? addressAt('watched', (height * 7919) % CUSTOMERS)
      : addressAt('stranger', transaction);
    return {
      address: TOKEN,
      topics: [TRANSFER_TOPIC, word(addressAt('sender', transaction)), word(to)],
      data: toHex(isDeposit ? height : transaction, { size: 32 }),
      blockNumber: toHex(height),
      blockHash: hashOf('block', height),
      blockTimestamp: this.timestampsInLogs ? timeOf(height) : undefined,
      transactionHash: hashOf('transaction', transaction),
      transactionIndex: position,
      logIndex: position,
      removed: false,
    };
  }

  receipt(transaction: number): object {
    const log = this.log(transaction);
    const { transactionHash, transactionIndex, blockNumber, blockHash } = log;
    const from = addressAt('sender', transaction);
    const gas = { gasUsed: '0xb411', cumulativeGasUsed: '0xb411', effectiveGasPrice: '0x3b9aca00' };
    return {
      transactionHash,
      transactionIndex,
      blockNumber,
      blockHash,
      from,
      to: TOKEN,
      type: '0x2',
      status: '0x1',
      ...gas,
      contractAddress: null,
      logsBloom: BLOOM,
      logs: [log],
    };
  }
}

function timeOf(height: number): string {
  return toHex(1_700_000_000 + 12 * height);
}
