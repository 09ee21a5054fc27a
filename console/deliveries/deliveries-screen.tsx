import type { VNode } from 'preact';
import { withQuery } from '../api/client';
import { DELIVERY_STATUSES } from '../api/types';
import type { Route } from '../route';
import { ChoiceFilter } from '../ui/filters';
import { Screen } from '../ui/layout';
import { useEndpoints } from '../webhooks/endpoints';
import { RetryAllAction } from './delivery-actions';
import { DeliveryList } from './delivery-list';

export function DeliveriesScreen({ query }: Pick<Route, 'query'>): VNode {
  const { status } = query;
  const endpoints = useEndpoints().data ?? [];
  return (
    <Screen title="Webhook deliveries" actions={<RetryAllAction endpoints={endpoints} />}>
      <div class="card">
        <div class="filters">
          <ChoiceFilter title="Status" name="status" query={query} values={DELIVERY_STATUSES} />
        </div>
        <DeliveryList
          endpoints={endpoints}
          path={withQuery('deliveries', { status })}
          empty={
            status
              ? 'No delivery has this status.'
              : 'No deliveries yet. Each event makes one for each webhook.'
          }
        />
      </div>
    </Screen>
  );
}
