import { z } from 'zod';
import { parseReceiptLogs } from './log';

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

export const ZERO_ADDRESS = `0x${'0'.repeat(40)}`;

/** Some nodes write an empty string for no address or no amount. */
const nothing = z.enum(['', '0x']).transform(() => null);
export const optionalAddress = address.or(nothing).nullish();
export const optionalAmount = amount.or(nothing).nullish();

/** A part of a fee. A malformed one becomes null, so that it cannot stop a deposit. */
const charge = amount.nullish().catch(null);

export function toQuantity(value: number): string {
  return `0x${value.toString(16)}`;
}

export const headerSchema = z.object({ number: quantity, hash, parentHash: hash, timestamp: quantity });
export type Header = z.output<typeof headerSchema>;

/** What an entry says of its block. */
export type BlockStamp = Omit<Header, 'parentHash'>;

/** A header with the hashes of its transactions. */
export const outlineSchema = headerSchema.extend({ transactions: z.array(hash) });
export type Outline = z.output<typeof outlineSchema>;

export const transactionSchema = z.object({
  hash,
  type: quantity.nullish().catch(null),
  from: optionalAddress,
  to: optionalAddress,
  value: optionalAmount,
  nonce: quantity.nullish().catch(null),
  gas: charge,
  gasPrice: charge,
  /** EIP-7702 only. */
  authorizationList: z.unknown().optional(),
  /** Celo only. */
  feeCurrency: z.unknown().optional(),
  /** OP-stack deposits only. */
  mint: optionalAmount,
});
export type EvmTransaction = z.output<typeof transactionSchema>;

/** The hash of an empty list. Some nodes write zeros in its place. */
const HASH_OF_NOTHING = /^0x(0+|56e81f171bcc55a6ff8345e692c0f86e5b48e01b996cadc001622fb5e363b421)$/;

/** A header's hash of a part of its block. Null if that part is empty, or the hash is malformed. */
const hashOfContent = hash
  .refine((text) => !HASH_OF_NOTHING.test(text))
  .nullish()
  .catch(null);

export const blockSchema = headerSchema.extend({
  transactions: z.array(transactionSchema),
  withdrawals: z.array(z.object({ address, amount })).nullish(),
  withdrawalsRoot: hashOfContent,
  logsBloom: z.unknown().optional(),
  /** Avalanche only. */
  blockExtraData: z.string().nullish(),
  extDataHash: hashOfContent,
});
export type Block = z.output<typeof blockSchema>;

export const receiptSchema = z
  .object({
    transactionHash: hash,
    blockNumber: quantity,
    blockHash: hash,
    type: quantity.nullish().catch(null),
    from: optionalAddress.catch(null),
    /** Absent before Byzantium. */
    status: quantity.nullish(),
    /** What stood in place of the status. */
    root: z.unknown().optional(),
    gasUsed: amount.nullish(),
    effectiveGasPrice: charge,
    blobGasUsed: charge,
    blobGasPrice: charge,
    l1Fee: charge,
    operatorFeeScalar: charge,
    operatorFeeConstant: charge,
    contractAddress: optionalAddress,
    logs: z.array(z.unknown()).nullable(),
    logsBloom: z.unknown().optional(),
  })
  // Types came after the status, so a typed receipt without one has left it out. That must not pass for success.
  .refine(({ type, status, root }) => !type || typeof status === 'number' || Boolean(root), {
    path: ['status'],
  })
  .transform((receipt) => ({ ...receipt, ...parseReceiptLogs(receipt) }));
export type Receipt = z.output<typeof receiptSchema>;
