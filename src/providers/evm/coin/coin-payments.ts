import type { Asset, Payment } from '../../../domain';
import { type Block, type EvmTransaction, OP_DEPOSIT, type Receipt, ZERO_ADDRESS } from '../node/wire';
import type { BlockPayments, CoinMove } from './traces';

const WEI_PER_GWEI = 10n ** 9n;
export const PLAIN_TRANSFER_GAS = 21_000n;
/** Arbitrum shows a retryable ticket's value here and again when it is redeemed, which is when it moves. */
const ARBITRUM_SUBMIT_RETRYABLE = 0x69;
const LAST_ORDINARY_TYPE = 4;
/** Types with which users call contracts on the OP stack, Arbitrum, zkSync and Celo. */
const CALLING_TYPES = new Set([OP_DEPOSIT, 0x65, 0x66, 0x68, 0x71, 0xff, 0x7b, 0x7c]);

/**
 * The coins that moved in a block, in the order of execution. A transaction that `payments` lacks is listed with its
 * own value and no time, which marks it as unchecked.
 */
export function coinPayments(
  block: Omit<Block, 'parentHash'>,
  payments: BlockPayments,
  asset: Asset,
): Payment[] {
  const inBlock = {
    asset,
    memo: null,
    blockHeight: block.number,
    blockHash: block.hash,
    blockTimeMs: block.timestamp * 1000,
  };
  // A transaction that is listed twice ran once.
  const transactions = [...new Map(block.transactions.map((each) => [each.hash, each])).values()];
  const ofTransactions = transactions.flatMap((transaction): Payment[] => {
    const { hash: txHash, type, from = null, to = null, value, mint } = transaction;
    if (type === ARBITRUM_SUBMIT_RETRYABLE) return [];
    // A deposit's mint goes to its sender, even if the transaction then fails.
    const minted =
      type === OP_DEPOSIT && mint ? [{ ...inBlock, txHash, from: null, to: from, amount: mint }] : [];
    const paid = payments.get(txHash)?.map((payment, position) => {
      const isOwnValue =
        position === 0 &&
        payment.from === from &&
        payment.amount === value &&
        (to ?? payment.to) === payment.to;
      return { ...inBlock, txHash, ...payment, needsTrace: !isOwnValue };
    });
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

/** Some chains leave their own system transactions out of traces. Such transactions pay nothing, and have an own type or no sender. */
export function needsTrace({ type, from, value }: EvmTransaction): boolean {
  const callsContracts = (type ?? 0) <= LAST_ORDINARY_TYPE || CALLING_TYPES.has(type ?? 0);
  return Boolean(value) || (callsContracts && from !== ZERO_ADDRESS);
}

export function untracedIn(block: Block, payments: BlockPayments): EvmTransaction[] {
  return block.transactions.filter((each) => needsTrace(each) && !payments.has(each.hash));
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
