import type { Call } from '../call';
import { readBy } from '../checking/checkers';
import { ProviderError, PrunedError } from '../provider-error';
import type { RangePage, RangeRequest } from '../range-request';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import type { Node } from '../transport/pool/member';
import { readFrom } from './pooled-reads';

/** A hole in a node's history, which ends before `nextHeight`. Readers treat it as they do pruned blocks. */
export class HoleError extends PrunedError {
  constructor(nextHeight: number, message: string) {
    super(nextHeight);
    this.message = message;
  }
}

/** Like `readFrom`, but gives a page with gaps only if no other endpoint gives one without. */
export async function readAroundGaps<N extends Node>(
  pool: EndpointPool<N>,
  request: RangeRequest,
  call: Call,
  readPage: (node: N, request: RangeRequest, call: Call) => Promise<RangePage>,
): Promise<RangePage> {
  const page = await readFrom(pool, request, call, readPage);
  if (!page.gaps?.length) return page;
  for (const endpoint of pool.available('read').filter((each) => each !== page.readBy)) {
    const other = await pool.consult(endpoint, call, (node, own) => readPage(node, request, own));
    if (!(other instanceof ProviderError) && !other.gaps?.length) return readBy(endpoint, other);
  }
  return page;
}
