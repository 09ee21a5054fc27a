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

const headerSchema = z.object({
  blockID: idSchema,
  block_header: z.object({
    raw_data: z.object({
      number: heightSchema.default(0),
      timestamp: z.int().min(0).default(0),
      parentHash: idSchema,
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

export const receiptSchema = z.object({
  id: idSchema,
  blockNumber: heightSchema,
  blockTimeStamp: z.int(),
  fee: amountSchema,
  result: z.string().optional(),
  receipt: z.object({ result: z.string().optional() }).optional(),
  contract_address: z.string().optional(),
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
  const schema = z.object({ transactions: z.array(bodySchema).default([]) });
  return { ...header, bodies: parseAnswer(schema, answer, 'block').transactions };
}
