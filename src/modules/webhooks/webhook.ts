export const DISABLED_REASONS = ['MANUAL', 'GONE'] as const;
export type DisabledReason = (typeof DISABLED_REASONS)[number];

export const DELIVERY_STATUSES = ['PENDING', 'DELIVERED', 'DEAD'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** An endpoint that events are posted to, without its secrets. */
export interface Webhook {
  id: string;
  url: string;
  /** Null for all. */
  eventTypes: string[] | null;
  enabled: boolean;
  disabledReason: DisabledReason | null;
  createdAt: Date;
}

/** Whether events reach an endpoint. */
export interface WebhookHealth {
  webhookId: string;
  pausedUntil: Date | null;
  failureStreak: number;
  longestWaitSeconds: number | null;
  deadDeliveries: number;
}

/** One try to post an event. It has a status if the receiver answered, and an error if not. */
export interface Attempt {
  at: Date;
  status: number | null;
  durationMs: number;
  response: string | null;
  error: string | null;
}

/** One event on its way to one endpoint. */
export interface Delivery {
  id: string;
  webhookId: string;
  eventId: string;
  eventType: string;
  transferId: string | null;
  status: DeliveryStatus;
  nextAttemptAt: Date | null;
  attempts: Attempt[];
  createdAt: Date;
}

export interface DeliveryFilter {
  webhookId?: string;
  status?: DeliveryStatus;
  transferId?: string;
}
