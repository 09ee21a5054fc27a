// Coins that a block mints because one of its transactions logged an order for them. A mint goes by that transaction's
// hash, so that it can be explained and recovered, and has the same id if the transaction is mined again.
import type { Asset, Entry } from '../../../domain';
import type { Call } from '../../call';
import { numberedEntries } from '../../reading/numbered-entries';
import type { Dialect } from '../dialects/dialect';
import type { EvmEndpoint } from '../evm-endpoint';
import { malformedReceipt } from '../node/unreadable';
import type { Block, BlockStamp, Receipt } from '../node/wire';
import { FIRST_SYSTEM_INDEX, placeIn } from './coin-payments';

export function mintEntries(receipt: Receipt, block: BlockStamp, coin: Asset, dialect: Dialect): Entry[] {
  const { loggedMints } = dialect;
  if (!loggedMints || receipt.status === 0) return [];
  const place = { ...placeIn(block, coin), txHash: receipt.transactionHash };
  const mints = receipt.logs.flatMap(loggedMints.mintIn).map((move) => ({ ...place, ...move }));
  return numberedEntries(mints, FIRST_SYSTEM_INDEX);
}

/** Reads receipts and not a list of logs, since only receipts can be shown to be complete. Most blocks cost no call. */
export async function readMints(
  { dialect, receipts }: EvmEndpoint,
  block: Block,
  coin: Asset,
  call: Call,
): Promise<Entry[]> {
  if (block.transactions.length === 0 || !dialect.loggedMints?.mayBeIn(block.logsBloom)) return [];
  const all = await receipts.ofBlock(
    { ...block, transactions: block.transactions.map(({ hash }) => hash) },
    call,
  );
  if (all.some(({ malformedTransfers }) => malformedTransfers.includes('')))
    throw malformedReceipt(block.number);
  // A transaction that is listed twice ran once.
  const byHash = new Map(all.map((receipt) => [receipt.transactionHash, receipt]));
  return [...byHash.values()].flatMap((receipt) => mintEntries(receipt, block, coin, dialect));
}
