import type { ComponentChildren } from 'preact';
import type { Chain } from '../api/types';
import { counted, integer } from '../format';
import { href } from '../route';
import type { Column } from '../ui/table';
import { Badge, None } from '../ui/values';
import { ChainActions } from './chain-actions';

const SHOWN_GAPS = 3;

function height(value: number | null): ComponentChildren {
  return value === null ? <None /> : integer(value);
}

function lag({ headHeight, scannedHeight }: Chain): ComponentChildren {
  if (headHeight === null || scannedHeight === null) return <None />;
  return counted(Math.max(0, headHeight - scannedHeight), 'block');
}

function gaps(chain: Chain): ComponentChildren {
  if (chain.gaps.length === 0) return <None />;
  return (
    <>
      {chain.gaps.slice(0, SHOWN_GAPS).map(({ fromBlock, toBlock }) => (
        <div key={fromBlock}>
          {integer(fromBlock)}–{integer(toBlock)}
        </div>
      ))}
      {chain.gaps.length > SHOWN_GAPS && <small>and {chain.gaps.length - SHOWN_GAPS} more</small>}
    </>
  );
}

export const CHAIN_COLUMNS: Column<Chain>[] = [
  {
    name: 'Chain',
    cell: ({ id, provider, assets }) => (
      <>
        <a href={href('transfers', { chainId: id })}>{id}</a>
        <small>
          {provider} · {assets.flatMap(({ symbol, enabled }) => (enabled ? symbol : [])).join(', ')}
        </small>
      </>
    ),
  },
  { name: 'Status', cell: ({ enabled, status }) => <Badge status={enabled ? status : 'DISABLED'} /> },
  { name: 'Head', kind: 'number', cell: ({ headHeight }) => height(headHeight) },
  { name: 'Confirmed', kind: 'number', cell: ({ confirmedHeight }) => height(confirmedHeight) },
  { name: 'Lag', kind: 'number', cell: lag },
  { name: 'Gaps', cell: gaps },
  { name: 'Last error', kind: 'prose', cell: ({ lastError }) => lastError ?? <None /> },
  { name: 'Actions', kind: 'actions', cell: (chain) => <ChainActions chain={chain} /> },
];
