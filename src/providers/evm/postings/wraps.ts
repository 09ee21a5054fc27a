import { toEventSelector } from 'viem';
import { addressIn, type Log } from '../node/log';

const DEPOSIT_TOPIC = toEventSelector('Deposit(address,uint256)');
export const WRAP_TOPICS: string[] = [DEPOSIT_TOPIC, toEventSelector('Withdrawal(address,uint256)')];
const ONE_WORD = /^0x[0-9a-f]{64}$/i;

/** Whose balance a `Deposit` or a `Withdrawal` changes, and by how much. Undefined for any other log. */
export function wrapIn({ topics, data }: Log): { address: string; amount: bigint } | undefined {
  const [topic = '', holder] = topics;
  if (!WRAP_TOPICS.includes(topic) || !holder || topics.length > 2 || !ONE_WORD.test(data)) return undefined;
  return {
    address: addressIn(holder),
    amount: topic === DEPOSIT_TOPIC ? BigInt(data) : -BigInt(data),
  };
}
