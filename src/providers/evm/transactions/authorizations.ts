import type { Hex } from 'viem';
import { recoverAuthorizationAddress } from 'viem/utils';
import { z } from 'zod';
import type { Sender } from '../../transactions/transaction-reader';
import { address, type Block, type EvmTransaction, quantity } from '../node/wire';

// An EIP-7702 authorization uses a nonce of the account that signed it, whoever sends the transaction that lists it.

const hex = z.custom<Hex>((value) => typeof value === 'string');
const authorizationSchema = z.object({
  chainId: quantity,
  address: address.pipe(hex),
  nonce: quantity,
  yParity: quantity,
  r: hex,
  s: hex,
});

/** Whether the transaction lists an authorization with this sender and nonce. It may have had no effect. */
export async function listsAuthorization(
  { authorizationList }: EvmTransaction,
  { from, nonce }: Sender,
): Promise<boolean> {
  for (const each of Array.isArray(authorizationList) ? authorizationList : []) {
    const authorization = authorizationSchema.safeParse(each).data;
    if (authorization?.nonce !== nonce) continue;
    // A transaction may list an authorization whose signature is invalid.
    const signer = await recoverAuthorizationAddress({ authorization }).catch(() => undefined);
    if (signer?.toLowerCase() === from) return true;
  }
  return false;
}

/**
 * The transaction whose authorization used the nonce in this block. Anybody can list a stale one, so the sender's count
 * must show that the nonce was used here, and by no transaction of its own.
 */
export async function authorizerIn(
  block: Block,
  sender: Sender,
  countAt: (height: number) => Promise<number | undefined>,
): Promise<EvmTransaction | undefined> {
  if (block.transactions.some((each) => isSentBy(each, sender))) return undefined;
  for (const transaction of block.transactions) {
    if (!(await listsAuthorization(transaction, sender))) continue;
    const [before = Infinity, after = 0] = await Promise.all([block.number - 1, block.number].map(countAt));
    return before <= sender.nonce && sender.nonce < after ? transaction : undefined;
  }
  return undefined;
}

export function isSentBy(transaction: EvmTransaction, { from, nonce }: Sender): boolean {
  return transaction.from === from && transaction.nonce === nonce;
}
