import type { Asset, Entry } from '../../../domain';
import type { CheckRequest, EndpointAnswer } from '../../checking/checkers';
import type { CoinMove } from '../coin/coin-move';
import { coinEntries, paymentsFromReceipt, PLAIN_TRANSFER_GAS } from '../coin/coin-payments';
import { mintEntries } from '../coin/logged-mints';
import { type Dialect, receiptReaderOf, typeRules } from '../dialects/dialect';
import { isTransfer, type Log } from '../node/log';
import type { BlockStamp, EvmTransaction, Receipt } from '../node/wire';
import { numberedTokenEntries } from '../numbering';
import { tokenPayments } from '../tokens/token-payments';

/** What one endpoint has given of one transaction. Without `transaction`, the endpoint has not been asked about the coin. */
export interface Shown {
  receipt: Receipt;
  transaction: EvmTransaction | undefined;
  trace: CoinMove[] | undefined;
}

/** Null if the receipt has a Transfer that cannot be read, or lacks the coins that it should show. */
export function answerFrom(
  { receipt, transaction, trace }: Shown,
  block: BlockStamp,
  { assets, mayBeRegistered }: CheckRequest,
  weight: EndpointAnswer['weight'],
  dialect: Dialect,
): EndpointAnswer | null {
  const tokens = assets.filter(({ native }) => !native);
  const isOfOurs = (contract: string): boolean =>
    contract === '' || tokens.some((each) => each.contract === contract);
  if (receipt.malformedTransfers.some(isOfOurs)) return null;

  // Some nodes list the logs of a transaction that failed, even in its receipt.
  const hasFailed = receipt.status === 0;
  const logs = hasFailed && !dialect.logsTokenFees ? [] : receipt.logs;
  const logged = tokenEntriesIn(logs, receipt.transactionHash, block, tokens, mayBeRegistered);
  let entries = dialect.withoutFeeReserves?.(logged) ?? logged;
  const coin = transaction && assets.find(({ native }) => native);
  if (coin) {
    const moves = movesOf({ receipt, transaction, trace }, dialect);
    if (!moves) return null;
    const payments = new Map([[transaction.hash, moves]]);
    entries = entries.concat(
      coinEntries({ ...block, transactions: [transaction] }, payments, coin, dialect),
      mintEntries(receipt, block, coin, dialect),
    );
  }
  return {
    entries,
    assetIds: [...tokens, ...(coin ? [coin] : [])].map(({ id }) => id),
    // A plain payment's gas leaves nothing for a contract to run on.
    isTraced: trace !== undefined || hasFailed || receipt.gasUsed === PLAIN_TRANSFER_GAS,
    // A deposit from L1 mints, and a fee is paid, even if the transaction fails.
    succeeded: !hasFailed || entries.length > 0,
    initiator: receipt.from ?? null,
    weight,
  };
}

function movesOf(
  { receipt, transaction, trace }: Shown & { transaction: EvmTransaction },
  dialect: Dialect,
): CoinMove[] | undefined {
  if (typeRules(dialect, receipt.type).movesInReceipt && trace?.length) return trace;
  const movesIn = receiptReaderOf(dialect, receipt.type);
  if (movesIn) return movesIn(receipt);
  return receipt.status === 0 ? [] : (trace ?? paymentsFromReceipt(transaction, receipt, dialect));
}

/** The entries that these logs make for one transaction of a block. */
export function tokenEntriesIn(
  logs: Log[],
  txHash: string,
  block: BlockStamp,
  tokens: Asset[],
  mayBeRegistered?: (address: string) => boolean,
): Entry[] {
  const own = logs.filter((log) => log.transactionHash === txHash && isTransfer(log));
  const payments = tokenPayments(own, tokens, [], mayBeRegistered);
  for (const payment of payments) {
    payment.blockHeight = block.number;
    payment.blockHash = block.hash;
    payment.blockTimeMs = block.timestamp * 1000;
  }
  return numberedTokenEntries(payments, mayBeRegistered);
}
