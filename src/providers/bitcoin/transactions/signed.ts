import { hash } from 'node:crypto';
import { RawOldTx, RawTx } from '@scure/btc-signer/script';
import { InvalidInputError } from '../../../domain';
import type { SignedTransaction } from '../../transactions/transaction-reader';
import type { Network } from '../networks';
import { addressOfScript } from '../spelling/addresses';
import { paymentsOf, requestOf } from './bitcoin-execution';
import type { PendingTransaction } from './mempool';
import { MAX_OUTPUT_INDEX } from './outpoints';

/** The first bytes of a partially signed transaction, in hex and in base64. */
const PSBT = /^(70736274ff|cHNidP)/i;

/** The library's own types leave these fields as `any`. */
interface Fields {
  version: number;
  inputs: { txid: Uint8Array; index: number; finalScriptSig: Uint8Array; sequence: number }[];
  outputs: { script: Uint8Array; amount: bigint }[];
  witnesses?: Uint8Array[][];
  lockTime: number;
}

interface Decoded extends PendingTransaction {
  txid: string;
  /** Whether each input has a script or a witness. */
  isSigned: boolean;
}

/** The bytes name no network, and no call proves one. On the wrong network their inputs are never spent, so nothing ends. */
export function readSignedOnBitcoin(raw: string, network: Network): SignedTransaction {
  if (PSBT.test(raw)) refuse('is a PSBT: finalize it, and give the transaction that is extracted from it');
  const transaction =
    decodeTransaction(raw, network) ?? refuse('cannot be read as one whole transaction in hex');
  if (!transaction.isSigned) refuse('has an input that is not signed');
  const request = requestOf(transaction);
  return { txHash: transaction.txid, from: null, nonce: null, request, payments: paymentsOf(transaction) };
}

/** Undefined unless the text is one transaction that spends something. */
export function decodeTransaction(hex: string, network: Network): Decoded | undefined {
  const bytes = Buffer.from(hex, 'hex');
  if (2 * bytes.length !== hex.length) return undefined;
  try {
    const { version, inputs, outputs, witnesses, lockTime }: Fields = RawTx.decode(Uint8Array.from(bytes));
    if (inputs.length === 0 || inputs.some(({ index }) => index > MAX_OUTPUT_INDEX)) return undefined;
    const withoutWitnesses = RawOldTx.encode({ version, inputs, outputs, lockTime });
    return {
      txid: hexOf(hash('sha256', hash('sha256', withoutWitnesses, 'buffer'), 'buffer').reverse()),
      inputs: inputs.map(({ txid, index }) => ({ txid: hexOf(txid), vout: index })),
      outputs: outputs.map(({ script, amount }) => ({
        address: addressOfScript(hexOf(script), network),
        amount,
      })),
      isSigned: inputs.every(
        ({ finalScriptSig }, place) => finalScriptSig.length || witnesses?.[place]?.length,
      ),
    };
  } catch {
    return undefined;
  }
}

function hexOf(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('hex');
}

function refuse(reason: string): never {
  throw InvalidInputError.at('rawTransaction', reason);
}
