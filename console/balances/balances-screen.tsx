import type { VNode } from 'preact';
import { type Query, withQuery } from '../api/client';
import { ONCE, SLOW_MS, useLive } from '../api/live';
import type { BalanceTotal } from '../api/types';
import { ChainAndAssetFilters } from '../chains/chain-filters';
import { useChains } from '../chains/chains';
import { faultOfDay, startOfNextDay } from '../days';
import { href, type Route } from '../route';
import { ExportButton } from '../ui/export-button';
import { ClearFilters, DayFilter, TextFilter, WrongFilter, ZoneOfDays } from '../ui/filters';
import { Card, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { Empty, Loaded } from '../ui/states';
import { byPosition, type Column, Table } from '../ui/table';
import { BALANCE_COLUMNS, byHolding, TOTAL_COLUMNS } from './columns';

/** Adding up every address is the heaviest read that the console makes. */
const TOTALS_EVERY_MS = 60_000;

function faultOfAmount(amount: string | undefined): string | undefined {
  // "1,000" is a thousand to some and one to others.
  return amount === undefined || /^\d+(\.\d+)?$/.test(amount) ? undefined : 'Write it like 1500 or 0.25.';
}

export function BalancesScreen({ query }: Pick<Route, 'query'>): VNode {
  const { chainId, asset, min, day } = query;
  const faults = { min: faultOfAmount(min), day: faultOfDay(day) };
  const isWrong = Boolean(faults.min ?? faults.day);
  const at = day && !isWrong ? new Date(startOfNextDay(day).getTime() - 1).toISOString() : undefined;
  const filter = isWrong ? null : { chainId, asset, min, at };

  return (
    <Screen title="Balances" actions={<ExportButton path="balances.csv" filter={filter} />}>
      <div class="card">
        <div class="filters">
          <ChainAndAssetFilters query={query} />
          <TextFilter title="Holding at least" name="min" query={query} fault={faults.min} />
          <DayFilter title="At the end of" name="day" query={query} fault={faults.day} />
          <ZoneOfDays />
          <ClearFilters section="balances" query={query} />
        </div>
        {filter ? <Totals filter={filter} offersSweep={!min && !day} /> : <WrongFilter />}
      </div>
      {filter && (
        <Card title={min && !day ? 'What to sweep' : 'Addresses'}>
          {min && !day && (
            <p class="intro">
              Largest first. Raise “Holding at least” to what is worth a fee. Your own wallets are listed too,
              if they are registered.
            </p>
          )}
          <List
            path={withQuery('balances', filter)}
            columns={BALANCE_COLUMNS}
            keyOf={byHolding}
            everyMs={SLOW_MS}
            empty="No address has such a balance."
          />
        </Card>
      )}
    </Screen>
  );
}

function Totals({ filter, offersSweep }: { filter: Query; offersSweep: boolean }): VNode {
  const live = useLive<{ items: BalanceTotal[] }>(withQuery('balance-totals', filter), TOTALS_EVERY_MS);
  const chains = useChains(ONCE).data;
  const sweep: Column<BalanceTotal> = {
    name: 'Actions',
    kind: 'actions',
    cell: ({ chainId, asset }) => {
      const listed = chains?.find(({ id }) => id === chainId)?.assets.find(({ symbol }) => symbol === asset);
      // The smallest amount that there is, which leaves out empty addresses.
      const min = listed?.decimals ? `0.${'1'.padStart(listed.decimals, '0')}` : '1';
      return listed && <a href={href('balances', { chainId, asset, min })}>What to sweep</a>;
    },
  };
  return (
    <Loaded live={live}>
      {({ items }) =>
        items.length > 0 ? (
          <Table
            items={items}
            columns={offersSweep ? [...TOTAL_COLUMNS, sweep] : TOTAL_COLUMNS}
            keyOf={byPosition}
          />
        ) : (
          <Empty>There is nothing to add up.</Empty>
        )
      }
    </Loaded>
  );
}
