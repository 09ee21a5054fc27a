import type { ReadPurpose } from '../../domain';
import type { Call } from '../call';
import { readBy } from '../checking/checkers';
import { BehindError } from '../provider-error';
import type { RangePage, RangeRequest, Tip } from '../range-request';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { Node, Work } from '../transport/pool/member';

/** The tip of the best endpoint. An endpoint that is below our cursor lags or is on a dead fork, and the next is asked. */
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

/** Healing starts at the endpoint whose turn it is. Confirming avoids the endpoint that read the blocks at the head. */
export function useEndpointFor<N extends Node, T>(
  purpose: ReadPurpose,
  pool: EndpointPool<N>,
  call: Call,
  work: Work<N, T>,
): Promise<T> {
  if (purpose.kind === 'healing') return pool.use(call, work, purpose.endpoint);
  return pool.useAnother(purpose.kind === 'confirming' ? purpose.firstReadBy : undefined, call, work);
}

/** Reads a page, and notes which endpoint gave it. */
export function readFrom<N extends Node>(
  pool: EndpointPool<N>,
  request: RangeRequest,
  call: Call,
  readPage: (node: N, request: RangeRequest, call: Call) => Promise<RangePage>,
): Promise<RangePage> {
  return useEndpointFor(request.purpose, pool, call, async (node, own, endpoint) =>
    readBy(endpoint, await readPage(node, request, own)),
  );
}

/** Whose entries a page needs. Undefined means everybody's. */
export function addressFilterOf({
  address,
  mayBeRegistered,
}: RangeRequest): ((address: string) => boolean) | undefined {
  return address === undefined ? mayBeRegistered : (other) => other === address;
}
