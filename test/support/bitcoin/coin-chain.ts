import { hash } from 'node:crypto';
import { bech32 } from '@scure/base';

const REGTEST_GENESIS = '0f9188f13cb7b2c71f2a335e3a4fc328bf5beb436012afca590b1a11466e2206';
const REWARD = 5_000_000_000n;

export interface ModelOutput {
  address: string;
  amount: bigint;
}

/** An output, with the names by which an input spends it. */
export interface ModelCoin extends ModelOutput {
  txid: string;
  vout: number;
}

export interface CoinTransaction {
  txid: string;
  /** None in a block's reward. */
  inputs: ModelCoin[];
  outputs: ModelCoin[];
}

export interface CoinBlock {
  height: number;
  hash: string;
  parentHash: string | undefined;
  /** How many blocks were mined before it, on any fork. */
  serial: number;
  transactions: CoinTransaction[];
}

/** The regtest address that a name stands for. Nobody has its key. */
export function segwitAddress(name: string): string {
  return bech32.encode('bcrt', [0, ...bech32.toWords(hash('sha256', name, 'buffer').subarray(0, 20))]);
}

export function totalOf(outputs: ModelOutput[]): bigint {
  return outputs.reduce((total, { amount }) => total + amount, 0n);
}

/** A chain of unspent outputs, with no scripts and no work. */
export class CoinChain {
  blocks: CoinBlock[] = [];
  /** Those of dead forks too. */
  readonly byHash = new Map<string, CoinBlock>();
  private transactionCount = 0;

  constructor() {
    this.add(REGTEST_GENESIS, [this.transaction([], [{ address: segwitAddress('genesis'), amount: 0n }])]);
  }

  get height(): number {
    return this.blocks.length - 1;
  }

  /** On any fork. */
  get mined(): number {
    return this.byHash.size;
  }

  /** What the inputs have beyond the outputs is its fee. */
  transaction(inputs: ModelCoin[], outputs: ModelOutput[]): CoinTransaction {
    const txid = hash('sha256', `transaction ${this.transactionCount++}`);
    return { txid, inputs, outputs: outputs.map((output, vout) => ({ ...output, txid, vout })) };
  }

  /** A coin from before the chain's first block, which saves mining it. */
  oldCoin(address: string, amount: bigint): ModelCoin {
    return this.transaction([], [{ address, amount }]).outputs[0]!;
  }

  /** A stranger pays these outputs, and a fee. */
  payment(...outputs: ModelOutput[]): CoinTransaction {
    return this.transaction([this.oldCoin(segwitAddress('stranger'), totalOf(outputs) + 500n)], outputs);
  }

  mine(transactions: CoinTransaction[] = [], miner = segwitAddress('miner')): CoinBlock {
    const reward = this.transaction([], [{ address: miner, amount: REWARD }]);
    return this.add(hash('sha256', `block ${this.mined}`), [reward, ...transactions]);
  }

  mineEmpty(count: number): void {
    for (let mined = 0; mined < count; mined++) this.mine();
  }

  /** Drops the newest blocks, and gives the chain as it was. */
  rewind(depth: number): CoinBlock[] {
    const before = this.blocks;
    this.blocks = before.slice(0, -depth);
    return before;
  }

  private add(blockHash: string, transactions: CoinTransaction[]): CoinBlock {
    const parentHash = this.blocks.at(-1)?.hash;
    const block = {
      height: this.blocks.length,
      hash: blockHash,
      parentHash,
      serial: this.mined,
      transactions,
    };
    this.blocks = [...this.blocks, block];
    this.byHash.set(blockHash, block);
    return block;
  }
}

/** The coins that these blocks make and do not spend. */
export function unspentIn(blocks: CoinBlock[]): ModelCoin[] {
  const transactions = blocks.flatMap((block) => block.transactions);
  const spent = new Set(transactions.flatMap(({ inputs }) => inputs));
  return transactions.flatMap(({ outputs }) => outputs).filter((coin) => !spent.has(coin));
}
