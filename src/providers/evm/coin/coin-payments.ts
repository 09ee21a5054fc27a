import type { Asset, Entry, Payment } from '../../../domain';
import { numberedEntries } from '../../reading/numbered-entries';
import { type Dialect, receiptReaderOf, typeRules } from '../dialects/dialect';
import { type Block, type BlockStamp, type EvmTransaction, type Receipt, ZERO_ADDRESS } from '../node/wire';
import type { CoinMove } from './coin-move';
import type { BlockPayments } from './traces';

export const PLAIN_TRANSFER_GAS = 21_000n;
/** Release 0.2.0 did not see system moves. Among the others, they would shift the numbers of stored transfers. */
export const FIRST_SYSTEM_INDEX = 1_000_000;

type CoinPayment = Payment & Pick<CoinMove, 'isSystemMove'>;

/** As `coinPayments`, numbered. */
export function coinEntries(
  block: Omit<Block, 'parentHash'>,
  payments: BlockPayments,
  asset: Asset,
  dialect: Dialect,
): Entry[] {
  const all = coinPayments(block, payments, asset, dialect);
  return [
    ...numberedEntries(all.filter(({ isSystemMove }) => !isSystemMove)),
    ...numberedEntries(
      all.filter(({ isSystemMove }) => isSystemMove),
      FIRST_SYSTEM_INDEX,
    ),
  ];
}

/**
 * The coins that moved in a block, in the order of execution. A transaction that `payments` lacks is listed with its
 * own value and no time, which marks it as unchecked. What moved outside transactions goes by the block's hash.
 */
export function coinPayments(
  block: Omit<Block, 'parentHash'>,
  payments: BlockPayments,
  asset: Asset,
  dialect: Dialect,
): CoinPayment[] {
  const inBlock = placeIn(block, asset);
  // A transaction that is listed twice ran once.
  const transactions = [...new Map(block.transactions.map((each) => [each.hash, each])).values()];
  const ofTransactions = transactions.flatMap((transaction): CoinPayment[] => {
    const { hash: txHash, type, from = null, to = null, value, mint } = transaction;
    const { paysNobody, mints } = typeRules(dialect, type);
    if (paysNobody) return [];
    const minted = mints && mint ? [{ ...inBlock, txHash, from: null, to: from, amount: mint }] : [];
    const moves = payments.get(txHash);
    const firstCall = moves?.find(({ isSystemMove }) => !isSystemMove);
    const paid = moves?.map((move) => {
      const isOwnValue =
        move === firstCall && move.from === from && move.amount === value && (to ?? move.to) === move.to;
      return { ...inBlock, txHash, ...move, needsTrace: !isOwnValue };
    });
    return [
      ...minted,
      ...(paid ?? [{ ...inBlock, txHash, from, to, amount: value ?? 0n, blockTimeMs: null }]),
    ];
  });
  const ofBlock = dialect.movesOfBlock(block).map((move) => ({ ...inBlock, txHash: block.hash, ...move }));
  return [...ofTransactions, ...ofBlock].filter(({ amount }) => amount > 0n);
}

/** What all payments of the coin in one block have in common. */
export function placeIn(block: BlockStamp, asset: Asset): Omit<Payment, 'txHash' | keyof CoinMove> {
  const { number: blockHeight, hash: blockHash, timestamp } = block;
  return { asset, memo: null, blockHeight, blockHash, blockTimeMs: timestamp * 1000 };
}

/** Some chains leave their own system transactions out of traces. Such transactions pay nothing, and have an own type or no sender. */
export function needsTrace({ type, from, value }: EvmTransaction, dialect: Dialect): boolean {
  return Boolean(value) || (typeRules(dialect, type).needsTrace === true && from !== ZERO_ADDRESS);
}

/** The transactions whose coins have yet to be read, from a trace or from a receipt. */
export function untracedIn(block: Block, payments: BlockPayments, dialect: Dialect): EvmTransaction[] {
  return block.transactions.filter((each) => {
    const moves = payments.get(each.hash);
    if (typeRules(dialect, each.type).movesInReceipt) return !moves?.length;
    return !moves && (needsTrace(each, dialect) || dialect.movesInReceipt);
  });
}

/** Without traces: the coins that the receipt shows, or else a transaction's own value, if it succeeded. */
export function paymentsFromReceipt(
  { from, to, value, gas }: EvmTransaction,
  receipt: Receipt,
  dialect: Dialect,
): CoinMove[] {
  const movesIn = receiptReaderOf(dialect, receipt.type);
  if (movesIn) return movesIn(receipt) ?? [];
  // Before Byzantium there was no status, and a failure used up all gas.
  const succeeded =
    typeof receipt.status === 'number'
      ? receipt.status === 1
      : receipt.gasUsed !== gas || gas === PLAIN_TRANSFER_GAS;
  const recipient = to ?? receipt.contractAddress;
  return succeeded && from && recipient && value ? [{ from, to: recipient, amount: value }] : [];
}
