import { type BlockRef, type CanonicalBlock, toBlockRef } from '../../domain';
import type { Call, RangePage, RangeReader, RangeRequest } from '../../providers';
import type { Evidence, Ledger, Verifier } from '../ledger';
import { type FollowerCommits, KEPT_DEPTH, type Poll } from './follower-commits';

export type PageRequest = Omit<RangeRequest, 'lastRead'>;

export interface FinalRead extends RangePage {
  evidence: Evidence;
  canonical: CanonicalBlock[];
}

/** What one poll reads from the chain's adapter. It writes nothing. */
export class PollReader {
  constructor(
    private readonly poll: Poll,
    private readonly reader: RangeReader,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,
    private readonly verifier: Verifier,
    private readonly call: Call,
  ) {}

  atHead(request: PageRequest): Promise<RangePage> {
    return this.reader.read({ ...request, lastRead: false }, this.call);
  }

  /** Where the blocks were read at the head, another endpoint reads them now, which finds what one of the two hides. */
  async final(request: PageRequest): Promise<FinalRead> {
    const { chain } = this.poll;
    const first = await this.commits.firstRead(chain, request.from, request.to);
    // Anchored no higher than needed, so that an endpoint which lags a little can serve it.
    const second = first && {
      firstReadBy: first.readBy,
      to: Math.min(request.to, first.end.height),
      anchor: toBlockRef(first.end),
    };
    const sieve = await this.poll.sieve();
    const page = await this.reader.read(
      { ...request, ...second, lastRead: true, mayBeWatched: sieve?.mayBeRegistered },
      this.call,
    );
    const anchor = toBlockRef({ height: page.to, hash: page.toHash });
    const [evidence, canonical] = await Promise.all([
      this.verifier.ofPage(
        chain,
        { ...page, assets: request.assets, anchor, sieve, reader: 'follower' },
        this.call,
      ),
      chain.config.traits.canFork ? this.canonicalBlocks(page) : [],
    ]);
    return { ...page, evidence, canonical };
  }

  async blocksAt(heights: number[], anchor: BlockRef | null): Promise<CanonicalBlock[]> {
    if (!anchor || heights.length === 0) return [];
    if (!this.reader.blocksAt)
      throw new Error(`${this.poll.chain.id} can fork, and its adapter cannot look blocks up.`);
    return this.reader.blocksAt(heights, anchor, this.call);
  }

  /** Throws unless the endpoints bear out that this block has left the chain. */
  async assertReplaced(block: BlockRef): Promise<void> {
    await this.reader.assertReplaced?.(block, this.call);
  }

  /**
   * The confirmed heights in a range that a reorg could still reach. Every one of their hashes is kept, so that the
   * very block of a fork is known. With `finality: finalized` there are none.
   */
  heightsToKeep(from: number, to: number): number[] {
    const { confirmable, finalized } = this.poll.tip;
    const first = Math.max(from, confirmable - KEPT_DEPTH, finalized ?? 0);
    return Array.from({ length: Math.max(0, to - first + 1) }, (_, offset) => first + offset);
  }

  /** What the page's chain holds where transfers are stored, which decides which are orphans, and where hashes are kept. */
  private async canonicalBlocks(page: RangePage): Promise<CanonicalBlock[]> {
    const withTransfers = await this.ledger.liveHeights(this.poll.chain, {
      fromBlock: page.from,
      toBlock: page.to,
    });
    const heights = [...new Set([...withTransfers, ...this.heightsToKeep(page.from, page.to)])];
    const known = new Map(page.blocks.map((block) => [block.height, block]));
    const others = heights.filter((height) => !known.has(height));
    return [
      ...heights.flatMap((height) => known.get(height) ?? []),
      ...(await this.blocksAt(others, toBlockRef({ height: page.to, hash: page.toHash }))),
    ];
  }
}
