import { hash } from 'node:crypto';
import type { Asset } from '../../../domain';
import { type Execution, paymentMade, type TransactionRequest } from '../../transactions/execution';
import type { Sent } from '../../transactions/transaction-reader';
import { Movements } from '../blocks/movements';
import { senderSchema, transferSchema, triggerSchema } from '../blocks/transaction';
import type { MinedTransaction } from '../node/tron-node';
import type { Body } from '../node/wire';
import { addressOf, digitsOf } from '../tron-spelling';

const TOKEN_TRANSFER = /^a9059cbb([0-9a-f]{64})([0-9a-f]{64})/i;
/** The selector of `permitTransfer`, by which GasFree's relayers carry out a signed order. */
const GAS_FREE_TRANSFER = /^6f21b898/i;

type Contract = Body['raw_data']['contract'][0];

export function sentOf({
  raw_data: {
    contract: [contract],
    expiration,
  },
}: Body): Sent {
  const sender = senderSchema.safeParse(contract.parameter.value).data?.owner_address;
  const payment = paymentAskedFor(contract);
  const request = {
    payment,
    ...(payment && { paysOnly: [payment.contract] }),
    isRelayed: relayedCallOf(contract) !== undefined,
    deadline: expiration,
  };
  return { from: sender ? addressOf(sender) : null, nonce: null, request };
}

/** A hash of the signed order that the transaction carries, if it is of a kind that we know. */
export function relayedCallOf({ type, parameter }: Contract): string | undefined {
  const call = type === 'TriggerSmartContract' && triggerSchema.safeParse(parameter.value).data;
  return call && GAS_FREE_TRANSFER.test(call.data)
    ? hash('sha256', call.contract_address + call.data)
    : undefined;
}

/** `withInternal` if the node shows what contracts sent. */
export function executionOf(
  { body, transaction, block }: MinedTransaction,
  assets: Asset[],
  withInternal: boolean,
): Execution {
  const { failure, called, moves } = transaction;
  const { from, request } = sentOf(body);
  const movements = new Movements(assets, withInternal);
  const payments = movements.payments(transaction, block).filter(({ amount }) => amount > 0n);
  const unreadable = movements.unreadable(transaction);
  const isComplete = (asset: Asset): boolean => {
    if (asset.native) return withInternal || called === null;
    // A token that was told to pay and logged nothing may have paid all the same. Its result says nothing: USDT's is false.
    const isSilent =
      asset.contract === request.payment?.contract && !payments.some((each) => each.asset === asset);
    return !isSilent && !unreadable.includes(asset);
  };
  const otherPayees = moves.flatMap(({ contract, to }) =>
    contract && to && !assets.some((asset) => asset.contract === addressOf(contract)) ? addressOf(to) : [],
  );
  return {
    from,
    nonce: null,
    request,
    failure: failure === null ? null : 'The transaction failed',
    mayRunAgain: failure !== null && request.isRelayed,
    isCancellation: false,
    payments: payments.map((payment) => paymentMade(payment.asset, payment)),
    completeAssets: assets
      .filter((asset) => failure !== null || isComplete(asset))
      .map(({ symbol }) => symbol),
    otherPayees: [...new Set(otherPayees)].sort(),
  };
}

function paymentAskedFor({ type, parameter: { value } }: Contract): TransactionRequest['payment'] {
  const transfer = type === 'TransferContract' && transferSchema.safeParse(value).data;
  if (transfer)
    return {
      to: addressOf(transfer.to_address),
      contract: null,
      rawAmount: String(transfer.amount),
      memo: null,
    };

  const call = type === 'TriggerSmartContract' ? triggerSchema.safeParse(value).data : undefined;
  const [, to, amount] = TOKEN_TRANSFER.exec(call?.data ?? '') ?? [];
  if (!call || !to || !amount) return null;
  const contract = addressOf(call.contract_address);
  return { to: addressOf(digitsOf(to)), contract, rawAmount: String(BigInt(`0x${amount}`)), memo: null };
}
