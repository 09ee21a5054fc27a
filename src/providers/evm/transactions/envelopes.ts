import type { Hex, TransactionSerializableGeneric } from 'viem';
import {
  concatHex,
  fromRlp,
  hashTypedData,
  keccak256,
  parseTransaction,
  recoverAddress,
  toBytes,
  toHex,
  toRlp,
} from 'viem/utils';

type Parsed = Pick<
  TransactionSerializableGeneric,
  'chainId' | 'nonce' | 'to' | 'value' | 'data' | 'r' | 's' | 'yParity'
>;
type Decoded = Parsed & { hash: Hex; type: number; from: Hex };

/** Gives null for a transaction that is not signed, and throws for one that is malformed. */
type Decoder = (bytes: Hex) => Promise<Decoded | null>;

/** A legacy transaction has no type. Its first byte opens a list, and is at least this. */
const LIST = 0xc0;

const standard: Decoder = async (bytes) => withSigner(bytes, parseTransaction(bytes));

// The parsers of single networks take long to load, so they wait for their first transaction.
const DECODERS: Record<number, Decoder | undefined> = {
  0x01: standard,
  0x02: standard,
  0x03: async (bytes) => standard(withoutBlobs(bytes)),
  0x04: standard,
  0x71: decodeZksync,
  0x7b: async (bytes) => withSigner(bytes, (await import('viem/celo')).parseTransaction(bytes)),
};

/** Undefined for a type that no wallet of a known network signs. */
export function decoderOf(bytes: Hex): Decoder | undefined {
  const first = firstByte(bytes);
  return first >= LIST ? standard : DECODERS[first];
}

/** For the types whose last three fields sign all the others. */
async function withSigner(bytes: Hex, parsed: Parsed): Promise<Decoded | null> {
  const { chainId, r, s, yParity } = parsed;
  if (!r || !s || yParity === undefined || BigInt(r) === 0n) return null;
  const type = firstByte(bytes) >= LIST ? 0 : firstByte(bytes);
  const signed = type
    ? concatHex([toHex(type, { size: 1 }), toRlp(fieldsOf(bytes).slice(0, -3))])
    : toRlp([...(fromRlp(bytes) as Hex[]).slice(0, -3), ...legacyTail(chainId)]);
  const from = await recoverAddress({ hash: keccak256(signed), signature: { r, s, yParity } });
  return { ...parsed, hash: keccak256(bytes), type, from };
}

/** What EIP-155 has a legacy transaction sign in place of its signature. */
function legacyTail(chainId: number | undefined): Hex[] {
  return chainId ? [toHex(toBytes(chainId)), '0x', '0x'] : [];
}

/** A node is given a transaction's blobs in a list around it, which its hash leaves out. */
function withoutBlobs(bytes: Hex): Hex {
  const [inner] = fieldsOf(bytes);
  return Array.isArray(inner) ? concatHex(['0x03', toRlp(inner)]) : bytes;
}

/** The sender is named, since it may be a contract that checks the signature in its own way. */
async function decodeZksync(bytes: Hex): Promise<Decoded | null> {
  const { chainConfig, parseEip712Transaction } = await import('viem/zksync');
  const parsed = parseEip712Transaction(bytes);
  const { from, customSignature } = parsed;
  if (!customSignature || customSignature === '0x') return null;
  const digest = hashTypedData(chainConfig.custom.getEip712Domain(parsed));
  return { ...parsed, from, type: 0x71, hash: keccak256(concatHex([digest, keccak256(customSignature)])) };
}

function firstByte(bytes: Hex): number {
  return Number(bytes.slice(0, 4));
}

function fieldsOf(typed: Hex): (Hex | Hex[])[] {
  return fromRlp(`0x${typed.slice(4)}`) as (Hex | Hex[])[];
}
