import {
  Address,
  Asset,
  FeeBumpTransaction,
  type Operation,
  scValToNative,
  type Transaction,
  TransactionBuilder,
} from '@stellar/stellar-base';
import { toBaseUnits } from '../../../domain';
import type { TransactionRequest } from '../../transactions/execution';
import { CLASSIC_DECIMALS } from '../stellar-settings';
import { stellarSpelling } from '../stellar-spelling';

/** Who sent a transaction, and what it asks for. For a fee bump, that is the inner one. Throws on what it cannot decode. */
export function readEnvelope(
  envelopeXdr: string,
  passphrase: string,
): { from: string; request: TransactionRequest } {
  const outer = TransactionBuilder.fromXDR(envelopeXdr, passphrase);
  const { source, operations } = outer instanceof FeeBumpTransaction ? outer.innerTransaction : outer;
  const [only] = operations.length === 1 ? operations : [];
  return {
    from: stellarSpelling.destination(source, null).address,
    request: { payment: only ? paymentOf(only, passphrase) : null, isRelayed: operations.some(isRelayed) },
  };
}

type AnyOperation = Transaction['operations'][number];

/** The payment names no memo: with one operation, there is no other payment that it could be taken for. */
function paymentOf(operation: AnyOperation, passphrase: string): TransactionRequest['payment'] {
  const payment = (payee: string, contract: string, units: bigint): TransactionRequest['payment'] => ({
    to: stellarSpelling.destination(payee, null).address,
    contract,
    rawAmount: String(units),
    memo: null,
  });
  const classic = (payee: string, asset: Asset, amount: string): TransactionRequest['payment'] =>
    payment(payee, asset.contractId(passphrase), toBaseUnits(amount, CLASSIC_DECIMALS));

  if (operation.type === 'payment') return classic(operation.destination, operation.asset, operation.amount);
  if (operation.type === 'createAccount')
    return classic(operation.destination, Asset.native(), operation.startingBalance);
  if (operation.type !== 'invokeHostFunction') return null;
  const call = transferIn(operation);
  return call && payment(...call);
}

function transferIn({
  func,
}: Operation.InvokeHostFunction): [payee: string, contract: string, units: bigint] | null {
  if (func.switch().name !== 'hostFunctionTypeInvokeContract') return null;
  const call = func.invokeContract();
  if (call.functionName().toString() !== 'transfer') return null;
  const [, payee, amount] = call.args();
  if (payee?.switch().name !== 'scvAddress' || amount?.switch().name !== 'scvI128') return null;
  const contract = Address.fromScAddress(call.contractAddress()).toString();
  return [Address.fromScVal(payee).toString(), contract, scValToNative(amount) as bigint];
}

/** A contract call that another account has signed for stays valid if the transaction that carried it fails. */
function isRelayed(operation: AnyOperation): boolean {
  if (operation.type !== 'invokeHostFunction') return false;
  return (operation.auth ?? []).some(
    (entry) => entry.credentials().switch().name !== 'sorobanCredentialsSourceAccount',
  );
}
