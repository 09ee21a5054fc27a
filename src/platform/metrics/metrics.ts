import { Injectable } from '@nestjs/common';
import { getOrCreateMetric } from '@willsoto/nestjs-prometheus';
import type { Counter, Gauge, Histogram } from 'prom-client';

function counter<Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
  return getOrCreateMetric('Counter', { name, help, labelNames }) as Counter<Label>;
}

function gauge<Label extends string>(name: string, help: string, ...labelNames: Label[]): Gauge<Label> {
  return getOrCreateMetric('Gauge', { name, help, labelNames }) as Gauge<Label>;
}

function seconds<Label extends string>(name: string, help: string, ...labelNames: Label[]): Histogram<Label> {
  const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];
  return getOrCreateMetric('Histogram', { name, help, labelNames, buckets }) as Histogram<Label>;
}

/** Every metric that the service exports. Label values come from the configuration or from fixed sets. */
@Injectable()
export class Metrics {
  readonly httpDuration = seconds(
    'asset_sync_http_request_duration_seconds',
    'HTTP requests.',
    'method',
    'route',
    'status',
  );
  readonly gaugeAge = gauge(
    'asset_sync_gauge_age_seconds',
    'Time since the gauges of a source were counted.',
    'source',
  );

  readonly providerCalls = counter(
    'asset_sync_provider_calls_total',
    'Calls to providers.',
    'chain',
    'result',
  );
  readonly providerUp = gauge('asset_sync_provider_up', "Whether a chain's provider works.", 'chain');

  readonly chainLag = gauge(
    'asset_sync_chain_lag_blocks',
    "Blocks from the scanned cursor to the chain's head.",
    'chain',
  );
  readonly chainIdle = gauge(
    'asset_sync_chain_idle_seconds',
    "Time since a chain's scanned cursor moved.",
    'chain',
  );
  readonly chainHalted = gauge('asset_sync_chain_halted', 'Whether a chain is halted.', 'chain');
  readonly chainGapBlocks = gauge('asset_sync_chain_gap_blocks', 'Blocks that could not be read.', 'chain');
  readonly reorgs = counter(
    'asset_sync_chain_reorgs_total',
    'Reorgs, shallow or past the confirmed cursor.',
    'chain',
    'depth',
  );

  readonly transfers = counter(
    'asset_sync_transfers_total',
    'Transfers that reached a status.',
    'chain',
    'status',
  );
  readonly oldestSeen = gauge(
    'asset_sync_oldest_seen_transfer_age_seconds',
    'Age of the oldest transfer that is still SEEN.',
    'chain',
  );

  readonly runsFinished = counter('asset_sync_runs_finished_total', 'Sync runs that ended.', 'outcome');
  readonly runRequeues = counter(
    'asset_sync_run_requeues_total',
    'Claims that put their run back in the queue.',
    'reason',
  );
  readonly runQueueDepth = gauge('asset_sync_run_queue_depth', 'Queued and running sync runs.', 'origin');
  readonly runQueueLimit = gauge(
    'asset_sync_run_queue_limit',
    'Requested runs at which new ones are refused.',
  );

  readonly outboxBacklog = gauge(
    'asset_sync_outbox_backlog',
    'Webhook deliveries that wait for enabled endpoints.',
  );
  readonly outboxAge = gauge(
    'asset_sync_outbox_oldest_age_seconds',
    'Age of the oldest delivery that waits.',
  );
  readonly outboxDead = gauge('asset_sync_outbox_dead', 'Webhook deliveries that ran out of tries.');
  readonly webhooksGone = gauge(
    'asset_sync_webhooks_gone',
    'Endpoints that were disabled by an answer of 410.',
  );
  readonly webhookAttempts = counter(
    'asset_sync_webhook_attempts_total',
    'Tries to deliver a webhook.',
    'result',
  );

  readonly watchCount = gauge('watched_tx_count', 'Unfinished watched transactions.');
  readonly watchLimit = gauge('watched_tx_max_size', 'Unfinished watches at which new ones are refused.');

  private readonly refreshers: (() => void)[] = [];

  /** Registers a function that sets gauges from memory at each scrape. */
  beforeScrape(refresh: () => void): void {
    this.refreshers.push(refresh);
  }

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }
}
