import type { VNode } from 'preact';
import { AccountLinkById, AddressLinkById } from '../accounts/links';
import { withQuery } from '../api/client';
import { DIRECTIONS, HOLDS, TRANSFER_STATUSES } from '../api/types';
import { ChainAndAssetFilters } from '../chains/chain-filters';
import { dayRangeOf } from '../days';
import { isUuid, type Route } from '../route';
import { ExportButton } from '../ui/export-button';
import { ChoiceFilter, ClearFilters, DayRangeFilter, WrongFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { List } from '../ui/list';
import { byId } from '../ui/table';
import { TRANSFER_COLUMNS } from './columns';

export function TransfersScreen({ query }: Pick<Route, 'query'>): VNode {
  const { accountId, addressId, chainId, asset, status, direction, hold } = query;
  const { faults, bounds } = dayRangeOf(query);
  const filter = bounds && { accountId, addressId, chainId, asset, status, direction, hold, ...bounds };

  return (
    <Screen title="Transfers" actions={<ExportButton path="transfers.csv" filter={filter} />}>
      <div class="card">
        <div class="filters">
          <ChainAndAssetFilters query={query} />
          <ChoiceFilter title="Status" name="status" query={query} values={TRANSFER_STATUSES} />
          <ChoiceFilter title="Direction" name="direction" query={query} values={DIRECTIONS} />
          <ChoiceFilter title="Hold" name="hold" query={query} values={HOLDS} />
          <DayRangeFilter query={query} faults={faults} />
          {accountId && isUuid(accountId) && (
            <p>
              Only of <AccountLinkById id={accountId} />
            </p>
          )}
          {addressId && isUuid(addressId) && (
            <p>
              Only of <AddressLinkById id={addressId} />
            </p>
          )}
          <ClearFilters section="transfers" query={query} />
        </div>
        {filter ? (
          <List
            path={withQuery('transfers', filter)}
            columns={TRANSFER_COLUMNS}
            keyOf={byId}
            empty={
              Object.values(filter).some(Boolean)
                ? 'No transfer passes these filters.'
                : 'No transfers yet. They appear here as they arrive.'
            }
          />
        ) : (
          <WrongFilter />
        )}
      </div>
    </Screen>
  );
}
