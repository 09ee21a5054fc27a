import { StrKey } from '@stellar/stellar-base';
import { InvalidInputError } from '../../domain';
import type { Destination, Spelling } from '../chain-family';
import { hexHashDigits, parseHexTxHash } from '../spelling/hex-hash';

const MAX_TEXT_MEMO_BYTES = 28;

export const stellarSpelling: Spelling = {
  destination(text, memo) {
    const address = text.toUpperCase();
    if (StrKey.isValidMed25519PublicKey(address)) return splitMuxedAddress(address, memo);
    if (!StrKey.isValidEd25519PublicKey(address) && !StrKey.isValidContract(address)) {
      throw InvalidInputError.at('address', 'must be a G…, M… or C… address with a right checksum');
    }
    if (memo === null || Buffer.byteLength(memo) <= MAX_TEXT_MEMO_BYTES) return { address, memo };
    const hashMemo = hexHashDigits(memo);
    if (hashMemo !== undefined) return { address, memo: hashMemo };
    throw InvalidInputError.at('memo', 'must be an id, text of up to 28 bytes, or a hash of 64 hex digits');
  },
  txHash: parseHexTxHash,
};

/** An M… address is a G… address and an id memo in one. */
export function splitMuxedAddress(address: string, memo: string | null): Destination {
  const payload = StrKey.decodeMed25519PublicKey(address);
  const id = String(payload.readBigUInt64BE(32));
  if (memo !== null && memo !== id)
    throw InvalidInputError.at('memo', `differs from the address's id, ${id}`);
  return { address: StrKey.encodeEd25519PublicKey(payload.subarray(0, 32)), memo: id };
}
