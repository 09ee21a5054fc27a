import { hash } from 'node:crypto';
import { FeeBumpTransaction, Keypair, type Transaction, xdr } from '@stellar/stellar-base';
import { type Asset, InvalidInputError } from '../../../domain';
import type { RequestedPayment } from '../../transactions/execution';
import type { SignedTransaction } from '../../transactions/transaction-reader';
import { decodeMemo } from '../contract-events/token-events';
import { readEnvelope } from './envelope';
import { addressOf, isHarmless, paymentOf, signedCallsIn } from './operations';
import { decoded } from './stellar-execution';

/** About three times what the network takes. Anything larger would only cost time and memory. */
const MAX_CHARACTERS = 500_000;

export function readSignedOnStellar(raw: string, assets: Asset[], passphrase: string): SignedTransaction {
  if (raw.length > MAX_CHARACTERS) refuse('is larger than any Stellar transaction');
  const envelope = decoded(() => readEnvelope(raw, passphrase));
  // The decoder skips what is not base64.
  if (envelope?.outer.toXDR() !== raw) refuse('cannot be read as one whole transaction envelope in base64');
  const { outer, inner, from, request } = envelope;
  for (const each of new Set([outer, inner])) assertSigned(each);

  const calls = inner.operations.flatMap(signedCallsIn).map((entry) => entry.toXDR());
  return {
    txHash: outer.hash().toString('hex'),
    from,
    nonce: null,
    request,
    payments: decoded(() => paymentsOf(inner, assets, passphrase)) ?? null,
    ...(calls.length > 0 && { relayedCall: hash('sha256', Buffer.concat(calls)) }),
  };
}

/**
 * A signature covers the network's passphrase, and its hint is the end of its key. Only the keys of the accounts that
 * the transaction names are known, so another signer's signature tells nothing.
 */
function assertSigned(transaction: Transaction | FeeBumpTransaction): void {
  if (transaction.signatures.length === 0) refuse('is not signed');
  const accounts =
    transaction instanceof FeeBumpTransaction
      ? [transaction.feeSource]
      : [transaction.source, ...transaction.operations.flatMap(({ source }) => source ?? [])];
  const keys = accounts.map((account) => Keypair.fromPublicKey(addressOf(account)));
  const signedHash = transaction.hash();
  for (const each of transaction.signatures) {
    const hinted = keys.find((key) => key.signatureHint().equals(each.hint()));
    if (hinted && !decoded(() => hinted.verify(signedHash, each.signature())))
      refuse('is signed for another network, or was changed after it was signed');
  }
}

function paymentsOf(inner: Transaction, assets: Asset[], passphrase: string): RequestedPayment[] | null {
  const payments: RequestedPayment[] = [];
  for (const operation of inner.operations.filter((each) => !isHarmless(each))) {
    const payment = paymentOf(operation, passphrase);
    const isCall = operation.type === 'invokeHostFunction';
    // A contract that is no listed token may pay anything when it is told to transfer.
    if (!payment || (isCall && !assets.some(({ contract }) => contract === payment.contract))) return null;
    payments.push({ ...payment, memo: payment.memo ?? (isCall ? null : memoOf(inner)) });
  }
  return payments;
}

/** The transaction's memo, as the events of its classic payments carry it. */
function memoOf({ memo: { type, value } }: Transaction): string | null {
  if (value === null) return null;
  if (type === 'id') return String(value);
  const bytes = Buffer.from(value);
  return decodeMemo(type === 'text' ? xdr.ScVal.scvString(bytes) : xdr.ScVal.scvBytes(bytes))?.value ?? null;
}

function refuse(reason: string): never {
  throw InvalidInputError.at('rawTransaction', reason);
}
