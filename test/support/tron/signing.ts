import { hash } from 'node:crypto';
import { sign } from 'viem/accounts';
import { CONTRACT_NUMBERS, encode } from '../../../src/providers/tron/transactions/protobuf';
import type { TronChain, TronTransaction } from './tron-chain';

const KEY = `0x${'11'.repeat(32)}` as const;
let signedSoFar = 0;

/** Signs a transaction of the model. `raw` is what `broadcasthex` takes, and `json` what `broadcasttransaction` does. */
export async function signOnTron(
  chain: TronChain,
  transaction: TronTransaction,
  referenceId = chain.blocks.at(-1)!.id,
) {
  const { expiration } = transaction;
  const type = transaction.type as keyof typeof CONTRACT_NUMBERS;
  const type_url = `type.googleapis.com/protocol.${type}`;
  const value = mapValues(transaction.value, (each) => (typeof each === 'bigint' ? Number(each) : each));
  const inBytes = (fields: object) =>
    mapValues(fields, (each) => (typeof each === 'string' ? Buffer.from(each, 'hex') : each));
  const common = {
    ref_block_bytes: referenceId.slice(12, 16),
    ref_block_hash: referenceId.slice(16, 32),
    expiration,
    timestamp: ++signedSoFar,
  };
  const parameter = { type_url, value: encode(type, inBytes(value)) };
  const bytes = encode('Raw', {
    ...inBytes(common),
    contract: [{ type: CONTRACT_NUMBERS[type], parameter }],
  });
  const txID = hash('sha256', bytes);
  const signature = (await sign({ hash: `0x${txID}`, privateKey: KEY, to: 'hex' })).slice(2);
  const signed = { ...transaction, id: txID };
  return {
    raw: encode('Transaction', { raw_data: bytes, signature: [Buffer.from(signature, 'hex')] }).toString(
      'hex',
    ),
    json: {
      txID,
      raw_data: { ...common, contract: [{ type, parameter: { type_url, value } }] },
      raw_data_hex: bytes.toString('hex'),
      signature: [signature],
    },
    hash: txID,
    transaction: signed,
    send: () => chain.mine(signed),
  };
}

function mapValues(fields: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, change(value)]));
}
