import { z } from 'zod';
import { logsSchema } from './log';

// The shapes of EVM JSON-RPC, each with only the fields that we use. Unknown fields and types pass.

export const hash = z
  .string()
  .regex(/^0x[0-9a-fA-F]{64}$/)
  .toLowerCase();
export const address = z
  .string()
  .regex(/^0x[0-9a-fA-F]{40}$/)
  .toLowerCase();
export const quantity = z
  .string()
  .regex(/^0x0*[0-9a-fA-F]{1,13}$/)
  .transform(Number);
export const amount = z
  .string()
  .regex(/^0x[0-9a-fA-F]{1,64}$/)
  .transform(BigInt);

export function toQuantity(value: number): string {
  return `0x${value.toString(16)}`;
}

export const headerSchema = z.object({ number: quantity, hash, parentHash: hash, timestamp: quantity });
export type Header = z.output<typeof headerSchema>;

export const transactionSchema = z.object({
  hash,
  type: quantity.nullish().catch(null),
  from: address.nullish(),
  to: address.nullish(),
  value: amount.nullish(),
  nonce: quantity.nullish().catch(null),
  gas: amount.nullish().catch(null),
  /** OP-stack deposits only. */
  mint: amount.nullish(),
});
export type EvmTransaction = z.output<typeof transactionSchema>;

export const blockSchema = headerSchema.extend({
  transactions: z.array(transactionSchema),
  withdrawals: z.array(z.object({ address, amount })).nullish(),
});
export type Block = z.output<typeof blockSchema>;

export const receiptSchema = z.object({
  transactionHash: hash,
  blockNumber: quantity,
  blockHash: hash,
  /** Absent before Byzantium. */
  status: quantity.nullish(),
  gasUsed: amount.nullish(),
  contractAddress: address.nullish(),
  logs: logsSchema,
});
export type Receipt = z.output<typeof receiptSchema>;
