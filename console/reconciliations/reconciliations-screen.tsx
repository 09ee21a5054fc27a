import type { VNode } from 'preact';
import { AddressLink } from '../accounts/links';
import { withQuery } from '../api/client';
import { ONCE, SLOW_MS } from '../api/live';
import { type Adjustment, type Reconciliation, RECONCILIATION_STATUSES } from '../api/types';
import { FollowedChainFilter } from '../chains/chain-filters';
import { isReadable, useChains } from '../chains/chains';
import { integer } from '../format';
import { href, type Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { Card, Screen } from '../ui/layout';
import { List } from '../ui/list';
import { byId, type Column } from '../ui/table';
import { Amount, Reason, Time } from '../ui/values';
import { ReconcileAction } from './reconciliation-actions';
import { ReconciliationStatus } from './status';

const COLUMNS: Column<Reconciliation>[] = [
  {
    name: 'Reconciliation',
    cell: ({ id, chainId, createdAt, trigger }) => (
      <>
        <a href={href(`reconciliations/${id}`)}>{chainId}</a>
        <small>
          <Time at={createdAt} />
          {trigger === 'SCHEDULED' && ' · scheduled'}
        </small>
      </>
    ),
  },
  { name: 'Status', cell: (each) => <ReconciliationStatus of={each} /> },
  { name: 'Checked', kind: 'number', cell: ({ checked }) => integer(checked) },
  { name: 'Healed', kind: 'number', cell: ({ healed }) => integer(healed) },
  { name: 'Differing', kind: 'number', cell: ({ differing }) => integer(differing) },
  { name: 'Accepted', kind: 'number', cell: ({ accepted }) => integer(accepted) },
  { name: 'Last error', kind: 'prose', cell: ({ lastError }) => <Reason text={lastError} /> },
];

const ADJUSTMENT_COLUMNS: Column<Adjustment>[] = [
  { name: 'Address', cell: (adjustment) => <AddressLink {...adjustment} /> },
  { name: 'Chain', cell: ({ chainId }) => chainId },
  { name: 'Amount', kind: 'number', cell: ({ amount, asset }) => <Amount of={amount} asset={asset} /> },
  { name: 'Reason', kind: 'prose', cell: ({ reason }) => reason },
  { name: 'Booked by', cell: ({ createdBy }) => createdBy },
  {
    name: 'Booked',
    cell: ({ reconciliationId, createdAt }) => (
      <a href={href(`reconciliations/${reconciliationId}`)}>
        <Time at={createdAt} />
      </a>
    ),
  },
];

export function ReconciliationsScreen({ query }: Pick<Route, 'query'>): VNode {
  const chains = useChains(ONCE).data ?? [];
  const chainIds = chains.filter(isReadable).map(byId);
  const { chainId, status } = query;
  return (
    <Screen title="Reconciliations" actions={chainIds.length > 0 && <ReconcileAction chainIds={chainIds} />}>
      <div class="card">
        <div class="filters">
          <FollowedChainFilter chains={chains} query={query} />
          <ChoiceFilter title="Status" name="status" query={query} values={RECONCILIATION_STATUSES} />
        </div>
        <List
          path={withQuery('reconciliations', { chainId, status })}
          columns={COLUMNS}
          keyOf={byId}
          empty={
            (chainId ?? status)
              ? 'No reconciliation passes these filters.'
              : 'None yet. A reconciliation compares each balance with the chain.'
          }
        />
      </div>
      <Card title="Adjustments">
        <List
          path={withQuery('adjustments', { chainId })}
          columns={ADJUSTMENT_COLUMNS}
          keyOf={byId}
          everyMs={SLOW_MS}
          empty="No difference has been accepted."
        />
      </Card>
    </Screen>
  );
}
