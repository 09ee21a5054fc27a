import { z } from 'zod';
import { hexOf, storedAddress } from '../tron-spelling';
import { CONTRACT_NUMBERS, encode } from './protobuf';

export const hexSchema = z
  .string()
  .regex(/^(0x)?[0-9a-f]*$/i)
  .refine(({ length }) => length % 2 === 0)
  .transform((text) => Buffer.from(text.replace(/^0x/i, ''), 'hex'));
const integer = z.union([z.int(), z.string().regex(/^-?\d{1,19}$/)]).optional();
/** With `visible: true`, addresses are in their `T…` form. */
const address = z
  .string()
  .transform(storedAddress)
  .pipe(z.string().transform((text) => Buffer.from(hexOf(text), 'hex')));

const transferSchema = z.object({ owner_address: address, to_address: address, amount: integer });
const callSchema = z.object({
  owner_address: address,
  contract_address: address,
  call_value: integer,
  data: hexSchema.optional(),
  call_token_value: integer,
  token_id: integer,
});
const permitted = z.object({ Permission_id: z.int().optional() });

const contractSchema = z
  .union([
    permitted.extend({ type: z.literal('TransferContract'), parameter: z.object({ value: transferSchema }) }),
    permitted.extend({ type: z.literal('TriggerSmartContract'), parameter: z.object({ value: callSchema }) }),
  ])
  .transform(({ type, parameter, Permission_id }) => ({
    type: CONTRACT_NUMBERS[type],
    parameter: { type_url: `type.googleapis.com/protocol.${type}`, value: encode(type, parameter.value) },
    Permission_id,
  }));

/** What `broadcasttransaction` takes. Its `raw_data` comes out as the bytes that a node makes of it. */
export const signedJsonSchema = z.object({
  raw_data: z
    .object({
      ref_block_bytes: hexSchema,
      ref_block_num: integer,
      ref_block_hash: hexSchema,
      expiration: integer,
      data: hexSchema.optional(),
      contract: z.tuple([contractSchema]),
      timestamp: integer,
      fee_limit: integer,
    })
    .transform((fields) => encode('Raw', fields)),
  raw_data_hex: hexSchema.optional(),
  txID: hexSchema.optional(),
  signature: z.array(hexSchema).default([]),
});
