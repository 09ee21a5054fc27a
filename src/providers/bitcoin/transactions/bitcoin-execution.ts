import type { Asset } from '../../../domain';
import { type Execution, paymentMade, type TransactionRequest } from '../../transactions/execution';
import { type Coin, fundersOf, type Outpoint, soleAddress, type Transaction } from '../blocks/block';
import { coinAmong } from '../blocks/entries';
import { spellOutpoint } from './outpoints';

/** A transaction with more is a batch or a sweep, and finding its change would take a call for each input. */
const MOST_OF_PLAIN_PAYMENT = { inputs: 50, outputs: 2 };

interface Parts {
  inputs: Outpoint[];
  outputs: Coin[];
}

/** Whether telling its payee from its change takes the addresses of its inputs. */
export function needsFunders({ inputs, outputs }: Parts): boolean {
  const { length } = outputs.filter(({ amount }) => amount > 0n);
  return length === MOST_OF_PLAIN_PAYMENT.outputs && inputs.length <= MOST_OF_PLAIN_PAYMENT.inputs;
}

/** It is a plain payment if it has one output besides change. Change to a new address cannot be told from a payment. */
export function requestOf(parts: Parts, funders: string[]): TransactionRequest {
  const isChange = ({ address }: Coin): boolean =>
    needsFunders(parts) && funders.some((each) => each === address);
  const [only, another] = parts.outputs.filter((output) => output.amount > 0n && !isChange(output));
  const payment =
    only?.address && !another
      ? { to: only.address, contract: null, rawAmount: String(only.amount), memo: null }
      : null;
  return { payment, isRelayed: false, inputs: parts.inputs.map(spellOutpoint) };
}

/** A transaction that is mined has done all that it asked for. Its change is among its payments. */
export function executionOf(transaction: Transaction, assets: Asset[]): Execution {
  const coin = coinAmong(assets);
  const from = soleAddress(transaction.inputs);
  return {
    from,
    nonce: null,
    request: requestOf(transaction, fundersOf(transaction)),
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
