import type { Entry, Posting } from '../../domain';
import type { Call } from '../call';
import { readBy } from '../checking/checkers';
import { BehindError, NetworkResetError, ProviderError } from '../provider-error';
import type { RangeReader } from '../range-reader';
import type { RangePage, RangeRequest, Tip } from '../range-request';
import type { EndpointPool } from '../transport/pool/endpoint-pool';
import { LedgerRead } from './ledger-read';
import type { StellarNode } from './stellar-node';

/** The genesis ledger, 1, has no transactions, and no node keeps it. */
const FIRST_LEDGER = 2;
const LEDGERS_IN_A_DAY = 17_280;

/** Reads through `getEvents`. A closed ledger is final, so there are no hashes to compare. */
export class StellarRanges implements RangeReader {
  constructor(private readonly pool: EndpointPool<StellarNode>) {}

  async tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    const scanned = scannedHeight ?? 0;
    const headOf = async (node: StellarNode, _: Call, endpoint: number): Promise<number> => {
      const { latestLedger } = await node.health(call);
      await this.pool.checkHead(endpoint, latestLedger, scannedHeight, call);
      return latestLedger;
    };
    let head = await this.pool.use(call, headOf);
    if (head < scanned) {
      const heads = await this.pool.useAll(call, headOf);
      head = Math.max(head, ...heads.filter((each) => typeof each === 'number'));
      if (heads.every((each) => typeof each === 'number') && head < scanned - LEDGERS_IN_A_DAY) {
        throw new NetworkResetError(head, scanned);
      }
      if (head < scanned) throw new BehindError(head, scanned);
    }
    return { head, headHash: null };
  }

  readsWholeBlocks(): boolean {
    return false;
  }

  async read(request: RangeRequest, call: Call): Promise<RangePage> {
    const { from } = request;
    if (from < FIRST_LEDGER)
      return { from, to: Math.min(request.to, FIRST_LEDGER - 1), toHash: null, blocks: [], entries: [] };

    const [page, reader] = await this.pool.use(
      call,
      async (node, _, endpoint) =>
        [readBy(endpoint, await new LedgerRead(node, request, call).page()), node] as const,
      request.purpose.kind === 'healing' ? request.purpose.endpoint : undefined,
    );
    if (!page.gaps?.length) return page;
    // A gap is what no endpoint can serve, so the others are asked too.
    const others = await this.pool.useAll(call, async (node, _, endpoint) =>
      node === reader
        ? page
        : readBy(endpoint, await new LedgerRead(node, { ...request, to: page.to }, call).page()),
    );
    return others.reduce<RangePage>(
      (best, other) => (other instanceof ProviderError ? best : withGapsFilled(best, other)),
      page,
    );
  }
}

/** Takes from `other` each asset for which only `page` has gaps. The page ends early if `other` does. */
function withGapsFilled(page: RangePage, other: RangePage): RangePage {
  const { gaps = [] } = page;
  const filled = new Set(gaps.filter(({ fromBlock }) => fromBlock <= other.to).map(({ assetId }) => assetId));
  for (const { assetId } of other.gaps ?? []) filled.delete(assetId);
  if (filled.size === 0) return page;

  const to = Math.min(page.to, other.to);
  const merge = <Item extends Entry | Posting>(own: Item[] = [], others: Item[] = []): Item[] =>
    [
      ...own.filter(({ asset }) => !filled.has(asset.id)),
      ...others.filter(({ asset }) => filled.has(asset.id)),
    ]
      .filter(({ blockHeight }) => blockHeight <= to)
      .sort((a, b) => a.blockHeight - b.blockHeight);
  return {
    ...page,
    to,
    entries: merge(page.entries, other.entries),
    postings: merge(page.postings, other.postings),
    gaps: gaps
      .filter(({ assetId, fromBlock }) => !filled.has(assetId) && fromBlock <= to)
      .map((gap) => ({ ...gap, toBlock: Math.min(gap.toBlock, to) })),
  };
}
