import type { Call } from '../call';
import type { RangePage, RangeRequest, Tip } from '../range-request';
import { BehindError } from '../provider-error';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { Node, Work } from '../transport/pool/member';
import { readBy } from '../checking/checkers';

/** The tip of the best endpoint. One that is below our cursor lags or is on a dead fork, and the next is asked. */
export function readTip<N extends Node>(
  pool: EndpointPool<N>,
  scannedHeight: number | null,
  call: Call,
  tipOf: (node: N, call: Call) => Promise<Tip>,
): Promise<Tip> {
  return pool.use(call, async (node, own, endpoint) => {
    const tip = await tipOf(node, own);
    if (tip.head < (scannedHeight ?? 0)) throw new BehindError(tip.head, scannedHeight ?? 0);
    await pool.checkHead(endpoint, tip.head, scannedHeight, own);
    return tip;
  });
}

/** Reads a page at the endpoint that `rereadAt` names or else, if possible, at another than `firstReadBy`. */
export function readFrom<N extends Node>(
  pool: EndpointPool<N>,
  request: RangeRequest,
  call: Call,
  readPage: (node: N, request: RangeRequest, call: Call) => Promise<RangePage>,
): Promise<RangePage> {
  const { firstReadBy, rereadAt } = request;
  const work: Work<N, RangePage> = async (node, own, endpoint) =>
    readBy(endpoint, await readPage(node, request, own));
  return rereadAt === undefined ? pool.useAnother(firstReadBy, call, work) : pool.use(call, work, rereadAt);
}

/** Whose entries a page needs. Undefined means everybody's. */
export function addressFilterOf({
  address,
  mayBeRegistered,
}: RangeRequest): ((address: string) => boolean) | undefined {
  return address === undefined ? mayBeRegistered : (other) => other === address;
}
