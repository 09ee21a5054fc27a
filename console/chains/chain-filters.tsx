import type { VNode } from 'preact';
import { ONCE } from '../api/live';
import type { Chain } from '../api/types';
import type { Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { byId } from '../ui/table';
import { isFollowed, useChains } from './chains';

export function ChainAndAssetFilters({ query }: Pick<Route, 'query'>): VNode {
  const chains = useChains(ONCE).data ?? [];
  const assets = new Set(chains.flatMap((chain) => chain.assets.map(({ symbol }) => symbol)));
  return (
    <>
      <ChoiceFilter title="Chain" name="chainId" query={query} values={chains.map(byId)} show={String} />
      <ChoiceFilter title="Asset" name="asset" query={query} values={[...assets].sort()} show={String} />
    </>
  );
}

export function FollowedChainFilter({
  chains,
  query,
  otherwise,
}: { chains: Chain[]; otherwise?: string } & Pick<Route, 'query'>): VNode {
  return (
    <ChoiceFilter
      title="Chain"
      name="chainId"
      query={query}
      values={chains.filter(isFollowed).map(byId)}
      show={String}
      otherwise={otherwise}
    />
  );
}
