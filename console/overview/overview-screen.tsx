import type { VNode } from 'preact';
import { useChains } from '../chains/chains';
import { CHAIN_COLUMNS } from '../chains/columns';
import { href } from '../route';
import { TRANSFER_COLUMNS } from '../transfers/columns';
import { Card, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { Empty, Loaded } from '../ui/states';
import { byId, Table } from '../ui/table';
import { ActivityChart } from './activity-chart';
import { Attention } from './attention';

export function OverviewScreen(): VNode {
  const chains = useChains();
  return (
    <Screen title="Overview">
      <div class="halves">
        <Attention chains={chains} />
        <ActivityChart />
      </div>
      <Card title="Chains">
        <Loaded live={chains}>
          {(items) =>
            items.length > 0 ? (
              <Table items={items} columns={CHAIN_COLUMNS} keyOf={byId} />
            ) : (
              <Empty>No chain is configured. Add one to asset-sync.yaml and restart the service.</Empty>
            )
          }
        </Loaded>
      </Card>
      <Card title="Latest transfers" actions={<a href={href('transfers')}>All transfers</a>}>
        <List path="transfers" first={5} columns={TRANSFER_COLUMNS} keyOf={byId} empty="No transfers yet." />
      </Card>
    </Screen>
  );
}
