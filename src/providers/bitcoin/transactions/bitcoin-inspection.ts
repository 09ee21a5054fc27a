import type { Asset, Entry } from '../../../domain';
import type { Call } from '../../call';
import type { Inspection } from '../../inspection';
import { PrunedError } from '../../provider-error';
import { soleAddress } from '../blocks/block';
import { coinAmong, movementsOf } from '../blocks/entries';
import type { BitcoinNode } from '../node/bitcoin-node';
import { type Mined, RECENT_BLOCKS } from './block-search';
import { locate, type Location } from './locate';
import { askById, type IndexAnswer } from './mempool';

export async function inspectOnBitcoin(
  node: BitcoinNode,
  txHash: string,
  assets: Asset[],
  call: Call,
  likelyHeights: number[] = [],
): Promise<Inspection> {
  const [answer] = (await askById(node, [txHash], call)) as [IndexAnswer];
  // The tip is read last, so that a transaction which has just left the mempool is in a block below it.
  const tip = await node.head(call);
  const recent = { lowest: tip.height - RECENT_BLOCKS + 1, highest: tip.height };
  const [location] = (await locate(
    node,
    tip,
    [{ txid: txHash, answer, likelyHeights, ...recent }],
    call,
  )) as [Location];

  if (location.kind === 'pending') return { state: 'PENDING' };
  if (location.kind === 'unseen') {
    const { searchedFrom, isLikelyPruned } = location;
    if (isLikelyPruned) throw new PrunedError(tip.oldestKept);
    const caveat = `The node has no txindex, so blocks before ${searchedFrom} were not searched. If it is older, give its blockHeight.`;
    return { state: 'UNKNOWN', caveat: searchedFrom > 0 ? caveat : null };
  }

  const { block, transaction } = location;
  const asset = coinAmong(assets);
  return {
    state: 'MINED',
    txHash,
    blockHeight: block.height,
    blockHash: block.hash,
    entries: movementsOf(transaction, block, { asset }).entries,
    ignored: asset ? emptyOutputsOf(location, asset) : [],
    caveat: null,
  };
}

function emptyOutputsOf({ block, transaction }: Mined, asset: Asset): Entry[] {
  const common = {
    txHash: transaction.txid,
    asset,
    direction: 'INBOUND',
    counterparty: soleAddress(transaction.inputs),
    memo: null,
    blockHeight: block.height,
    blockHash: block.hash,
    blockTimeMs: block.timeMs,
  } as const;
  return transaction.outputs.flatMap(({ address, amount }, eventIndex) =>
    address !== null && amount === 0n ? { ...common, address, amount, eventIndex } : [],
  );
}
