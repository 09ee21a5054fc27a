import type { ComponentChildren, VNode } from 'preact';
import { unlessStatus, withQuery } from '../api/client';
import { ONCE, SLOW_MS, useLoad } from '../api/live';
import type { Explanation } from '../api/types';
import { FollowedChainFilter } from '../chains/chain-filters';
import { useChains } from '../chains/chains';
import type { Route } from '../route';
import { TextFilter } from '../ui/filters';
import { Card } from '../ui/layout';
import { Loaded } from '../ui/states';
import { OnChain } from './on-chain';

interface ExplanationsProps extends Pick<Route, 'query'> {
  hash: string;
  /** Whether the search has found something under this hash. */
  isStored: boolean;
  /** What to show if it is no hash. */
  otherwise: ComponentChildren;
}

/** What the chains say of a hash. Each look costs calls to providers, so it is not refreshed by the clock. */
export function Explanations({ hash, query, isStored, otherwise }: ExplanationsProps): VNode {
  const { chainId, block } = query;
  const where = chainId && block ? { chainId, blockHeight: block.replace(/[,\s]/g, '') } : {};
  const path = withQuery(`transactions/${encodeURIComponent(hash)}`, where);
  const live = useLoad(
    path,
    async (api): Promise<Explanation[]> => {
      // A URL cannot hold every text as one part of its path, and such a text is no hash.
      if (!/^[\w:-]{1,100}$/.test(hash)) return [];
      const answer = api.get<{ items: Explanation[] }>(path);
      return (await (where.chainId ? answer : unlessStatus(400, answer)))?.items ?? [];
    },
    ONCE,
  );
  const chains = useChains(SLOW_MS).data ?? [];
  const knowing = live.data?.filter(({ state }) => state !== 'UNKNOWN');
  const isLost =
    live.data?.length !== 0 && !isStored && knowing?.every(({ state }) => state === 'UNAVAILABLE');

  return (
    <>
      <Loaded live={live}>
        {(items) =>
          items.length === 0
            ? otherwise
            : (isLost ? items : knowing)?.map((each) => (
                <OnChain
                  key={each.chainId}
                  explanation={each}
                  chain={chains.find(({ id }) => id === each.chainId)}
                />
              ))
        }
      </Loaded>
      {(isLost || block) && (
        <Card title="Look in one block">
          <p class="intro">
            Ask the customer on which chain they sent it. A Bitcoin node may find an old transaction only if
            it is told the block, which an explorer shows.
          </p>
          <div class="filters">
            <FollowedChainFilter chains={chains} query={query} otherwise="Choose…" />
            <TextFilter title="Block number" name="block" query={query} />
          </div>
        </Card>
      )}
    </>
  );
}
