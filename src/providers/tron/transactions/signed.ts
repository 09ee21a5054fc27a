import { hash } from 'node:crypto';
import { z } from 'zod';
import { type Asset, InvalidInputError } from '../../../domain';
import type { SignedTransaction } from '../../transactions/transaction-reader';
import { parseKeepingIntegers } from '../../transport/exact-integers';
import type { Body } from '../node/wire';
import { CONTRACT_NUMBERS, decode, encode } from './protobuf';
import type { ReferenceBlock } from './reference-block';
import { hexSchema, signedJsonSchema } from './signed-json';
import { relayedCallOf, sentOf } from './tron-execution';

const SIGNATURE_BYTES = 65;
/** A node takes 500 KiB, which JSON has twice in hex. Anything larger would only cost time and memory. */
const MAX_CHARACTERS = 2_100_000;
const MAX_JSON_ITEMS = 1000;
const UNREADABLE =
  'cannot be read as one whole transaction in hex, or as the JSON of a TRX transfer or a contract call';

const bytes = z.instanceof(Buffer);
const signedSchema = z.object({ raw_data: bytes, signature: z.array(bytes).default([]) });
const rawSchema = z.object({
  ref_block_bytes: bytes.refine(({ length }) => length === 2),
  ref_block_hash: bytes.refine(({ length }) => length === 8),
  expiration: z.string().transform(Number).pipe(z.int().positive()),
  contract: z.tuple([z.object({ type: z.int().default(0), parameter: z.object({ value: bytes }) })]),
});

type Decoded = SignedTransaction & { reference: ReferenceBlock };

export function decodeSigned(text: string, assets: Asset[]): Decoded {
  if (text.length > MAX_CHARACTERS || text.split(/[,[{]/, MAX_JSON_ITEMS).length === MAX_JSON_ITEMS)
    refuse('is larger than any Tron transaction');
  try {
    const { raw_data: raw, signature } = text.startsWith('{') ? fromJson(text) : fromHex(text);
    const decoded = fromRaw(raw, assets);
    // A signer may yet change the expiration, and with it the id.
    if (!signature.some(({ length }) => length >= SIGNATURE_BYTES)) refuse('is not signed');
    return decoded;
  } catch (error) {
    // A library's words may quote the bytes.
    if (error instanceof InvalidInputError) throw error;
    return refuse(UNREADABLE);
  }
}

function fromHex(text: string): z.output<typeof signedSchema> {
  const encoded = hexSchema.parse(text);
  const fields = decode('Transaction', encoded);
  // The decoder skips fields that are unknown or repeated.
  if (encode('Transaction', fields).length !== encoded.length) refuse(UNREADABLE);
  return signedSchema.parse(fields);
}

/** A node goes by `raw_data` alone, while the signer has signed `txID`. */
function fromJson(text: string): z.output<typeof signedSchema> {
  const json = parseKeepingIntegers(text);
  const forBroadcastHex = z.strictObject({ transaction: z.string() }).safeParse(json).data;
  if (forBroadcastHex) return fromHex(forBroadcastHex.transaction);

  const signed = signedJsonSchema.parse(json);
  const { raw_data: raw, raw_data_hex: rawHex, txID } = signed;
  if (!rawHex && !txID) refuse('needs its txID or its raw_data_hex');
  if (rawHex?.equals(raw) === false || txID?.equals(hash('sha256', raw, 'buffer')) === false)
    refuse('has a raw_data that differs from its raw_data_hex or its txID');
  return signed;
}

function fromRaw(raw: Buffer, assets: Asset[]): Decoded {
  const fields = decode('Raw', raw);
  const { ref_block_bytes, ref_block_hash, expiration, contract } = rawSchema.parse(fields);
  // A node hashes what it has decoded and encoded again.
  if (!encode('Raw', fields).equals(raw))
    refuse('is not encoded as a node would encode it, so its id is not certain');

  const txHash = hash('sha256', raw);
  const asked = contractOf(contract[0].type, contract[0].parameter.value);
  const sent = sentOf({ txID: txHash, ret: [], raw_data: { expiration, contract: [asked] } });
  const { payment } = sent.request;
  // A contract that is no listed token may pay anything when it is told to transfer.
  const isPlain = payment && [null, ...assets.map((each) => each.contract)].includes(payment.contract);
  const relayedCall = relayedCallOf(asked);
  return {
    txHash,
    ...sent,
    payments: isPlain ? [payment] : asked.type === 'TransferAssetContract' ? [] : null,
    ...(relayedCall && { relayedCall }),
    reference: {
      heightBits: ref_block_bytes.readUInt16BE(),
      hashPart: ref_block_hash.toString('hex'),
      expiration,
    },
  };
}

/** The contract as a node's JSON has it. Nothing is read from the types that can make no payment. */
function contractOf(number: number, encoded: Buffer): Body['raw_data']['contract'][0] {
  const types = Object.keys(CONTRACT_NUMBERS) as (keyof typeof CONTRACT_NUMBERS)[];
  const type = types.find((each) => CONTRACT_NUMBERS[each] === number);
  const fields = Object.entries(type ? decode(type, encoded) : {});
  const value = fields.map(([name, each]) => [name, Buffer.isBuffer(each) ? each.toString('hex') : each]);
  return { type: type ?? '', parameter: { value: Object.fromEntries(value) } };
}

export function refuse(reason: string): never {
  throw InvalidInputError.at('rawTransaction', reason);
}
