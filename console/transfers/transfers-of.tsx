import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { href } from '../route';
import { Card } from '../ui/layout';
import { List } from '../ui/list';
import { byId, without } from '../ui/table';
import { TRANSFER_COLUMNS } from './columns';

const COLUMNS = without(TRANSFER_COLUMNS, 'Account');

export function TransfersOf({ owner }: { owner: { accountId: string } | { addressId: string } }): VNode {
  return (
    <Card title="Transfers" actions={<a href={href('transfers', owner)}>Filter and export</a>}>
      <List path={withQuery('transfers', owner)} columns={COLUMNS} keyOf={byId} empty="No transfers yet." />
    </Card>
  );
}
