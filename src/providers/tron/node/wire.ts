import { z } from 'zod';
import { MAX_HEIGHT } from '../../../domain';
import { parseAnswer, ProviderError } from '../../provider-error';
import { digitsOf } from '../tron-spelling';

// A node leaves out every field that is zero, false or empty.

const idSchema = z.string().regex(/^[0-9a-f]{64}$/);
const heightSchema = z.int().min(0).max(MAX_HEIGHT);
export const addressSchema = z
  .string()
  .regex(/^(41)?[0-9a-f]{40}$/i)
  .transform(digitsOf);
export const amountSchema = z
  .union([z.int().min(0), z.string().regex(/^\d{1,19}$/)])
  .default(0)
  .transform(BigInt);
/** The chain's first months let a call carry a value below zero, which sent nothing. */
export const callValueSchema = z.union([
  amountSchema,
  z.union([z.int().negative(), z.string().regex(/^-\d+$/)]).transform(() => 0n),
]);

const headerSchema = z.object({
  blockID: idSchema,
  block_header: z.object({
    raw_data: z.object({
      number: heightSchema.default(0),
      timestamp: z.int().min(0).default(0),
      parentHash: idSchema,
      txTrieRoot: z.string().optional(),
    }),
  }),
});

/** What a contract's `value` contains depends on its type, and so is read later. */
export const bodySchema = z.object({
  txID: idSchema,
  ret: z.array(z.object({ contractRet: z.string().optional() })).default([]),
  raw_data: z.object({
    expiration: z.int().optional().catch(undefined),
    contract: z.tuple([z.object({ type: z.string(), parameter: z.object({ value: z.unknown() }) })]),
  }),
});

const blockSchema = headerSchema.extend({ transactions: z.array(bodySchema).default([]) });

export const receiptSchema = z.object({
  id: idSchema,
  blockNumber: heightSchema,
  blockTimeStamp: z.int(),
  fee: amountSchema,
  result: z.string().optional(),
  receipt: z.object({ result: z.string().optional() }).optional(),
  contract_address: z.string().optional(),
  withdraw_amount: amountSchema,
  unfreeze_amount: amountSchema,
  withdraw_expire_amount: amountSchema,
  exchange_received_amount: amountSchema,
  exchange_inject_another_amount: amountSchema,
  exchange_withdraw_another_amount: amountSchema,
  log: z
    .array(
      z.object({
        address: addressSchema,
        topics: z.array(z.string()).default([]),
        data: z.string().default(''),
      }),
    )
    .default([]),
  internal_transactions: z
    .array(
      z.object({
        caller_address: z.string().optional(),
        transferTo_address: z.string().optional(),
        // Only some notes move coins, and the others may carry any number.
        callValueInfo: z
          .array(z.object({ callValue: z.unknown().optional(), tokenId: z.string().optional() }))
          .default([]),
        note: z.string().default(''),
        rejected: z.boolean().default(false),
      }),
    )
    .default([]),
});

export type Body = z.output<typeof bodySchema>;
export type Receipt = z.output<typeof receiptSchema>;

export interface Header {
  height: number;
  hash: string;
  parentHash: string;
  timeMs: number;
}

/** A block as it comes, before its receipts. */
export interface BareBlock extends Header {
  bodies: Body[];
}

/** A node answers so for whatever it does not have. */
export function isUnknown(answer: unknown): boolean {
  return !Array.isArray(answer) && Object.keys(answer as object).length === 0;
}

export function parseHeader(answer: unknown): Header {
  const { blockID: hash, block_header: header } = parseAnswer(headerSchema, answer, 'block');
  const { number: height, timestamp: timeMs, parentHash } = header.raw_data;
  if (parseInt(hash.slice(0, 16), 16) !== height)
    throw new ProviderError('bad_data', 'Provider sent a block whose id contradicts its height.');
  return { height, hash, parentHash, timeMs };
}

export function parseBareBlock(answer: unknown): BareBlock {
  const header = parseHeader(answer);
  // The genesis block's transactions only hand out the first coins, and have no receipts.
  if (header.height === 0) return { ...header, bodies: [] };
  const { transactions: bodies, block_header: signed } = parseAnswer(blockSchema, answer, 'block');
  // An empty block has no list either, but its root is all zeros.
  if (bodies.length === 0 && /[^0]/.test(signed.raw_data.txTrieRoot ?? ''))
    throw new ProviderError('bad_data', `Provider sent block ${header.height} without its transactions.`);
  return { ...header, bodies };
}

/** What an internal transaction carries of TRX, and not of a TRC-10 token. It has not been checked yet. */
export function coinsIn({ callValueInfo }: Receipt['internal_transactions'][number]): unknown {
  return callValueInfo.find(({ tokenId, callValue }) => !tokenId && callValue)?.callValue;
}
