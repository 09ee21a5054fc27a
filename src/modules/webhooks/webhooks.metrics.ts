import { Injectable } from '@nestjs/common';
import { counter, gauge } from '../../platform/metrics';

@Injectable()
export class WebhookMetrics {
  readonly backlog = gauge(
    'asset_sync_outbox_backlog',
    'Webhook deliveries that wait for enabled endpoints.',
  );
  readonly oldestAge = gauge(
    'asset_sync_outbox_oldest_age_seconds',
    'Age of the oldest delivery that waits.',
  );
  readonly dead = gauge('asset_sync_outbox_dead', 'Webhook deliveries that ran out of tries.');
  readonly gone = gauge('asset_sync_webhooks_gone', 'Endpoints that were disabled by an answer of 410.');
  readonly attempts = counter('asset_sync_webhook_attempts_total', 'Tries to deliver a webhook.', ['result']);

  constructor() {
    // A series that starts at zero lets `increase` see its first rise.
    for (const result of ['succeeded', 'failed']) this.attempts.inc({ result }, 0);
    // Until a gauge has been counted it must be absent, since a zero would read as good news.
    for (const each of [this.backlog, this.oldestAge, this.dead, this.gone]) each.remove();
  }
}
