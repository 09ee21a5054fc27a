import type { TimedBlock } from '../../balance-reader';

/** An amount in satoshis, and the address that can spend it. Null where its script has no address. */
export interface Coin {
  address: string | null;
  amount: bigint;
}

/** Names an output, by its transaction and its index there. */
export interface Outpoint {
  txid: string;
  vout: number;
}

/** The output of an earlier transaction, as it is spent. */
export type Input = Coin & Outpoint;

export interface Transaction {
  txid: string;
  /** Empty for the transaction that pays a block's reward, and for no other. */
  inputs: Input[];
  /** An output's place here is its index. */
  outputs: Coin[];
  fee: bigint;
}

export interface Block extends TimedBlock {
  /** Null for the genesis block. */
  parentHash: string | null;
  transactions: Transaction[];
  /** How many inputs and outputs the block has, as a measure of its size in memory. */
  coinCount: number;
}

/** The network lets nobody spend a block's reward sooner, since a reorg would take it away for good. */
export const REWARD_CONFIRMATIONS = 100;

export function isReward({ inputs }: Transaction): boolean {
  return inputs.length === 0;
}

export function sumOf(coins: Coin[]): bigint {
  return coins.reduce((sum, { amount }) => sum + amount, 0n);
}

/** The address of all these coins, if they have just one. */
export function soleAddress(coins: Coin[]): string | null {
  const address = coins[0]?.address ?? null;
  return coins.every((coin) => coin.address === address) ? address : null;
}

/** The addresses that a transaction's inputs come from, each once. */
export function fundersOf({ inputs }: Transaction): string[] {
  return [...new Set(inputs.flatMap(({ address }) => address ?? []))];
}
