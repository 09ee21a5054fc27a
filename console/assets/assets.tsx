import type { VNode } from 'preact';
import type { Asset, Chain } from '../api/types';
import { integer } from '../format';
import { Card } from '../ui/layout';
import { type Column, Table } from '../ui/table';
import { Amount, Badge, Copyable, None } from '../ui/values';
import { EditAssetAction, ListAssetAction, SwitchAssetAction } from './asset-actions';

export function Assets({ chain }: { chain: Chain }): VNode {
  const columns: Column<Asset>[] = [
    { name: 'Asset', cell: ({ symbol }) => symbol },
    { name: 'Status', cell: ({ enabled }) => <Badge status={enabled ? 'ACTIVE' : 'DISABLED'} /> },
    {
      name: 'Contract',
      kind: 'prose',
      cell: ({ contract, native }) => (native ? 'The chain’s own coin' : <Copyable text={contract} />),
    },
    { name: 'Decimals', kind: 'number', cell: ({ decimals }) => decimals },
    { name: 'From block', kind: 'number', cell: ({ fromBlock }) => integer(fromBlock) },
    {
      name: 'Minimum',
      kind: 'number',
      cell: ({ minAmount }) => (minAmount === null ? <None /> : <Amount of={minAmount} />),
    },
    {
      name: 'Actions',
      kind: 'actions',
      cell: (asset) => (
        <>
          <EditAssetAction chainId={chain.id} asset={asset} />
          <SwitchAssetAction chain={chain} symbol={asset.symbol} enables={!asset.enabled} />
        </>
      ),
    },
  ];
  return (
    <Card title="Assets" actions={<ListAssetAction chain={chain} />}>
      <Table items={chain.assets} columns={columns} keyOf={({ symbol }) => symbol} />
    </Card>
  );
}
