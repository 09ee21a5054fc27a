import { toEventSelector } from 'viem';
import type { Log } from '../node/log';

const DEPOSIT_TOPIC = toEventSelector('Deposit(address,uint256)');
export const WRAP_TOPICS: string[] = [DEPOSIT_TOPIC, toEventSelector('Withdrawal(address,uint256)')];
const ONE_WORD = /^0x[0-9a-f]{64}$/i;

/** By network: the wrapped coins that log no `Transfer` when they are made or redeemed. */
const WELL_KNOWN: Record<string, string[] | undefined> = {
  1: ['0xc02aaa39b223fe8d0a0e5c4f27ead9083c756cc2'],
  10: ['0x4200000000000000000000000000000000000006'],
  56: ['0xbb4cdb9cbd36b01bd1cbaebf2de08d9173bc095c'],
  137: ['0x0d500b1d8e8ef31e21c99d1db9a6444d3adf1270'],
  8453: ['0x4200000000000000000000000000000000000006'],
  11_155_111: ['0xfff9976782d46cc05630d1f6ebab18b2324d6b14', '0x7b79995e5f793a07bc00c21412e50ecae098e7f9'],
};

export function isWellKnownWrapper(network: string | null, contract: string | null): boolean {
  return WELL_KNOWN[network ?? '']?.includes(contract ?? '') ?? false;
}

/** Whose balance a `Deposit` or a `Withdrawal` changes, and by how much. Undefined for any other log. */
export function wrapIn({ topics, data }: Log): { address: string; amount: bigint } | undefined {
  const [topic = '', holder] = topics;
  if (!WRAP_TOPICS.includes(topic) || !holder || topics.length > 2 || !ONE_WORD.test(data)) return undefined;
  return {
    address: `0x${holder.slice(-40)}`,
    amount: topic === DEPOSIT_TOPIC ? BigInt(data) : -BigInt(data),
  };
}
