import { isUtf8 } from 'node:buffer';
import { Address, scValToBigInt, xdr } from '@stellar/stellar-base';
import type { Memo } from '../../domain';
import { ProviderError } from '../provider-error';

/** Which topic holds the sender and which the recipient. Payments from and to an issuer are mints and burns. */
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

/** Null for an event that only shares its name with the standard's, or moves nothing. */
export function decodeTokenEvent(topic: string[], value: string): TokenEvent | null {
  const [name, ...rest] = topic.map(decodeXdr);
  const layout = name?.switch().name === 'scvSymbol' ? TOKEN_EVENTS.get(name.sym().toString()) : undefined;
  if (!layout) return null;

  const parties = rest.filter((each) => each.switch().name === 'scvAddress');
  const hasBoth = layout.from !== undefined && layout.to !== undefined;
  // Contract tokens written before protocol 23 put their admin before the holder of a mint or a clawback.
  const skip = !hasBoth && parties.length === 2 ? 1 : 0;
  const partyAt = (place: number | undefined): string | null | undefined => {
    if (place === undefined) return null;
    const party = parties[place - 1 + skip];
    return party && Address.fromScVal(party).toString();
  };
  const [from, to] = [partyAt(layout.from), partyAt(layout.to)];

  const data = decodeXdr(value);
  const entries = data.switch().name === 'scvMap' ? (data.map() ?? []) : null;
  const field = (key: string): xdr.ScVal | undefined =>
    entries
      ?.find((entry) => entry.key().switch().name === 'scvSymbol' && entry.key().sym().toString() === key)
      ?.val();
  const amountValue = entries ? field('amount') : data;
  const amount = amountValue?.switch().name === 'scvI128' ? scValToBigInt(amountValue) : 0n;

  if (from === undefined || to === undefined || amount <= 0n) return null;
  return { from, to, amount, memo: decodeMemo(field('to_muxed_id')) };
}

function decodeXdr(base64: string): xdr.ScVal {
  try {
    return xdr.ScVal.fromXDR(base64, 'base64');
  } catch {
    throw new ProviderError('bad_data', 'Provider sent an event whose XDR cannot be read.');
  }
}

function decodeMemo(value: xdr.ScVal | undefined): Memo | null {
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
