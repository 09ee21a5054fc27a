import type { VNode } from 'preact';
import { type Live, SLOW_MS, useLoad } from '../api/live';
import type { Chain } from '../api/types';
import { Icon } from '../ui/icon';
import { Card } from '../ui/layout';
import { Empty, Loaded } from '../ui/states';
import { chainConcerns, type Concern, loadConcerns } from './concerns';

export function Attention({ chains }: { chains: Live<Chain[]> }): VNode {
  const others = useLoad('concerns', loadConcerns, SLOW_MS);
  // "Nothing needs attention" may be said only once every source has answered.
  const data = chains.data && others.data && [...chains.data.flatMap(chainConcerns), ...others.data];
  return (
    <Card title="Needs attention">
      <Loaded live={{ data, error: chains.error ?? others.error }}>
        {(concerns) =>
          concerns.length > 0 ? (
            <ul class="concerns">{concerns.map(item)}</ul>
          ) : (
            <Empty>
              <span class="mark good">
                <Icon name="check" />
              </span>
              <strong>Nothing needs attention</strong>
              No halts, gaps, failed runs or dead deliveries.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function item({ tone, title, detail, link }: Concern): VNode {
  return (
    <li>
      <span class={`mark ${tone}`}>
        <Icon name="warning" />
      </span>
      <div>
        <strong>{link ? <a href={link}>{title}</a> : title}</strong>
        <small>{detail}</small>
      </div>
    </li>
  );
}
