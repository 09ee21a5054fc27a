import { isUtf8 } from 'node:buffer';
import { Address, scValToBigInt, xdr } from '@stellar/stellar-base';
import type { Memo } from '../../../domain';
import { splitMuxedAddress } from '../stellar-spelling';

/** Which topic names the sender and which the recipient. Payments from and to an issuer are mints and burns. */
export const TOKEN_EVENTS = new Map<string, { from?: number; to?: number }>([
  ['transfer', { from: 1, to: 2 }],
  ['mint', { to: 1 }],
  ['burn', { from: 1 }],
  ['clawback', { from: 1 }],
]);

export interface TokenEvent {
  from: string | null;
  to: string | null;
  amount: bigint;
  memo: Memo | null;
}

/** An event that may have moved money, and is not as the standard has it. */
export interface UnreadableEvent {
  /** Completes the sentence "The event …". */
  fault: string;
  /** The addresses that the event names, or null if that cannot be told. */
  parties: string[] | null;
}

interface Party {
  address: string;
  memo: Memo | null;
}

/** Null for an event that has another name, or moves nothing. */
export function decodeTokenEvent(topic: string[], value: string): TokenEvent | UnreadableEvent | null {
  let layout, parties;
  try {
    const [name, ...rest] = topic.map((each) => xdr.ScVal.fromXDR(each, 'base64'));
    layout = name?.switch().name === 'scvSymbol' ? TOKEN_EVENTS.get(name.sym().toString()) : undefined;
    parties = rest.filter(isAddress).map(decodeParty);
  } catch {
    return { fault: 'has a topic that this version cannot decode', parties: null };
  }
  if (!layout) return null;
  const named = parties.map(({ address }) => address);
  const data = decodeData(value);
  if (!data) return { fault: 'has a value that this version cannot decode', parties: named };

  const hasBoth = layout.from !== undefined && layout.to !== undefined;
  // Contract tokens written before protocol 23 put their admin before the holder of a mint or a clawback.
  const skip = !hasBoth && parties.length === 2 ? 1 : 0;
  const [from, to] = [layout.from, layout.to].map((place) => (place ? parties[place - 1 + skip] : null));
  const { amount, memo, addresses } = data;
  if (amount === 0n) return null;
  if (from === undefined || to === undefined || amount === null || amount < 0n)
    return { fault: 'does not follow the token standard', parties: [...named, ...addresses] };
  return { from: from?.address ?? null, to: to?.address ?? null, amount, memo: to?.memo ?? memo };
}

/** An amount of another type than i128 may be the id of an NFT, so it is not taken for one. */
function decodeData(value: string): { amount: bigint | null; memo: Memo | null; addresses: string[] } | null {
  try {
    const data = xdr.ScVal.fromXDR(value, 'base64');
    const entries = data.switch().name === 'scvMap' ? (data.map() ?? []) : null;
    const field = (key: string): xdr.ScVal | undefined =>
      entries
        ?.find((entry) => entry.key().switch().name === 'scvSymbol' && entry.key().sym().toString() === key)
        ?.val();
    const amount = entries ? field('amount') : data;
    const parts =
      entries?.map((entry) => entry.val()) ?? (data.switch().name === 'scvVec' ? (data.vec() ?? []) : [data]);
    return {
      amount: amount?.switch().name === 'scvI128' ? scValToBigInt(amount) : null,
      memo: decodeMemo(field('to_muxed_id')),
      addresses: parts.filter(isAddress).map((each) => decodeParty(each).address),
    };
  } catch {
    return null;
  }
}

function isAddress(value: xdr.ScVal): boolean {
  return value.switch().name === 'scvAddress';
}

/** The standard puts the G… address in a topic, but a contract token may pass on the M… address that it was given. */
function decodeParty(value: xdr.ScVal): Party {
  const text = Address.fromScVal(value).toString();
  if (!text.startsWith('M')) return { address: text, memo: null };
  const { address, memo } = splitMuxedAddress(text, null);
  return { address, memo: { type: 'id', value: String(memo) } };
}

export function decodeMemo(value: xdr.ScVal | undefined): Memo | null {
  switch (value?.switch().name) {
    case 'scvU64':
      return { type: 'id', value: value.u64().toString() };
    case 'scvBytes':
      return { type: 'bytes', value: value.bytes().toString('hex') };
    case 'scvString': {
      const bytes = Buffer.from(value.str());
      const printable = isUtf8(bytes) && !/\p{Cc}/u.test(bytes.toString());
      return printable
        ? { type: 'text', value: bytes.toString() }
        : { type: 'bytes', value: bytes.toString('hex') };
    }
    default:
      return null;
  }
}
