import type { VNode } from 'preact';
import { Api } from '../api/client';
import type { Delivery } from '../api/types';
import { Action } from '../ui/action';
import { describeDead, type Endpoint } from '../webhooks/endpoints';

export function DeliveryActions({
  delivery: { id, status, eventType },
  endpoint,
}: {
  delivery: Delivery;
  endpoint: Endpoint | undefined;
}): VNode | null {
  if (status === 'DELIVERED') return null;
  return (
    <>
      {endpoint?.enabled !== false && (
        <Action
          name="Retry"
          needs="ADMIN"
          question="Retry this delivery?"
          perform={(api) => api.post(`deliveries/${id}/retry`)}
        >
          <p>The {eventType} event is sent again now, under the same id.</p>
          {endpoint?.pausedUntil && (
            <p>This lifts the pause that the endpoint asked for, so its other events are sent too.</p>
          )}
        </Action>
      )}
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

export function RetryAllAction({ endpoints }: { endpoints: Endpoint[] }): VNode | null {
  const withDead = endpoints.filter(({ deadDeliveries }) => deadDeliveries > 0);
  const enabled = withDead.filter((each) => each.enabled);
  const disabled = withDead.filter((each) => !each.enabled);
  if (enabled.length === 0) return null;
  const retry = async (api: Api): Promise<void> => {
    for (const { id } of enabled) await api.post(`webhooks/${id}/retry-dead`);
  };
  return (
    <Action name="Retry all" needs="ADMIN" question={`Retry ${describeDead(enabled)}?`} perform={retry}>
      <p>
        Each gets one more try, under the same id, so mend the receiver first. Any pause that it asked for is
        lifted.
      </p>
      {disabled.length > 0 && <p>That leaves out {describeDead(disabled)} of disabled webhooks.</p>}
    </Action>
  );
}
