import type { VNode } from 'preact';
import type { Payment, Watch } from '../api/types';
import { href } from '../route';
import { Card, Facts } from '../ui/layout';
import { byPosition, type Column, Table } from '../ui/table';
import { Amount, Copyable, MainAmount, None } from '../ui/values';
import { describePayment, paidBadge } from './columns';

const COLUMNS: Column<Payment>[] = [
  {
    name: 'Amount',
    kind: 'number',
    cell: ({ amount, asset }) => <MainAmount of={amount} asset={asset} />,
  },
  { name: 'To', kind: 'prose', cell: ({ to }) => (to === null ? 'Burnt' : <Copyable text={to} />) },
  { name: 'Memo', cell: ({ memo }) => memo ?? <None /> },
];

/** A replaced watch's payments are those of the transaction that took its place. */
export function Replacement({ watch }: { watch: Watch }): VNode {
  const { txHash, chainId, reference, expect, payments, fee, status, paid } = watch;
  const nothing =
    status !== 'REPLACED'
      ? 'That is known once it is final.'
      : paid === null
        ? 'No payment of a listed asset is known. That does not show that nothing was paid.'
        : 'It paid no listed asset.';
  return (
    <Card title="What this replacement paid">
      <Facts
        of={{
          Replaces: <Copyable text={txHash} href={href('search', { q: txHash })} />,
          Chain: chainId,
          Reference: reference,
          Expected: expect && describePayment(expect),
          Outcome: paidBadge(watch),
          Fee: fee && <Amount of={fee.amount} asset={fee.asset} />,
        }}
      />
      {payments.length > 0 ? (
        <Table items={payments} columns={COLUMNS} keyOf={byPosition} />
      ) : (
        <p class="intro">{nothing}</p>
      )}
    </Card>
  );
}
