import { Account, Operation, StrKey, TransactionBuilder, xdr } from '@stellar/stellar-base';

// The XDR in the answer of `getTransaction`.

let sequence = 0;

/** Each has a sequence number of its own. */
export function envelopeXdr(
  source: string,
  passphrase: string,
  operation = Operation.bumpSequence({ bumpTo: '1' }),
): string {
  return new TransactionBuilder(new Account(source, String(++sequence)), {
    fee: '100',
    networkPassphrase: passphrase,
  })
    .addOperation(operation)
    .setTimeout(0)
    .build()
    .toXDR();
}

/** It charges 100 stroops, and fails for lack of funds. */
export function resultXdr(succeeded: boolean): string {
  const payment = succeeded ? xdr.PaymentResult.paymentSuccess() : xdr.PaymentResult.paymentUnderfunded();
  const operations = [xdr.OperationResult.opInner(xdr.OperationResultTr.payment(payment))];
  return new xdr.TransactionResult({
    feeCharged: new xdr.Int64(100),
    result: xdr.TransactionResultResult[succeeded ? 'txSuccess' : 'txFailed'](operations),
    ext: new xdr.TransactionResultExt(0),
  }).toXDR('base64');
}

export function contractEventXdr(event: { contractId: string; topic: string[]; value: string }): string {
  const scVal = (text: string) => xdr.ScVal.fromXDR(text, 'base64');
  const body = new xdr.ContractEventV0({ topics: event.topic.map(scVal), data: scVal(event.value) });
  return new xdr.ContractEvent({
    ext: new xdr.ExtensionPoint(0),
    contractId: StrKey.decodeContract(event.contractId) as any,
    type: xdr.ContractEventType.contract(),
    body: new xdr.ContractEventBody(0, body),
  }).toXDR('base64');
}
