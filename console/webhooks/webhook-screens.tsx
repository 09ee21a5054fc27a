import type { VNode } from 'preact';
import type { Webhook } from '../api/types';
import { RetryAllAction } from '../deliveries/delivery-actions';
import { DeliveryList } from '../deliveries/delivery-list';
import { integer } from '../format';
import { href } from '../route';
import { Card, Facts, Screen } from '../ui/layout';
import { Empty, Loaded, NotFound, Notice } from '../ui/states';
import { byId, type Column, Table } from '../ui/table';
import { Copyable, None, Time } from '../ui/values';
import { EndpointStatus } from './endpoint-status';
import { type Endpoint, troubleOf, useEndpoints } from './endpoints';
import { AddWebhookAction, WebhookActions } from './webhook-actions';

function eventsOf({ eventTypes }: Webhook): string {
  return eventTypes?.join(', ') ?? 'All';
}

const COLUMNS: Column<Endpoint>[] = [
  {
    name: 'Endpoint',
    kind: 'prose',
    cell: ({ id, url }) => (
      <a href={href(`webhooks/${id}`)}>
        <code>{url}</code>
      </a>
    ),
  },
  { name: 'Status', cell: (endpoint) => <EndpointStatus endpoint={endpoint} /> },
  { name: 'Dead', kind: 'number', cell: ({ deadDeliveries }) => integer(deadDeliveries) },
  { name: 'Events', kind: 'prose', cell: eventsOf },
  { name: 'Note', kind: 'prose', cell: (endpoint) => troubleOf(endpoint)?.detail ?? <None /> },
];

export function WebhooksScreen(): VNode {
  return (
    <Screen title="Webhooks" actions={<AddWebhookAction />}>
      <div class="card">
        <Loaded live={useEndpoints()}>
          {(items) =>
            items.length > 0 ? (
              <Table items={items} columns={COLUMNS} keyOf={byId} />
            ) : (
              <Empty>No webhooks yet. Without one, your system must read the feed of events.</Empty>
            )
          }
        </Loaded>
      </div>
    </Screen>
  );
}

export function WebhookScreen({ id }: { id: string }): VNode {
  return (
    <Loaded live={useEndpoints()}>
      {(endpoints) => {
        const endpoint = endpoints.find((each) => each.id === id.toLowerCase());
        return endpoint ? <Details endpoint={endpoint} /> : <NotFound />;
      }}
    </Loaded>
  );
}

function Details({ endpoint }: { endpoint: Endpoint }): VNode {
  const trouble = troubleOf(endpoint);
  return (
    <Screen
      kind="Webhook"
      title={new URL(endpoint.url).host}
      status={<EndpointStatus endpoint={endpoint} />}
      actions={<WebhookActions webhook={endpoint} />}
    >
      {trouble && <Notice tone="warn">{trouble.detail}</Notice>}
      <div class="card">
        <Facts
          of={{
            URL: <Copyable text={endpoint.url} />,
            Events: eventsOf(endpoint),
            'Dead deliveries': endpoint.deadDeliveries > 0 && integer(endpoint.deadDeliveries),
            Added: <Time at={endpoint.createdAt} exact />,
            Id: <Copyable text={endpoint.id} />,
          }}
        />
      </div>
      <Card title="Deliveries" actions={<RetryAllAction endpoints={[endpoint]} />}>
        <DeliveryList
          endpoints={[endpoint]}
          path={`webhooks/${endpoint.id}/deliveries`}
          omits="Endpoint"
          empty="No event has arisen for it yet, or none is still on record."
        />
      </Card>
    </Screen>
  );
}
