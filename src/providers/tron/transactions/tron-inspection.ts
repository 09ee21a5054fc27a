import { type Asset, entriesOf, isListed, type Payment, unlistedAsset } from '../../../domain';
import type { Call } from '../../call';
import type { Inspection } from '../../inspection';
import { Movements, placed } from '../blocks/movements';
import { transferSchema } from '../blocks/transaction';
import type { MinedTransaction, TronNode } from '../node/tron-node';
import { addressOf } from '../tron-spelling';

const UNTRACED =
  'TRX that contracts sent is not shown, since the provider may lack its internal transactions.';
const ODD_LOG = 'A listed token logged a Transfer that cannot be read.';

export async function inspectOnTron(
  node: TronNode,
  txHash: string,
  listed: Asset[],
  call: Call,
): Promise<Inspection> {
  const mined = await node.transaction(txHash, call);
  if (!mined)
    return { state: 'UNKNOWN', caveat: 'On Tron, a transaction that is not mined yet is unknown too.' };

  const { transaction, block } = mined;
  const sample = { height: block.height, transactions: [transaction] };
  const isTraced = node.chain.traces && node.internal.areShownIn(sample);
  const contracts = new Set(transaction.moves.map(({ contract }) => contract && addressOf(contract)));
  for (const { contract } of listed) contracts.delete(contract);
  const ofListed = new Movements(listed, isTraced);
  const others = new Movements([...listed, ...[...contracts].map(unlistedAsset)], isTraced)
    .payments(transaction, block)
    .filter(({ asset, amount }) => !isListed(asset) || amount === 0n);

  const mayLackCoins =
    node.chain.traces &&
    listed.some(({ native }) => native) &&
    (await node.internal.mayBeMissingIn(sample, call));
  return {
    state: transaction.failure === null ? 'MINED' : 'FAILED',
    txHash,
    blockHeight: block.height,
    blockHash: block.hash,
    entries: ofListed.entries(transaction, block),
    ignored: [...others, ...trc10PaymentsOf(mined)].flatMap((payment) => entriesOf(payment, 0, 0)),
    caveat: ofListed.unreadable(transaction).length > 0 ? ODD_LOG : mayLackCoins ? UNTRACED : null,
  };
}

/** Such a token cannot be listed. It is shown, since anybody can issue one under a well-known name. */
function trc10PaymentsOf({ body, transaction: { id, sender }, block }: MinedTransaction): Payment[] {
  const [{ type, parameter }] = body.raw_data.contract;
  const transfer = type === 'TransferAssetContract' && transferSchema.safeParse(parameter.value).data;
  if (!transfer) return [];
  const parties = { from: sender && addressOf(sender), to: addressOf(transfer.to_address) };
  const asset = unlistedAsset('TRC-10', 0);
  return [{ ...placed(id, block), ...parties, asset, amount: transfer.amount, memo: null }];
}
