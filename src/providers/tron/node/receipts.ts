import { z } from 'zod';
import { type Call, withProviderTimeout } from '../../call';
import { InconsistentError, parseAnswer } from '../../provider-error';
import { decodeTransaction, type Transaction } from '../blocks/transaction';
import type { TronApi, View } from './tron-api';
import { type BareBlock, receiptSchema } from './wire';

export interface Block extends BareBlock {
  transactions: Transaction[];
}

export class NoReceiptsError extends InconsistentError {}

const receiptsSchema = z.array(receiptSchema);

/** Receipts name no block, and an empty list may mean that the node lacks them. So they must match it one by one. */
export async function withReceipts(
  api: TronApi,
  block: BareBlock,
  call: Call,
  view: View = 'wallet',
): Promise<Block | NoReceiptsError> {
  const { height, timeMs, bodies } = block;
  if (bodies.length === 0) return { ...block, transactions: [] };
  const answer = await api.ask(
    view,
    'gettransactioninfobyblocknum',
    { num: height },
    withProviderTimeout(call),
  );
  const receipts = Array.isArray(answer) ? parseAnswer(receiptsSchema, answer, 'receipts') : [];
  if (receipts.length === 0) {
    return new NoReceiptsError(
      `Provider lacks the receipts of block ${height}. A node has none from before its snapshot, or without transHistory.switch = "on". If that lasts, add an endpoint that has them.`,
    );
  }

  const byId = new Map(receipts.map((receipt) => [receipt.id, receipt]));
  const transactions: Transaction[] = [];
  for (const body of bodies) {
    const receipt = byId.get(body.txID);
    byId.delete(body.txID);
    const isMatch = receipt?.blockNumber === height && receipt.blockTimeStamp === timeMs;
    if (!isMatch || receipts.length !== bodies.length)
      return new NoReceiptsError(`Provider's receipts do not match its block ${height}.`);
    transactions.push(decodeTransaction(body, receipt));
  }
  return { ...block, transactions };
}
