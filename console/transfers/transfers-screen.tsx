import type { VNode } from 'preact';
import { AccountLinkById } from '../accounts/links';
import { withQuery } from '../api/client';
import { ONCE } from '../api/live';
import { DIRECTIONS, HOLDS, TRANSFER_STATUSES } from '../api/types';
import { useChains } from '../chains/chains';
import { href, isUuid, type Route } from '../route';
import { ChoiceFilter, DayFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { byId, List } from '../ui/table';
import { TRANSFER_COLUMNS } from './columns';
import { ExportButton } from './export-button';

/** Midnight in the browser's zone. What is no day is passed on, for the API to refuse in its own words. */
function midnight(day: string | undefined, daysLater: number): string | undefined {
  const time = new Date(`${day ?? ''}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return !day || Number.isNaN(time.getTime()) ? day : time.toISOString();
}

export function TransfersScreen({ query }: Pick<Route, 'query'>): VNode {
  const chains = useChains(ONCE).data ?? [];
  const assets = new Set(chains.flatMap((chain) => chain.assets.map(({ symbol }) => symbol)));
  const { accountId, addressId, chainId, asset, status, direction, hold } = query;
  // The API leaves `to` out, and people expect the last day in.
  const days = { from: midnight(query.from, 0), to: midnight(query.to, 1) };
  const filter = { accountId, addressId, chainId, asset, status, direction, hold, ...days };
  const isFiltered = Object.values(filter).some(Boolean);

  return (
    <Screen title="Transfers" actions={<ExportButton filter={filter} />}>
      <div class="card">
        <div class="filters">
          <ChoiceFilter title="Chain" name="chainId" query={query} values={chains.map(byId)} show={String} />
          <ChoiceFilter title="Asset" name="asset" query={query} values={[...assets].sort()} show={String} />
          <ChoiceFilter title="Status" name="status" query={query} values={TRANSFER_STATUSES} />
          <ChoiceFilter title="Direction" name="direction" query={query} values={DIRECTIONS} />
          <ChoiceFilter title="Hold" name="hold" query={query} values={HOLDS} />
          <DayFilter title="First day" name="from" query={query} />
          <DayFilter title="Last day" name="to" query={query} />
          {accountId && isUuid(accountId) && (
            <p>
              Only of <AccountLinkById id={accountId} />
            </p>
          )}
          {addressId && isUuid(addressId) && (
            <p>
              Only of <a href={href(`addresses/${addressId}`)}>one address</a>
            </p>
          )}
          {isFiltered && (
            <p>
              <a href={href('transfers')}>Clear filters</a>
            </p>
          )}
        </div>
        <List
          path={withQuery('transfers', filter)}
          columns={TRANSFER_COLUMNS}
          keyOf={byId}
          empty={
            isFiltered
              ? 'No transfer passes these filters.'
              : 'No transfers yet. They appear here as they arrive.'
          }
        />
      </div>
    </Screen>
  );
}
