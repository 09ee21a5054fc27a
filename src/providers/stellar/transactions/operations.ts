import {
  Address,
  Asset,
  type Operation,
  scValToNative,
  type Transaction,
  type xdr,
} from '@stellar/stellar-base';
import { toBaseUnits } from '../../../domain';
import type { RequestedPayment } from '../../transactions/execution';
import { CLASSIC_DECIMALS } from '../stellar-settings';
import { stellarSpelling } from '../stellar-spelling';

export type AnyOperation = Transaction['operations'][number];

/** What wallets send along with payments. None of these moves money, now or later, as an offer or a new signer can. */
const HARMLESS = new Set([
  'allowTrust',
  'beginSponsoringFutureReserves',
  'bumpSequence',
  'changeTrust',
  'endSponsoringFutureReserves',
  'manageData',
  'setTrustLineFlags',
]);

export function isHarmless({ type }: AnyOperation): boolean {
  return HARMLESS.has(type);
}

/** The G… address behind an M… address. */
export function addressOf(account: string): string {
  return stellarSpelling.destination(account, null).address;
}

/** Null unless the operation pays one fixed amount. The memo is the id of an M… payee. */
export function paymentOf(operation: AnyOperation, passphrase: string): RequestedPayment | null {
  const payment = (payee: string, contract: string, units: bigint): RequestedPayment => {
    const { address, memo } = stellarSpelling.destination(payee, null);
    return { to: address, contract, rawAmount: String(units), memo };
  };
  const classic = (payee: string, asset: Asset, amount: string): RequestedPayment =>
    payment(payee, asset.contractId(passphrase), toBaseUnits(amount, CLASSIC_DECIMALS));

  if (operation.type === 'payment') return classic(operation.destination, operation.asset, operation.amount);
  if (operation.type === 'createAccount')
    return classic(operation.destination, Asset.native(), operation.startingBalance);
  if (operation.type !== 'invokeHostFunction') return null;
  const call = transferIn(operation);
  return call && payment(...call);
}

/** The contracts of the assets that the operations pay. Undefined if they do anything else. */
export function paidAssetsOf(operations: AnyOperation[], passphrase: string): string[] | undefined {
  const contracts = operations
    .filter((each) => !isHarmless(each))
    .map((each) => paidAssetOf(each, passphrase));
  return contracts.every((each) => typeof each === 'string') ? [...new Set(contracts)].sort() : undefined;
}

function paidAssetOf(operation: AnyOperation, passphrase: string): string | null | undefined {
  switch (operation.type) {
    // A path payment trades at once, and leaves no offer behind.
    case 'pathPaymentStrictReceive':
    case 'pathPaymentStrictSend':
      return operation.destAsset.contractId(passphrase);
    // Once such a balance exists, its asset is missing from `completeAssets`, so nothing is called unpaid.
    case 'createClaimableBalance':
      return operation.asset.contractId(passphrase);
    case 'accountMerge':
      return Asset.native().contractId(passphrase);
    default:
      return isRelayed(operation) ? undefined : paymentOf(operation, passphrase)?.contract;
  }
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
export function signedCallsIn(operation: AnyOperation): xdr.SorobanAuthorizationEntry[] {
  if (operation.type !== 'invokeHostFunction') return [];
  return (operation.auth ?? []).filter(
    (entry) => entry.credentials().switch().name !== 'sorobanCredentialsSourceAccount',
  );
}

export function isRelayed(operation: AnyOperation): boolean {
  return signedCallsIn(operation).length > 0;
}
