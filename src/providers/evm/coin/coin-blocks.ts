import { type DecodedBlock, heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import { assertLinked, type EvmNode } from '../node/evm-node';
import type { Block, Header } from '../node/wire';

export interface CoinBlocks {
  /** The headers of all blocks in the range, lowest first. */
  headers: Header[];
  /** The blocks that had to be fetched. */
  blocks: Block[];
}

/** The blocks from a height up to `end`. One that is among `decoded`, and that parent hashes lead to, is not fetched. */
export async function coinBlocks(
  node: EvmNode,
  { from, end, decoded }: { from: number; end: Header; decoded: DecodedBlock[] },
  call: Call,
): Promise<CoinBlocks> {
  const known = decoded.flatMap(headerOf);
  const knownHeights = new Set(known.map(({ number }) => number));
  const missing = heightsBetween(from, end.number).filter((height) => !knownHeights.has(height));
  const blocks = await node.blocks(missing, call);
  if (known.length === 0) {
    assertLinked(blocks, end);
    return { headers: blocks, blocks };
  }
  const headers = ancestry(end, [...known, ...blocks]);
  const lowest = headers[0]?.number ?? Infinity;
  const isWhole =
    known.every(({ number }) => number >= lowest) && blocks.every((each) => headers.includes(each));
  // Otherwise some were kept from a fork that has been left.
  return isWhole ? { headers, blocks } : coinBlocks(node, { from, end, decoded: [] }, call);
}

export function headerOf({ height, hash, header }: DecodedBlock): Header[] {
  return header
    ? [{ number: height, hash, parentHash: header.parentHash, timestamp: header.timeMs / 1000 }]
    : [];
}

/** `end` and its ancestors, as far as the candidates have them without a break. Lowest first. */
function ancestry(end: Header, candidates: Header[]): Header[] {
  const byHash = new Map(candidates.map((header) => [header.hash, header]));
  const headers: Header[] = [];
  for (let header = byHash.get(end.hash); header; header = byHash.get(header.parentHash)) {
    headers.unshift(header);
    // A false node's hashes could lead in a circle.
    byHash.delete(header.hash);
  }
  return headers;
}
