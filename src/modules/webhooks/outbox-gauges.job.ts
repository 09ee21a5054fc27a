import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { DeliveriesRepository } from './store/deliveries.repository';
import { WebhookMetrics } from './webhooks.metrics';

@Injectable()
export class OutboxGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly deliveries: DeliveriesRepository,
    private readonly config: Config,
    private readonly metrics: WebhookMetrics,
    ages: GaugeAges,
  ) {
    super('outbox', ages, config);
  }

  protected async count(): Promise<void> {
    if (!this.config.outbox.gaugesEnabled) return;
    const { backlog, oldestSeconds, dead, gone } = await this.deliveries.count(this.db);
    this.metrics.backlog.set(backlog);
    this.metrics.oldestAge.set(oldestSeconds);
    this.metrics.dead.set(dead);
    this.metrics.gone.set(gone);
  }
}
