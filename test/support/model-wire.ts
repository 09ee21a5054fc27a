import { toHex } from 'viem/utils';
import type { ModelBlock, ModelPayment, ModelTransaction } from './model-chain';

// A model's blocks and transactions as a node writes them.

/** Takes every call, and sends every transaction, for which the model names nobody. */
export const ROUTER = `0x${'77'.repeat(20)}`;

export function timestampOf(block: ModelBlock, genesisTime: number): string {
  return toHex(genesisTime + 12 * block.number);
}

export function describeBlock(block: ModelBlock | undefined, full: boolean, genesisTime: number) {
  if (!block || block.isHole) return null;
  return {
    number: toHex(block.number),
    hash: block.hash,
    parentHash: block.parentHash,
    timestamp: timestampOf(block, genesisTime),
    transactions: block.transactions.map((each) => (full ? describeTransaction(each) : each.hash)),
  };
}

export function describeTransaction(transaction: ModelTransaction) {
  const { hash, signed } = transaction;
  return {
    hash,
    type: '0x2',
    ...callOf(transaction),
    ...(signed && { nonce: toHex(signed.nonce), input: signed.input }),
  };
}

export function traceOf(transaction: ModelTransaction) {
  const { payments, undone = [], signed } = transaction;
  const calls = [...payments, ...undone]
    .filter((payment) => payment.asset === 'ETH' && payment !== ownValueOf(transaction))
    .map(({ from, to, amount }) => ({ type: 'CALL', from, to, value: toHex(amount) }));
  return {
    type: 'CALL',
    ...callOf(transaction),
    calls,
    ...(signed?.isReverted && { error: 'execution reverted' }),
  };
}

function callOf(transaction: ModelTransaction) {
  const { sent, signed } = transaction;
  return {
    from: sent?.by ?? ROUTER,
    to: signed?.to ?? ROUTER,
    value: toHex(ownValueOf(transaction)?.amount ?? 0),
  };
}

function ownValueOf({ payments, sent, signed }: ModelTransaction): ModelPayment | undefined {
  return signed && payments.find(({ asset, from }) => asset === 'ETH' && from === sent?.by);
}
