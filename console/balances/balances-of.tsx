import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { SLOW_MS } from '../api/live';
import { Card } from '../ui/layout';
import { List } from '../ui/list';
import { without } from '../ui/table';
import { BALANCE_COLUMNS, byHolding } from './columns';

export function BalancesOf({ owner }: { owner: { accountId: string } | { addressId: string } }): VNode {
  const columns =
    'accountId' in owner
      ? without(BALANCE_COLUMNS, 'Account')
      : without(BALANCE_COLUMNS, 'Account', 'Address', 'Chain');
  return (
    <Card title="Balances">
      <List
        path={withQuery('balances', owner)}
        columns={columns}
        keyOf={byHolding}
        everyMs={SLOW_MS}
        empty="No balance has changed yet."
      />
    </Card>
  );
}
