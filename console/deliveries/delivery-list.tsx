import type { ComponentChildren, VNode } from 'preact';
import type { Attempt, Delivery } from '../api/types';
import { counted } from '../format';
import { href } from '../route';
import { List } from '../ui/list';
import { byId, type Column, without } from '../ui/table';
import { Badge, Time } from '../ui/values';
import { EndpointStatus } from '../webhooks/endpoint-status';
import { type Endpoint, troubleOf } from '../webhooks/endpoints';
import { DeliveryActions } from './delivery-actions';

interface DeliveryListProps {
  path: string;
  empty: string;
  /** Empty until they have loaded. */
  endpoints: Endpoint[];
  /** What all of the deliveries share, and the screen already shows. */
  omits?: 'Endpoint' | 'Transfer';
}

export function DeliveryList({ path, empty, endpoints, omits }: DeliveryListProps): VNode {
  const endpointOf = ({ webhookId }: Delivery): Endpoint | undefined =>
    endpoints.find(({ id }) => id === webhookId);
  const columns: Column<Delivery>[] = [
    {
      name: 'Event',
      cell: ({ eventType, transferId, createdAt }) => (
        <>
          {transferId && omits !== 'Transfer' ? (
            <a href={href(`transfers/${transferId}`)}>{eventType}</a>
          ) : (
            eventType
          )}
          <small>
            <Time at={createdAt} />
          </small>
        </>
      ),
    },
    {
      name: 'Status',
      cell: (delivery) => (
        <>
          <Badge status={delivery.status} />
          {delivery.status === 'PENDING' && <small>{outlook(delivery, endpointOf(delivery))}</small>}
        </>
      ),
    },
    {
      name: 'Endpoint',
      kind: 'prose',
      cell: (delivery) => {
        const endpoint = endpointOf(delivery);
        return (
          <>
            <a href={href(`webhooks/${delivery.webhookId}`)}>
              <code>{endpoint?.url ?? '…'}</code>
            </a>{' '}
            {endpoint && troubleOf(endpoint) && <EndpointStatus endpoint={endpoint} />}
          </>
        );
      },
    },
    { name: 'Attempts', kind: 'prose', cell: ({ attempts }) => <Attempts attempts={attempts} /> },
    {
      name: 'Actions',
      kind: 'actions',
      cell: (delivery) => <DeliveryActions delivery={delivery} endpoint={endpointOf(delivery)} />,
    },
  ];
  return <List path={path} columns={without(columns, omits ?? '')} keyOf={byId} empty={empty} />;
}

/** A pending delivery's own time counts for nothing while its endpoint is sent nothing. */
function outlook({ nextAttemptAt }: Delivery, endpoint: Endpoint | undefined): ComponentChildren {
  if (endpoint?.enabled === false) return 'Its webhook is disabled';
  if (endpoint?.pausedUntil)
    return (
      <>
        Paused until <Time at={endpoint.pausedUntil} exact />
      </>
    );
  return (
    nextAttemptAt && (
      <>
        Due <Time at={nextAttemptAt} />
      </>
    )
  );
}

function outcome({ status, error }: Attempt): string {
  return status === null ? (error ?? 'No answer') : `HTTP ${status}`;
}

function Attempts({ attempts }: Pick<Delivery, 'attempts'>): VNode {
  const last = attempts.at(-1);
  if (!last) return <span class="muted">None yet</span>;
  return (
    <details>
      <summary>
        {outcome(last)} <span class="muted">· {counted(attempts.length, 'attempt')}</span>
      </summary>
      <ol>
        {attempts.map((attempt) => (
          <li key={attempt.at}>
            <small>
              <Time at={attempt.at} exact /> · {outcome(attempt)} · {attempt.durationMs} ms
            </small>
            {attempt.response && <pre>{attempt.response}</pre>}
          </li>
        ))}
      </ol>
    </details>
  );
}
