import type { ComponentChildren } from 'preact';
import type { Chain } from '../api/types';
import { counted } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Badge, Height, None, Reason } from '../ui/values';
import { ChainActions } from './chain-actions';
import { ChainLink } from './chain-link';
import { blocksBehind, blocksIn, chainPath, statusOf } from './chains';

/** The heights of a chain that is not being read stand still, and their difference would look healthy. */
export function lagOf(chain: Chain): ComponentChildren {
  const { enabled, status, stalled } = chain;
  if (!enabled || status === 'HALTED') return 'Not read';
  if (status === 'DOWN' || stalled) return 'Unknown';
  const blocks = blocksBehind(chain);
  return blocks === null ? <None /> : counted(blocks, 'block');
}

function unread({ id, unread, gaps }: Chain): ComponentChildren {
  const blocks = blocksIn([...unread, ...gaps]);
  return blocks === 0 ? <None /> : <a href={href(chainPath(id))}>{counted(blocks, 'block')}</a>;
}

export const CHAIN_COLUMNS: Column<Chain>[] = [
  {
    name: 'Chain',
    cell: ({ id, provider, assets }) => (
      <>
        <ChainLink id={id} />
        <small>
          {provider} · {assets.flatMap(({ symbol, enabled }) => (enabled ? symbol : [])).join(', ')}
        </small>
      </>
    ),
  },
  { name: 'Status', cell: (chain) => <Badge status={statusOf(chain)} /> },
  { name: 'Head', kind: 'number', cell: ({ headHeight }) => <Height of={headHeight} /> },
  { name: 'Confirmed', kind: 'number', cell: ({ confirmedHeight }) => <Height of={confirmedHeight} /> },
  { name: 'Lag', kind: 'number', cell: lagOf },
  { name: 'Unread', kind: 'number', cell: unread },
  { name: 'Last error', kind: 'prose', cell: ({ lastError }) => <Reason text={lastError} /> },
  { name: 'Actions', kind: 'actions', cell: (chain) => <ChainActions chain={chain} /> },
];
