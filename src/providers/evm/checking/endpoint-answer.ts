import type { Asset, Entry } from '../../../domain';
import type { CheckRequest, EndpointAnswer } from '../../checking/checkers';
import { numberedEntries } from '../../reading/numbered-entries';
import { coinPayments, paymentsFromReceipt, PLAIN_TRANSFER_GAS } from '../coin/coin-payments';
import type { CoinMove } from '../coin/traces';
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

/** Null if the receipt has a Transfer that cannot be read. */
export function answerFrom(
  { receipt, transaction, trace }: Shown,
  block: BlockStamp,
  { assets, mayBeRegistered }: CheckRequest,
  weight: EndpointAnswer['weight'],
): EndpointAnswer | null {
  const tokens = assets.filter(({ native }) => !native);
  const isOfOurs = (contract: string): boolean =>
    contract === '' || tokens.some((each) => each.contract === contract);
  if (receipt.malformedTransfers.some(isOfOurs)) return null;

  // Some nodes list the logs of a transaction that failed, even in its receipt.
  const hasFailed = receipt.status === 0;
  const logs = hasFailed ? [] : receipt.logs;
  const coin = transaction && assets.find(({ native }) => native);
  let coins: Entry[] = [];
  if (coin) {
    const moves = hasFailed ? [] : (trace ?? paymentsFromReceipt(transaction, receipt));
    const payments = coinPayments(
      { ...block, transactions: [transaction] },
      new Map([[transaction.hash, moves]]),
      coin,
    );
    coins = numberedEntries(payments);
  }
  return {
    entries: [...tokenEntriesIn(logs, receipt.transactionHash, block, tokens, mayBeRegistered), ...coins],
    assetIds: [...tokens, ...(coin ? [coin] : [])].map(({ id }) => id),
    // A plain payment's gas leaves nothing for a contract to run on.
    isTraced: trace !== undefined || hasFailed || receipt.gasUsed === PLAIN_TRANSFER_GAS,
    // An OP-stack deposit mints even if it fails.
    succeeded: !hasFailed || coins.length > 0,
    initiator: receipt.from ?? null,
    weight,
  };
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
