import type { FunctionComponent, VNode } from 'preact';
import { AccountScreen, AccountsScreen } from '../accounts/account-screens';
import { AddressScreen } from '../accounts/address-screen';
import { DeliveriesScreen } from '../deliveries/deliveries-screen';
import { OverviewScreen } from '../overview/overview-screen';
import { isUuid, type Route } from '../route';
import { RunScreen } from '../runs/run-screen';
import { RunsScreen } from '../runs/runs-screen';
import { SearchScreen } from '../search/search-screen';
import { TransferScreen } from '../transfers/transfer-screen';
import { TransfersScreen } from '../transfers/transfers-screen';
import { NotFound } from '../ui/states';
import { WatchesScreen } from '../watches/watches-screen';

const LISTS = new Map<string, FunctionComponent<Pick<Route, 'query'>>>([
  ['', OverviewScreen],
  ['search', SearchScreen],
  ['transfers', TransfersScreen],
  ['accounts', AccountsScreen],
  ['runs', RunsScreen],
  ['watches', WatchesScreen],
  ['deliveries', DeliveriesScreen],
]);

const DETAILS = new Map<string, FunctionComponent<{ id: string }>>([
  ['transfers', TransferScreen],
  ['accounts', AccountScreen],
  ['addresses', AddressScreen],
  ['runs', RunScreen],
]);

export function screenFor({ section, id, query }: Route): VNode {
  if (id === undefined) {
    const List = LISTS.get(section);
    return List ? <List query={query} /> : <NotFound />;
  }
  const Detail = DETAILS.get(section);
  // The id goes into API paths, so a link must not be able to put anything else there.
  return Detail && isUuid(id) ? <Detail id={id} /> : <NotFound />;
}
