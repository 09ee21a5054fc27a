import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeJob, Metrics } from '../../platform/metrics';
import { DeliveriesRepository } from './deliveries.repository';

@Injectable()
export class OutboxGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly deliveries: DeliveriesRepository,
    private readonly config: Config,
    metrics: Metrics,
  ) {
    super('outbox', metrics, config);
    for (const result of ['succeeded', 'failed']) metrics.webhookAttempts.inc({ result }, 0);
    // A gauge that nobody counts must be absent, not a reassuring zero.
    for (const gauge of [metrics.outboxBacklog, metrics.outboxAge, metrics.outboxDead, metrics.webhooksGone])
      gauge.remove();
  }

  protected async count(): Promise<void> {
    if (!this.config.outbox.gaugesEnabled) return;
    const { backlog, oldestSeconds, dead, gone } = await this.deliveries.count(this.db);
    this.metrics.outboxBacklog.set(backlog);
    this.metrics.outboxAge.set(oldestSeconds);
    this.metrics.outboxDead.set(dead);
    this.metrics.webhooksGone.set(gone);
  }
}
