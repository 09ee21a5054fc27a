import { Address, FeeBumpTransaction, type Transaction, TransactionBuilder } from '@stellar/stellar-base';
import type { TransactionRequest } from '../../transactions/execution';
import { addressOf, isHarmless, isRelayed, paidAssetsOf, paymentOf, signedCallsIn } from './operations';

/** A deadline below this is a ledger's number, and any other a time in milliseconds. */
const LEDGERS_END = 2 ** 32;

/** For a fee bump, all but `outer` is about the transaction inside it. */
export interface Envelope {
  outer: Transaction | FeeBumpTransaction;
  inner: Transaction;
  from: string;
  sequence: bigint;
  request: TransactionRequest;
}

export interface SequenceNumber {
  account: string;
  sequence: bigint;
}

/** Throws on what it cannot decode. */
export function readEnvelope(envelopeXdr: string, passphrase: string): Envelope {
  const outer = TransactionBuilder.fromXDR(envelopeXdr, passphrase);
  const inner = outer instanceof FeeBumpTransaction ? outer.innerTransaction : outer;
  const { operations, sequence } = inner;
  const from = addressOf(inner.source);
  const [only] = operations.length === 1 ? operations : [];
  const payment = only && paymentOf(only, passphrase);
  const [paysOnly, deadline] = [paidAssetsOf(operations, passphrase), deadlineOf(inner)];
  const request = {
    // With one operation, there is no other payment that a memo would have to tell this one from.
    payment: payment ? { ...payment, memo: null } : null,
    isRelayed: operations.some(isRelayed),
    // Only its own number. With `minSeqNum` it may skip lower ones, but their transactions can be mined before it.
    inputs: [`${from}:${sequence}`],
    ...(paysOnly && { paysOnly }),
    ...(deadline && { deadline }),
  };
  return { outer, inner, from, sequence: BigInt(sequence), request };
}

/**
 * Who sent the transaction, paid its fee, or authorised an operation that can move money. A new account also signs for
 * its trustline, beside the payment that opens it, and that makes the payment no money of its own.
 */
export function signersOf({ outer, inner, from }: Envelope): string[] {
  const operations = inner.operations.filter((each) => !isHarmless(each));
  const sources = [
    outer instanceof FeeBumpTransaction ? outer.feeSource : from,
    ...operations.map(({ source }) => source ?? from),
  ];
  const callers = operations
    .flatMap(signedCallsIn)
    .map((entry) => Address.fromScAddress(entry.credentials().address().address()).toString());
  return [...new Set([from, ...sources.map(addressOf), ...callers])];
}

/** From a name in a request's `inputs`. */
export function parseSequenceNumber(input: string): SequenceNumber {
  const [account = '', digits = ''] = input.split(':');
  return { account, sequence: BigInt(digits) };
}

/** Whether this mined transaction proves that no other with that number was mined, or ever can be. */
export function usesUp(envelope: Envelope, hasFailed: boolean, wanted: SequenceNumber): boolean {
  const { from, sequence, inner } = envelope;
  if (from !== wanted.account || sequence > wanted.sequence) return false;
  const skipsIt = inner.operations.some(
    (each) =>
      each.type === 'bumpSequence' &&
      addressOf(each.source ?? from) === from &&
      BigInt(each.bumpTo) >= wanted.sequence,
  );
  return sequence === wanted.sequence || (skipsIt && !hasFailed);
}

export function hasPassed(deadline: number, ledger: { height: number; timeMs: number }): boolean {
  return (deadline < LEDGERS_END ? ledger.height : ledger.timeMs) >= deadline + 1;
}

/** Either bound ends the transaction, and zero is no bound. */
function deadlineOf({ timeBounds, ledgerBounds }: Transaction): number | undefined {
  const timeMs = Number(timeBounds?.maxTime ?? 0) * 1000;
  if (timeMs > 0 && Number.isSafeInteger(timeMs)) return Math.max(timeMs, LEDGERS_END);
  return ledgerBounds?.maxLedger ? Math.max(1, ledgerBounds.maxLedger - 1) : undefined;
}
