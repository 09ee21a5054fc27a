import { type Asset, isFollowing, isLastRead, toBlockRef } from '../../../domain';
import type { Call } from '../../call';
import { MisconfiguredError, ProviderError } from '../../provider-error';
import type { RangePage, RangeRequest } from '../../range-request';
import { useEndpointFor } from '../../reading/pooled-reads';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import type { EvmEndpoint } from '../evm-endpoint';
import { refOf } from '../node/evm-node';
import type { HeadTracker } from '../node/head-tracker';
import { UnreadableError } from '../node/unreadable';
import { UnreadableStretch } from './unreadable-stretch';

type ReadFrom = (endpoint: EvmEndpoint, request: RangeRequest, call: Call) => Promise<RangePage>;

/** An endpoint that cannot serve the first block of a request, and why. */
interface Refused {
  endpoint: EvmEndpoint;
  error: UnreadableError;
}

/** Reads one page from whichever endpoint can serve it, and names as a gap what none can. */
export class GapReader {
  constructor(
    private readonly pool: EndpointPool<EvmEndpoint>,
    private readonly heads: HeadTracker,
    private readonly readFrom: ReadFrom,
    private readonly call: Call,
  ) {}

  async read(request: RangeRequest): Promise<RangePage> {
    const attempt = (endpoint: EvmEndpoint, call: Call): Promise<RangePage | Refused> =>
      this.attempt(endpoint, request, call);
    const first = await useEndpointFor(request.purpose, this.pool, this.call, attempt);
    if (!('error' in first)) return first;

    const coins = request.assets.filter((asset) => asset.native);
    const tokens = request.assets.filter((asset) => !asset.native);
    if (coins.length > 0 && tokens.length > 0) return this.readApart(request, coins, tokens);

    const answers = await this.askAll(async (endpoint) =>
      endpoint === first.endpoint ? first : this.attempt(endpoint, request, this.call),
    );
    const page = answers.find((each): each is RangePage => 'entries' in each);
    return page ?? this.gapPage(request, orThrow(answers) as Refused[], first.error.reason);
  }

  /** The coin and the tokens need different things of a node, so one's trouble must not delay the other. */
  private async readApart(request: RangeRequest, coins: Asset[], tokens: Asset[]): Promise<RangePage> {
    const ofCoins = await this.read({ ...request, assets: coins });
    // Anchored to the higher of the two, so that both parts are of one fork.
    const end = toBlockRef({ height: ofCoins.to, hash: ofCoins.toHash });
    const anchor = end && end.height > (request.anchor?.height ?? -1) ? end : request.anchor;
    const page = await this.read({ ...request, assets: tokens, to: ofCoins.to, anchor });

    const blocks = [...ofCoins.blocks.filter(({ height }) => height <= page.to), ...page.blocks];
    const entries = [...page.entries, ...ofCoins.entries.filter(({ blockHeight }) => blockHeight <= page.to)];
    return {
      ...page,
      nextSize: undefined,
      decoded: ofCoins.decoded,
      blocks: [...new Map(blocks.map((block) => [block.height, block])).values()],
      entries: entries.sort((a, b) => a.blockHeight - b.blockHeight),
      postings: [...(page.postings ?? []), ...(ofCoins.postings ?? [])].filter(
        ({ blockHeight }) => blockHeight <= page.to,
      ),
      gaps: [...(ofCoins.gaps ?? []), ...(page.gaps ?? [])]
        .filter(({ fromBlock }) => fromBlock <= page.to)
        .map((gap) => ({ ...gap, toBlock: Math.min(gap.toBlock, page.to) })),
    };
  }

  /** The page ends before a block that the endpoint cannot serve, so that the next one begins with it. */
  private async attempt(
    endpoint: EvmEndpoint,
    request: RangeRequest,
    call: Call,
  ): Promise<RangePage | Refused> {
    const { from, to, anchor } = request;
    try {
      return await this.readFrom(endpoint, request, call);
    } catch (error) {
      if (!(error instanceof UnreadableError) || error.height < from || error.height > to) throw error;
      if (!error.hasBlock && this.heads.mayLagAt(error.height, Math.max(to, anchor?.height ?? 0)))
        throw error;
      if (error.height === from) return { endpoint, error };
      // A page's last block is fetched first, so those before a missing one may be missing too.
      return this.attempt(
        endpoint,
        { ...request, to: error.lacks === 'blocks' ? from : error.height - 1 },
        call,
      );
    }
  }

  /** The blocks that every endpoint lacks. A first read goes on without them, and the last read names them. */
  private async gapPage(request: RangeRequest, refusals: Refused[], reason: string): Promise<RangePage> {
    const { from, assets, anchor, purpose } = request;
    const nextDecoded =
      (isFollowing(purpose) ? await purpose.decoded.nextHeight(assets, from) : null) ?? Infinity;
    const limit = Math.min(request.to, nextDecoded - 1);
    const ends = await this.askAll(async (endpoint) => {
      const refused = refusals.find((each) => each.endpoint === endpoint);
      return refused ? new UnreadableStretch(endpoint, refused.error, this.call).end(limit) : from;
    });
    const to = Math.min(limit, ...orThrow(ends));

    const gaps = isLastRead(purpose)
      ? assets.map(({ id }) => ({ fromBlock: from, toBlock: to, assetId: id, reason }))
      : [];

    const hasHeader = refusals.some(({ error }) => error.lacks !== 'blocks');
    if (!hasHeader && to < request.to) {
      // A page must end on a block, so this one goes on into those that the node has.
      const next = await this.read({ ...request, from: to + 1 });
      return { ...next, nextSize: undefined, from, gaps: [...gaps, ...(next.gaps ?? [])] };
    }
    const headers = await this.pool.use(this.call, ({ node }) =>
      node.anchoredHeaders(hasHeader ? [to] : [], anchor, this.call),
    );
    return { from, to, toHash: headers[0]?.hash ?? null, blocks: headers.map(refOf), entries: [], gaps };
  }

  /** Leaves out endpoints that are unfit or on another network, since they will never serve these blocks. */
  private async askAll<T>(work: (endpoint: EvmEndpoint) => Promise<T>): Promise<(T | ProviderError)[]> {
    const answers = await this.pool.useAll(this.call, work);
    const counted = answers.filter(
      (each) => !(each instanceof MisconfiguredError && ['unfit', 'wrong_network'].includes(each.reason)),
    );
    return counted.length > 0 ? counted : answers;
  }
}

/** An endpoint that failed may have the blocks, so there is no gap until it has answered. */
function orThrow<T>(answers: (T | ProviderError)[]): T[] {
  const failure = answers.find((each) => each instanceof ProviderError);
  if (failure) throw failure;
  return answers as T[];
}
