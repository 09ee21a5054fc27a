import type { VNode } from 'preact';
import { type Live, SLOW_MS, useLoad } from '../api/live';
import { inPlainWords } from '../api/plain-words';
import type { Chain } from '../api/types';
import { isFollowed } from '../chains/chains';
import { Icon } from '../ui/icon';
import { Card } from '../ui/layout';
import { Empty, Loaded } from '../ui/states';
import { byId } from '../ui/table';
import { chainConcerns } from './chain-concerns';
import type { Concern } from './concern';
import { loadConcerns } from './concerns';

export function Attention({ chains }: { chains: Live<Chain[]> }): VNode {
  return (
    <Card title="Needs attention">
      <Loaded live={chains}>
        {(items) => <Concerns chains={items} isStale={chains.error !== undefined} />}
      </Loaded>
    </Card>
  );
}

function Concerns({ chains, isStale }: { chains: Chain[]; isStale: boolean }): VNode {
  const chainIds = chains.filter(isFollowed).map(byId);
  const live = useLoad(chainIds.join(), (api) => loadConcerns(api, chainIds), SLOW_MS);
  // If the chains are stale, a notice already says that the service does not answer.
  return (
    <Loaded live={isStale && live.data ? { data: live.data } : live}>
      {(others) => {
        const concerns = [...chains.flatMap(chainConcerns), ...others].toSorted(
          (a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'),
        );
        if (concerns.length > 0) return <ul class="concerns">{concerns.map(item)}</ul>;
        // All is well only on the fresh word of every source.
        return !isStale && live.error === undefined && <AllWell />;
      }}
    </Loaded>
  );
}

function AllWell(): VNode {
  return (
    <Empty>
      <span class="mark good">
        <Icon name="check" />
      </span>
      <strong>Nothing needs attention</strong>
      No trouble with chains, webhooks, runs or balances.
    </Empty>
  );
}

function item({ tone, title, detail, link }: Concern): VNode {
  return (
    <li>
      <span class={`mark ${tone}`}>
        <Icon name="warning" />
      </span>
      <div>
        <strong>
          <a href={link}>{title}</a>
        </strong>
        <small>{detail && inPlainWords(detail)}</small>
      </div>
    </li>
  );
}
