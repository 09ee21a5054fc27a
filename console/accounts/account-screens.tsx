import type { VNode } from 'preact';
import { SLOW_MS, useLive } from '../api/live';
import type { Account } from '../api/types';
import { SyncAction } from '../runs/run-actions';
import { TransfersOf } from '../transfers/transfers-of';
import { Card, Facts, Screen } from '../ui/layout';
import { Found } from '../ui/states';
import { byId, List } from '../ui/table';
import { Copyable, Time } from '../ui/values';
import { ACCOUNT_COLUMNS, ADDRESS_COLUMNS } from './columns';
import { accountName } from './links';

export function AccountsScreen(): VNode {
  return (
    <Screen title="Accounts">
      <div class="card">
        <List
          path="accounts"
          columns={ACCOUNT_COLUMNS}
          keyOf={byId}
          empty="No accounts yet. Create them through the API, or with asset-sync import."
        />
      </div>
    </Screen>
  );
}

export function AccountScreen({ id }: { id: string }): VNode {
  return (
    <Found live={useLive<Account>(`accounts/${id}`, SLOW_MS)}>
      {(account) => (
        <Screen
          kind="Account"
          title={accountName(account)}
          actions={<SyncAction path={`accounts/${id}`} what="account" />}
        >
          <div class="card">
            <Facts of={{ Id: <Copyable text={id} />, Created: <Time at={account.createdAt} exact /> }} />
          </div>
          <Card title="Addresses">
            <List
              path={`accounts/${id}/addresses`}
              columns={ADDRESS_COLUMNS}
              keyOf={byId}
              empty="This account has no addresses."
            />
          </Card>
          <TransfersOf owner={{ accountId: id }} />
        </Screen>
      )}
    </Found>
  );
}
