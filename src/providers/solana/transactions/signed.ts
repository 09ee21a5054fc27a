import { createPublicKey, verify } from 'node:crypto';
import { base58, base64 } from '@scure/base';
import { getCompiledTransactionMessageDecoder } from '@solana/transaction-messages';
import { getTransactionDecoder } from '@solana/transactions';
import { InvalidInputError } from '../../../domain';
import { NEWEST_VERSION } from '../node/wire';
import { instructionOf, type Message } from './message';

/** The largest transaction has 4,096 bytes. The bound also limits the time that base58 takes. */
const MAX_CHARACTERS = 5600;

interface Decoded {
  txHash: string;
  feePayer: string;
  message: Message;
}

interface Parts extends Omit<Decoded, 'txHash'> {
  signature: Uint8Array | null;
  signedBytes: Uint8Array;
  hasTrailingBytes: boolean;
}

/** Throws `InvalidInputError`. Other signers may sign later, since the hash is the fee payer's signature. */
export function decodeSigned(raw: string): Decoded {
  if (raw.length > MAX_CHARACTERS) throw refusal('is longer than any Solana transaction');
  const parts = partsOf(raw, base58) ?? partsOf(raw, base64);
  if (!parts)
    throw refusal(`must be a Solana transaction of at most version ${NEWEST_VERSION}, in base64 or base58`);
  const { signature, signedBytes, feePayer, message } = parts;
  if (parts.hasTrailingBytes) throw refusal('has bytes after its end');
  if (!signature) throw refusal("lacks the fee payer's signature, which is its hash");
  // With another message's signature, this one's expiry would be taken for that one's.
  if (!verify(null, signedBytes, publicKeyOf(feePayer), signature))
    throw refusal("has a fee payer's signature that does not match it");
  return { txHash: base58.encode(signature), feePayer, message };
}

function partsOf(raw: string, encoding: { decode(text: string): Uint8Array }): Parts | undefined {
  try {
    const { messageBytes, signatures } = getTransactionDecoder().decode(encoding.decode(raw));
    const [compiled, end] = getCompiledTransactionMessageDecoder().read(messageBytes, 0);
    const keys = compiled.staticAccounts;
    const [feePayer] = keys;
    if (!feePayer) return undefined;
    const instructions =
      compiled.version === 1
        ? compiled.instructionHeaders.map(({ programAccountIndex }, index) => {
            const payload = compiled.instructionPayloads[index];
            return instructionOf(
              keys,
              programAccountIndex,
              payload?.instructionAccountIndices,
              payload?.instructionData,
            );
          })
        : compiled.instructions.map(({ programAddressIndex, accountIndices, data }) =>
            instructionOf(keys, programAddressIndex, accountIndices, data),
          );
    return {
      feePayer,
      message: { blockhash: compiled.lifetimeToken, instructions },
      signature: signatures[feePayer] ?? null,
      signedBytes: Uint8Array.from(messageBytes),
      hasTrailingBytes: end < messageBytes.length,
    };
  } catch {
    // The library's errors hold the bytes.
    return undefined;
  }
}

function publicKeyOf(address: string): ReturnType<typeof createPublicKey> {
  const x = Buffer.from(base58.decode(address)).toString('base64url');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

function refusal(reason: string): InvalidInputError {
  return InvalidInputError.at('rawTransaction', reason);
}
