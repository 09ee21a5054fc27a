import { Account, Contract, scValToBigInt, StrKey, TransactionBuilder, xdr } from '@stellar/stellar-base';
import { z } from 'zod';
import { parseAnswer } from '../provider-error';
import type { RpcRequest } from '../transport/json-rpc';
import { ledgerNumber } from './contract-events/events-page';

/** A simulated transaction needs a source, which need not exist. */
const NOBODY = StrKey.encodeEd25519PublicKey(Buffer.alloc(32));

const simulationSchema = z.object({
  results: z.array(z.object({ xdr: z.string() })).nullish(),
  error: z.string().nullish(),
  latestLedger: ledgerNumber,
});

interface Simulated {
  /** Null if the call failed, or gave something other than a whole number. */
  value: bigint | null;
  /** The node's own words, which must not be passed on. */
  error: string;
  ledger: number;
}

/** A request to call a contract's function without sending a transaction. */
export function simulationOf(
  passphrase: string,
  contract: string,
  name: string,
  ...args: xdr.ScVal[]
): RpcRequest {
  const transaction = new TransactionBuilder(new Account(NOBODY, '0'), {
    fee: '100',
    networkPassphrase: passphrase,
  })
    .addOperation(new Contract(contract).call(name, ...args))
    .setTimeout(0)
    .build();
  return { method: 'simulateTransaction', params: { transaction: transaction.toXDR() } };
}

export function parseSimulation(answer: unknown): Simulated {
  const { results, error, latestLedger } = parseAnswer(simulationSchema, answer, 'simulation');
  return {
    value: error ? null : numberIn(results?.[0]?.xdr ?? ''),
    error: error ?? '',
    ledger: latestLedger,
  };
}

function numberIn(text: string): bigint | null {
  try {
    return scValToBigInt(xdr.ScVal.fromXDR(text, 'base64'));
  } catch {
    return null;
  }
}
