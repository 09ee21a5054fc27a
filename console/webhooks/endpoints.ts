import { Api } from '../api/client';
import { type Live, useLoad } from '../api/live';
import type { Page, Webhook, WebhookHealth } from '../api/types';
import { absoluteTime, counted, duration } from '../format';

export type Endpoint = Webhook & WebhookHealth;

/** A healthy endpoint gets an event within seconds. */
const LATE_AFTER_SECONDS = 120;

export async function loadEndpoints(api: Api): Promise<Endpoint[]> {
  const [webhooks, health] = await Promise.all([
    api.get<Page<Webhook>>('webhooks', { limit: 1000 }),
    api.get<{ items: WebhookHealth[] }>('webhook-health'),
  ]);
  return webhooks.items.flatMap((webhook) => {
    const own = health.items.find(({ webhookId }) => webhookId === webhook.id);
    return own ? { ...webhook, ...own } : [];
  });
}

export function useEndpoints(): Live<Endpoint[]> {
  return useLoad('endpoints', loadEndpoints);
}

export function describeDead(endpoints: Endpoint[]): string {
  const count = endpoints.reduce((sum, { deadDeliveries }) => sum + deadDeliveries, 0);
  return counted(count, 'dead delivery', 'dead deliveries');
}

export interface Trouble {
  status: 'DISABLED' | 'PAUSED' | 'FAILING' | 'BEHIND';
  detail: string;
}

/** Why events do not reach an endpoint, if they do not. */
export function troubleOf({
  disabledReason,
  pausedUntil,
  failureStreak,
  longestWaitSeconds,
}: Endpoint): Trouble | undefined {
  if (disabledReason !== null) {
    const cause = disabledReason === 'GONE' ? 'It answered 410' : 'An admin disabled it';
    return { status: 'DISABLED', detail: `${cause}, and it gets no events.` };
  }
  if (pausedUntil !== null)
    return {
      status: 'PAUSED',
      detail: `It asked for a pause, and gets nothing until ${absoluteTime(pausedUntil)}. A retry lifts the pause.`,
    };
  if (longestWaitSeconds === null) return undefined;
  const wait = `The oldest event has waited for ${duration(longestWaitSeconds)}.`;
  if (failureStreak > 0)
    return { status: 'FAILING', detail: `${counted(failureStreak, 'event')} in a row failed. ${wait}` };
  return longestWaitSeconds >= LATE_AFTER_SECONDS ? { status: 'BEHIND', detail: wait } : undefined;
}
