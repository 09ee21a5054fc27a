import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Counter, Gauge } from 'prom-client';

const BACKLOG = 'asset_sync_outbox_backlog';
const OLDEST_AGE = 'asset_sync_outbox_oldest_age_seconds';
const DEAD = 'asset_sync_outbox_dead';
const GONE = 'asset_sync_webhooks_gone';
const ATTEMPTS = 'asset_sync_webhook_attempts_total';

@Injectable()
export class WebhookMetrics {
  constructor(
    @InjectMetric(BACKLOG) readonly backlog: Gauge,
    @InjectMetric(OLDEST_AGE) readonly oldestAge: Gauge,
    @InjectMetric(DEAD) readonly dead: Gauge,
    @InjectMetric(GONE) readonly gone: Gauge,
    @InjectMetric(ATTEMPTS) readonly attempts: Counter<'result'>,
  ) {
    // A series that starts at zero lets `increase` see its first rise.
    for (const result of ['succeeded', 'failed']) attempts.inc({ result }, 0);
    // Until a gauge has been counted it must be absent, since a zero would read as good news.
    for (const gauge of [backlog, oldestAge, dead, gone]) gauge.remove();
  }
}

export const WEBHOOK_METRICS: Provider[] = [
  makeGaugeProvider({ name: BACKLOG, help: 'Webhook deliveries that wait for enabled endpoints.' }),
  makeGaugeProvider({ name: OLDEST_AGE, help: 'Age of the oldest delivery that waits.' }),
  makeGaugeProvider({ name: DEAD, help: 'Webhook deliveries that ran out of tries.' }),
  makeGaugeProvider({ name: GONE, help: 'Endpoints that were disabled by an answer of 410.' }),
  makeCounterProvider({ name: ATTEMPTS, help: 'Tries to deliver a webhook.', labelNames: ['result'] }),
  WebhookMetrics,
];
