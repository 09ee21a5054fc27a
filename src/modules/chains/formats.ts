import { StrKey } from '@stellar/stellar-base';
import { getAddress } from 'viem/utils';
import type { ProviderKind } from '../../platform/config';
import { FAMILIES, type Family } from './chain';
import { DomainInvariantError } from './domain-invariant-error';

/** A bare on-chain address, and the memo that tells apart the customers who share it. */
export interface Destination {
  address: string;
  memo: string | null;
}

/** Turns what people paste into the one spelling that is stored, or throws `DomainInvariantError`. */
export interface ChainFormat {
  destination(address: string, memo: string | null): Destination;
  txHash(text: string): string;
}

const MAX_TEXT_MEMO_BYTES = 28;
const HASH = /^(0x)?([0-9a-f]{64})$/i;

/** Addresses and hashes of bridge and push chains are opaque, except that hex has no letter case. */
export function normalizeOpaque(text: string): string {
  return /^0x[0-9a-f]+$/i.test(text) ? text.toLowerCase() : text;
}

function withoutMemo(address: string, memo: string | null): Destination {
  if (memo !== null) throw new DomainInvariantError('memo', 'only addresses on Stellar chains take a memo');
  return { address, memo };
}

function hashDigits(text: string): string {
  const digits = HASH.exec(text)?.[2];
  if (digits === undefined) throw new DomainInvariantError('txHash', 'must be a hash of 64 hex digits');
  return digits.toLowerCase();
}

const evm: ChainFormat = {
  destination(address, memo) {
    if (!/^0x[0-9a-f]{40}$/i.test(address))
      throw new DomainInvariantError('address', 'must be 0x and 40 hex digits');
    const digits = address.slice(2);
    const lowerCase = address.toLowerCase();
    const carriesChecksum = /[a-f]/.test(digits) && /[A-F]/.test(digits);
    if (carriesChecksum && getAddress(lowerCase).slice(2) !== digits) {
      throw new DomainInvariantError('address', 'has a wrong checksum, so it is probably mistyped');
    }
    return withoutMemo(lowerCase, memo);
  },
  txHash: (text) => `0x${hashDigits(text)}`,
};

const stellar: ChainFormat = {
  destination(text, memo) {
    const address = text.toUpperCase();
    if (StrKey.isValidMed25519PublicKey(address)) {
      const payload = StrKey.decodeMed25519PublicKey(address);
      const id = String(payload.readBigUInt64BE(32));
      if (memo !== null && memo !== id)
        throw new DomainInvariantError('memo', `differs from the address's id, ${id}`);
      return { address: StrKey.encodeEd25519PublicKey(payload.subarray(0, 32)), memo: id };
    }
    if (!StrKey.isValidEd25519PublicKey(address) && !StrKey.isValidContract(address)) {
      throw new DomainInvariantError('address', 'must be a G…, M… or C… address with a right checksum');
    }
    if (memo === null || Buffer.byteLength(memo) <= MAX_TEXT_MEMO_BYTES) return { address, memo };
    if (HASH.test(memo)) return { address, memo: hashDigits(memo) };
    throw new DomainInvariantError(
      'memo',
      'must be an id, text of up to 28 bytes, or a hash of 64 hex digits',
    );
  },
  txHash: hashDigits,
};

const reported: ChainFormat = {
  destination: (address, memo) => withoutMemo(normalizeOpaque(address), memo),
  txHash: normalizeOpaque,
};

const FORMATS: Record<Family, ChainFormat> = { evm, stellar, reported };

export function formatOf(provider: ProviderKind): ChainFormat {
  return FORMATS[FAMILIES[provider]];
}

/** How the text would be stored on each kind of chain, for a search that names none. */
function underEachFormat<T>(parse: (format: ChainFormat) => T): T[] {
  return Object.values(FORMATS).flatMap((format) => {
    try {
      return [parse(format)];
    } catch (error) {
      if (error instanceof DomainInvariantError) return [];
      throw error;
    }
  });
}

export function hashSpellings(text: string): string[] {
  return [...new Set(underEachFormat((format) => format.txHash(text)))];
}

export function destinationSpellings(text: string): Destination[] {
  return underEachFormat((format) => format.destination(text, null));
}
