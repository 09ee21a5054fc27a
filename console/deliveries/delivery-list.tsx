import type { VNode } from 'preact';
import { type Query, withQuery } from '../api/client';
import { SLOW_MS, useLive } from '../api/live';
import type { Attempt, Delivery, Page, Webhook } from '../api/types';
import { counted } from '../format';
import { href } from '../route';
import { Action } from '../ui/action';
import { byId, type Column, List } from '../ui/table';
import { Badge, Short, Time } from '../ui/values';

export function DeliveryList({ filter, empty }: { filter: Query; empty: string }): VNode {
  const webhooks = useLive<Page<Webhook>>('webhooks?limit=1000', SLOW_MS).data?.items;
  const columns: Column<Delivery>[] = [
    {
      name: 'Event',
      cell: ({ eventType, transferId, createdAt }) => (
        <>
          {transferId && !filter.transferId ? (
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
      cell: ({ status, nextAttemptAt }) => (
        <>
          <Badge status={status} />
          {status === 'PENDING' && nextAttemptAt && (
            <small>
              Due <Time at={nextAttemptAt} />
            </small>
          )}
        </>
      ),
    },
    {
      name: 'Endpoint',
      kind: 'prose',
      cell: ({ webhookId }) => {
        const webhook = webhooks?.find(({ id }) => id === webhookId);
        if (!webhook) return <Short text={webhookId} />;
        return (
          <>
            <code>{webhook.url}</code> {webhook.disabledReason && <Badge status="DISABLED" />}
          </>
        );
      },
    },
    { name: 'Attempts', kind: 'prose', cell: ({ attempts }) => <Attempts attempts={attempts} /> },
    { name: 'Actions', kind: 'actions', cell: (delivery) => <DeliveryActions {...delivery} /> },
  ];
  return <List path={withQuery('deliveries', filter)} columns={columns} keyOf={byId} empty={empty} />;
}

function outcome({ status, error }: Attempt): string {
  return status === null ? (error ?? 'No answer') : `HTTP ${status}`;
}

function Attempts({ attempts }: Pick<Delivery, 'attempts'>): VNode {
  const last = attempts.at(-1);
  if (!last) return <span class="muted">None yet</span>;
  return (
    <details class="attempts">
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

function DeliveryActions({ id, status, eventType }: Delivery): VNode | null {
  if (status === 'DELIVERED') return null;
  return (
    <>
      <Action
        name="Retry"
        needs="ADMIN"
        question="Retry this delivery?"
        perform={(api) => api.post(`deliveries/${id}/retry`)}
      >
        <p>The {eventType} event is sent again now, under the same id.</p>
      </Action>
      {status === 'DEAD' && (
        <Action
          name="Dismiss"
          needs="ADMIN"
          question="Dismiss this delivery?"
          danger
          perform={(api) => api.delete(`deliveries/${id}`)}
        >
          <p>The delivery and its attempts are deleted. The {eventType} event stays in the feed.</p>
        </Action>
      )}
    </>
  );
}
