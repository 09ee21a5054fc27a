import type { Asset, Payment } from '../../domain';
import { InconsistentError } from '../provider-error';
import type { BlockPayments, CoinMove } from './traces';
import type { Block, EvmTransaction, Receipt } from './wire';

const WEI_PER_GWEI = 10n ** 9n;
const PLAIN_TRANSFER_GAS = 21_000n;
const OP_DEPOSIT = 0x7e;
/** Arbitrum shows a retryable ticket's value here and again when it is redeemed, which is when it moves. */
const ARBITRUM_SUBMIT_RETRYABLE = 0x69;
const LAST_ORDINARY_TYPE = 4;

/**
 * The coins that moved in a block, in the order of execution. A transaction that `payments` lacks is listed with its
 * own value and no time, which marks it as unchecked.
 */
export function coinPayments(block: Block, payments: BlockPayments, asset: Asset): Payment[] {
  const inBlock = {
    asset,
    memo: null,
    blockHeight: block.number,
    blockHash: block.hash,
    blockTimeMs: block.timestamp * 1000,
  };
  const ofTransactions = block.transactions.flatMap((transaction): Payment[] => {
    const { hash: txHash, type, from = null, to = null, value, mint } = transaction;
    if (type === ARBITRUM_SUBMIT_RETRYABLE) return [];
    // A deposit's mint goes to its sender, even if the transaction then fails.
    const minted =
      type === OP_DEPOSIT && mint ? [{ ...inBlock, txHash, from: null, to: from, amount: mint }] : [];
    const paid = payments.get(txHash)?.map((payment) => ({ ...inBlock, txHash, ...payment }));
    return [
      ...minted,
      ...(paid ?? [{ ...inBlock, txHash, from, to, amount: value ?? 0n, blockTimeMs: null }]),
    ];
  });
  const withdrawals = (block.withdrawals ?? []).map(({ address, amount }) => ({
    ...inBlock,
    txHash: block.hash,
    from: null,
    to: address,
    amount: amount * WEI_PER_GWEI,
  }));
  return [...ofTransactions, ...withdrawals].filter(({ amount }) => amount > 0n);
}

/** Throws if a transaction has no trace. Some chains leave out their own system transactions, which pay nothing. */
export function assertTraced(block: Block, payments: BlockPayments): void {
  const needsTrace = ({ type, value }: EvmTransaction): boolean =>
    (type ?? 0) <= LAST_ORDINARY_TYPE || Boolean(value);
  if (block.transactions.some((transaction) => needsTrace(transaction) && !payments.has(transaction.hash))) {
    throw new InconsistentError(`Provider did not trace every transaction of block ${block.number}.`);
  }
}

/** Without traces: a transaction's own value, if it succeeded. */
export function paymentsFromReceipt({ from, to, value, gas }: EvmTransaction, receipt: Receipt): CoinMove[] {
  // Before Byzantium there was no status, and a failure used up all gas.
  const succeeded =
    typeof receipt.status === 'number'
      ? receipt.status === 1
      : receipt.gasUsed !== gas || gas === PLAIN_TRANSFER_GAS;
  const recipient = to ?? receipt.contractAddress;
  return succeeded && from && recipient && value ? [{ from, to: recipient, amount: value }] : [];
}
