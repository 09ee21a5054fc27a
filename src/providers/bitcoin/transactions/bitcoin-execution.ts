import type { Asset } from '../../../domain';
import {
  type Execution,
  paymentMade,
  type RequestedPayment,
  type TransactionRequest,
} from '../../transactions/execution';
import { soleAddress, type Transaction } from '../blocks/block';
import { coinAmong } from '../blocks/entries';
import type { PendingTransaction } from './mempool';
import { spellOutpoint } from './outpoints';

/** A transaction with one output is a plain payment. Of two outputs, nothing on the chain says which is the change. */
export function requestOf(transaction: PendingTransaction): TransactionRequest {
  const { inputs, outputs } = transaction;
  const [payment = null] =
    outputs.filter(({ amount }) => amount > 0n).length === 1 ? paymentsOf(transaction) : [];
  return { payment, paysOnly: [null], isRelayed: false, inputs: inputs.map(spellOutpoint) };
}

/** Change is among them. */
export function paymentsOf({ outputs }: PendingTransaction): RequestedPayment[] {
  return outputs.flatMap(({ address: to, amount }) =>
    to !== null && amount > 0n ? { to, contract: null, rawAmount: String(amount), memo: null } : [],
  );
}

/** A transaction that is mined has done all that it asked for. Its change is among its payments. */
export function executionOf(transaction: Transaction, assets: Asset[]): Execution {
  const coin = coinAmong(assets);
  const from = soleAddress(transaction.inputs);
  return {
    from,
    nonce: null,
    request: requestOf(transaction),
    failure: null,
    mayRunAgain: false,
    isCancellation: false,
    payments: transaction.outputs.flatMap(({ address: to, amount }) =>
      coin && to !== null && amount > 0n ? paymentMade(coin, { from, to, amount }) : [],
    ),
    completeAssets: coin ? [coin.symbol] : [],
    otherPayees: [],
  };
}
