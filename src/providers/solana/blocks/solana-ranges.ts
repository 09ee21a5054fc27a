import type { Call } from '../../call';
import type { RangeReader } from '../../range-reader';
import type { RangePage, RangeRequest, Tip } from '../../range-request';
import { readAroundGaps } from '../../reading/holes';
import { addressFilterOf, readTip } from '../../reading/pooled-reads';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { SolanaNode } from '../node/solana-node';
import { readAddress } from './address-read';
import { readBlocks } from './block-read';
import { Movements } from './movements';
import { mayConcernUs } from './transaction-filter';

/** Reads each block once, when it is finalized. A slot is the height. */
export class SolanaRanges implements RangeReader {
  constructor(private readonly pool: EndpointPool<SolanaNode>) {}

  tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    return readTip(this.pool, scannedHeight, call, async (node, own) => ({
      head: await node.finalSlot(own),
      headHash: null,
    }));
  }

  readsWholeBlocks(): boolean {
    return false;
  }

  read(request: RangeRequest, call: Call): Promise<RangePage> {
    return readAroundGaps(this.pool, request, call, readPage);
  }
}

async function readPage(node: SolanaNode, request: RangeRequest, call: Call): Promise<RangePage> {
  const { from, assets, address } = request;
  await node.checkAssets(assets, call);
  const movements = new Movements(assets, addressFilterOf(request));
  const read = await (address === undefined
    ? readBlocks(node, (each) => mayConcernUs(each, movements), request, call)
    : readAddress(node, address, request, call));
  return { from, to: read.to, toHash: null, blocks: [], ...(await movements.inPage(read)) };
}
