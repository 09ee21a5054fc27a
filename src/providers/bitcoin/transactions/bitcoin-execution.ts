import type { Asset } from '../../../domain';
import { type Execution, paymentMade, type TransactionRequest } from '../../transactions/execution';
import { soleAddress, type Transaction } from '../blocks/block';
import { coinAmong } from '../blocks/entries';
import type { PendingTransaction } from './mempool';
import { spellOutpoint } from './outpoints';

/** A transaction with one output is a plain payment. Of two outputs, nothing on the chain says which is the change. */
export function requestOf({ inputs, outputs }: PendingTransaction): TransactionRequest {
  const [only, another] = outputs.filter(({ amount }) => amount > 0n);
  const payment =
    only?.address && !another
      ? { to: only.address, contract: null, rawAmount: String(only.amount), memo: null }
      : null;
  return { payment, isRelayed: false, inputs: inputs.map(spellOutpoint) };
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
