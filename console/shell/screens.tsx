import type { FunctionComponent, VNode } from 'preact';
import { AccessScreen } from '../access/access-screen';
import { AccountScreen, AccountsScreen } from '../accounts/account-screens';
import { AddressScreen } from '../accounts/address-screen';
import { useHasRole } from '../api/session';
import type { Role } from '../api/types';
import { AuditScreen } from '../audit/audit-screen';
import { BalancesScreen } from '../balances/balances-screen';
import { ChainScreen } from '../chains/chain-screen';
import { DeliveriesScreen } from '../deliveries/deliveries-screen';
import { label } from '../format';
import { OverviewScreen } from '../overview/overview-screen';
import { ReconciliationScreen } from '../reconciliations/reconciliation-screen';
import { ReconciliationsScreen } from '../reconciliations/reconciliations-screen';
import { isUuid, type Route } from '../route';
import { RunScreen } from '../runs/run-screen';
import { RunsScreen } from '../runs/runs-screen';
import { SearchScreen } from '../search/search-screen';
import { TransferScreen } from '../transfers/transfer-screen';
import { TransfersScreen } from '../transfers/transfers-screen';
import { Screen } from '../ui/layout';
import { Empty, NotFound } from '../ui/states';
import { WatchesScreen } from '../watches/watches-screen';
import { WebhookScreen, WebhooksScreen } from '../webhooks/webhook-screens';

interface Section {
  /** Its name among the tabs, or the section whose tab stands for it. */
  tab?: string;
  under?: string;
  needs?: Role;
  list?: FunctionComponent<Pick<Route, 'query'>>;
  detail?: FunctionComponent<{ id: string }>;
}

export const SECTIONS = new Map<string, Section>([
  ['', { tab: 'Overview', list: OverviewScreen }],
  ['search', { list: SearchScreen }],
  ['chains', { under: '', detail: ChainScreen }],
  ['transfers', { tab: 'Transfers', list: TransfersScreen, detail: TransferScreen }],
  ['accounts', { tab: 'Accounts', list: AccountsScreen, detail: AccountScreen }],
  ['addresses', { under: 'accounts', detail: AddressScreen }],
  ['balances', { tab: 'Balances', list: BalancesScreen }],
  ['reconciliations', { tab: 'Reconciliations', list: ReconciliationsScreen, detail: ReconciliationScreen }],
  ['runs', { tab: 'Runs', list: RunsScreen, detail: RunScreen }],
  ['watches', { tab: 'Watches', list: WatchesScreen }],
  ['webhooks', { tab: 'Webhooks', list: WebhooksScreen, detail: WebhookScreen }],
  ['deliveries', { tab: 'Deliveries', list: DeliveriesScreen }],
  ['access', { tab: 'Access', needs: 'ADMIN', list: AccessScreen }],
  ['audit', { tab: 'Audit log', needs: 'ADMIN', list: AuditScreen }],
]);

export function CurrentScreen({ section, id, query }: Route): VNode {
  const { list: ListScreen, detail: DetailScreen, needs = 'READ' } = SECTIONS.get(section) ?? {};
  if (!useHasRole(needs))
    return (
      <Screen title="Not allowed">
        <div class="card">
          <Empty>This page takes the {label(needs)} role.</Empty>
        </div>
      </Screen>
    );
  if (id === undefined) return ListScreen ? <ListScreen query={query} /> : <NotFound />;
  // An id goes into API paths, so a link must not be able to put anything else there. A chain is looked up in their list.
  return DetailScreen && (isUuid(id) || section === 'chains') ? <DetailScreen id={id} /> : <NotFound />;
}
