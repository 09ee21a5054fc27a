import {
  type BlockRef,
  type CanonicalBlock,
  type Chain,
  enabledAssets,
  heightsBetween,
  toBlockRef,
} from '../../domain';
import {
  type Call,
  type FinalHeights,
  type FollowedAdapter,
  type ForkReader,
  type RangePage,
  type RangeReader,
  type RangeRequest,
  readAhead,
  type Tip,
} from '../../providers';
import type { Ledger, Verifier } from '../ledger';
import { type FollowerCommits, KEPT_DEPTH } from './commits/follower-commits';
import type { FinalPage, HeadPage, Poll } from './poll';

type PageRequest = Omit<RangeRequest, 'purpose'>;

/** Reads from the chain's adapter for one lane of a poll, and writes nothing. */
export class PollReader {
  readonly forks: ForkReader | null;
  private readonly reader: RangeReader;
  private readonly chain: Chain;

  constructor(
    private readonly poll: Poll,
    adapter: FollowedAdapter,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,
    private readonly verifier: Verifier,
    readonly call: Call,
  ) {
    ({ ranges: this.reader, forks: this.forks } = adapter);
    this.chain = poll.chain;
  }

  get readsWholeBlocks(): boolean {
    return this.reader.readsWholeBlocks(enabledAssets(this.chain));
  }

  tip(scannedHeight: number | null): Promise<Tip> {
    return this.poll.timing.tip(() => this.reader.tip(scannedHeight, this.call));
  }

  async finalHeights(): Promise<FinalHeights> {
    const { tip } = this.poll;
    return this.forks
      ? this.forks.finalHeights(tip, this.call)
      : { confirmable: tip.head, finalized: tip.head };
  }

  /** The first read of the blocks from a height up to the tip. */
  headPages(from: number, tip: Tip, anchor: BlockRef | null): AsyncGenerator<HeadPage> {
    return this.pages(from, tip.head, anchor, async (request) => {
      const filter = this.reader.filtersAtHead ? await this.poll.newFilter() : undefined;
      const purpose = { kind: 'head', decoded: this.poll.decoded } as const;
      let registeredCount = 0;
      const registeredAmong: PageRequest['registeredAmong'] = async (addresses) => {
        const registered = await request.registeredAmong(addresses);
        registeredCount += registered.size;
        return registered;
      };
      const page = await this.reader.read(
        { ...request, tip, purpose, registeredAmong, mayBeRegistered: filter?.mayBeRegistered },
        this.call,
      );
      const [canonical] = await Promise.all([
        this.canonicalBlocks(page, []),
        this.verifier.ofHeadPage(this.chain, page, purpose),
      ]);
      const seemsQuiet = canonical.length === 0 && registeredCount === 0 && !filter?.hasRejectedAny;
      return { ...page, purpose, filter, canonical, seemsQuiet };
    });
  }

  finalPages(
    from: number,
    to: number,
    anchor: BlockRef | null,
    heights: FinalHeights,
  ): AsyncGenerator<FinalPage> {
    return this.pages(from, to, anchor, (request) => this.finalPage(request, heights));
  }

  async blocksAt(heights: number[], anchor: BlockRef | null): Promise<CanonicalBlock[]> {
    return this.forks && anchor && heights.length > 0 ? this.forks.blocksAt(heights, anchor, this.call) : [];
  }

  /** Every read is anchored to the highest block read so far, so all kept hashes lie on one chain. */
  private pages<Page extends RangePage>(
    from: number,
    to: number,
    firstAnchor: BlockRef | null,
    readPage: (request: PageRequest) => Promise<Page>,
  ): AsyncGenerator<Page> {
    const { chain } = this;
    const request = {
      to,
      assets: enabledAssets(chain),
      registeredAmong: (addresses: string[]) => this.ledger.registeredAmong(chain.id, addresses),
    };
    return readAhead(from, to, (start, previous: Page | undefined) => {
      const anchor = previous && previous.to > (firstAnchor?.height ?? -1) ? endOf(previous) : firstAnchor;
      return readPage({ ...request, from: start, anchor });
    });
  }

  /** Where the blocks were read at the head, another endpoint reads them now, which finds what one of the two hides. */
  private async finalPage(request: PageRequest, heights: FinalHeights): Promise<FinalPage> {
    const { chain } = this;
    const first = await this.commits.firstRead(chain, request.from, request.to);
    // Anchored no higher than needed, so that an endpoint which lags a little can serve it.
    const second = first && { to: Math.min(request.to, first.end.height), anchor: toBlockRef(first.end) };
    const purpose = { kind: 'confirming', decoded: this.poll.decoded, firstReadBy: first?.readBy } as const;
    const filter = await this.poll.newFilter();
    const page = await this.reader.read(
      { ...request, ...second, purpose, mayBeRegistered: filter?.mayBeRegistered },
      this.call,
    );
    const read = { ...page, assets: request.assets, anchor: endOf(page), filter, purpose };
    const [results, canonical] = await Promise.all([
      this.verifier.ofPage(chain, read, this.call),
      this.canonicalBlocks(page, heightsToKeep(page.from, page.to, heights)),
    ]);
    return { ...page, purpose, results, canonical };
  }

  /** The blocks of the page's chain at `alsoAt`, and where transfers are stored, which shows the orphans among them. */
  private async canonicalBlocks(page: RangePage, alsoAt: number[]): Promise<CanonicalBlock[]> {
    if (!this.forks) return [];
    const blocks = { fromBlock: page.from, toBlock: page.to };
    const withTransfers = await this.ledger.liveHeights(this.chain, blocks);
    const heights = [...new Set([...withTransfers, ...alsoAt])];
    const known = new Map(page.blocks.map((block) => [block.height, block]));
    const others = heights.filter((height) => !known.has(height));
    return [
      ...heights.flatMap((height) => known.get(height) ?? []),
      ...(await this.blocksAt(others, endOf(page))),
    ];
  }
}

/**
 * The confirmed heights in a range that a reorg could still reach. Every one of their hashes is kept, so that the
 * very block of a fork is known. With `finality: finalized` there are none.
 */
export function heightsToKeep(from: number, to: number, { confirmable, finalized }: FinalHeights): number[] {
  return heightsBetween(Math.max(from, confirmable - KEPT_DEPTH, finalized ?? 0), to);
}

function endOf({ to, toHash }: RangePage): BlockRef | null {
  return toBlockRef({ height: to, hash: toHash });
}
