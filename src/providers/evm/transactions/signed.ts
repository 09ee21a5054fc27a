import type { Hex } from 'viem';
import { keccak256 } from 'viem/utils';
import { type Asset, InvalidInputError } from '../../../domain';
import type { SignedTransaction } from '../../transactions/transaction-reader';
import { decoderOf } from './envelopes';
import { requestOf } from './request';

/** Makes no call, since a transaction that is accepted names its network. */
export async function readSignedOnEvm(
  raw: string,
  network: string | null,
  assets: Asset[],
): Promise<SignedTransaction> {
  const digits = raw.replace(/^0x/i, '').toLowerCase();
  if (!/^[0-9a-f]+$/.test(digits) || digits.length % 2 !== 0) refuse('must be a signed transaction in hex');
  const bytes: Hex = `0x${digits}`;
  const decode = decoderOf(bytes) ?? refuse('is of a type that is not known: watch it by its txHash');
  // The library's errors quote the bytes.
  const decoded = await decode(bytes).catch(() => refuse('cannot be read as one whole transaction'));
  if (!decoded) refuse('is not signed');

  const { hash, type, from, chainId, nonce = 0, value, data: input = '0x' } = decoded;
  // Such a transaction may pay on another network, while its nonce on this one says that it never will.
  if (!chainId) refuse('has no chain id, so it is valid on every network: sign it as EIP-155 says');
  if (String(chainId) !== network) refuse(`is for another network than chain id ${String(network)}`);

  const [sender, to] = [from.toLowerCase(), decoded.to?.toLowerCase()];
  const request = requestOf({ type, from: sender, to, value, input });
  // A contract that is no listed token may do anything when its `transfer` is called.
  const isPlain = request.paysOnly?.every(
    (paid) => paid === null || assets.some(({ contract }) => contract === paid),
  );
  return {
    txHash: hash,
    from: sender,
    nonce,
    request,
    payments: isPlain ? [request.payment ?? []].flat() : null,
    ...(request.isRelayed && { relayedCall: keccak256(`${to ?? '0x'}${input.slice(2)}` as Hex) }),
  };
}

function refuse(reason: string): never {
  throw InvalidInputError.at('rawTransaction', reason);
}
