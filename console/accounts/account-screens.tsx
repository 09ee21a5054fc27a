import type { VNode } from 'preact';
import { SLOW_MS, useLive } from '../api/live';
import type { Account } from '../api/types';
import { BalancesOf } from '../balances/balances-of';
import { useChains } from '../chains/chains';
import { TransfersOf } from '../transfers/transfers-of';
import { ExportButton } from '../ui/export-button';
import { Card, Facts, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { Found } from '../ui/states';
import { byId } from '../ui/table';
import { Badge, Copyable, Time } from '../ui/values';
import { AccountActions } from './account-actions';
import { ACCOUNT_COLUMNS, ADDRESS_COLUMNS } from './columns';
import { accountName } from './links';
import { RegisterAction } from './register-action';

export function AccountsScreen(): VNode {
  const chains = useChains(SLOW_MS).data;
  return (
    <Screen
      title="Accounts"
      actions={
        <>
          <ExportButton path="addresses.csv" filter={{}} />
          {chains && <RegisterAction chains={chains} opensIt />}
        </>
      }
    >
      <div class="card">
        <List
          path="accounts"
          columns={ACCOUNT_COLUMNS}
          keyOf={byId}
          empty="No accounts yet. Registering an address can create one."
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
          status={account.erasedAt === null ? undefined : <Badge status="ERASED" />}
          actions={<AccountActions account={account} />}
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
          <BalancesOf owner={{ accountId: id }} />
          <TransfersOf owner={{ accountId: id }} />
        </Screen>
      )}
    </Found>
  );
}
