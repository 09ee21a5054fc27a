import { Injectable } from '@nestjs/common';
import { InjectMetric, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import type { Gauge } from 'prom-client';
import { ScrapeHooks } from './scrape-hooks';

const GAUGE_AGE = 'asset_sync_gauge_age_seconds';

export const gaugeAgeMetric = makeGaugeProvider({
  name: GAUGE_AGE,
  help: 'Time since the gauges of a source were counted.',
  labelNames: ['source'],
});

/** Shows how old the gauges are that background jobs count, so that stale ones can be alerted on. */
@Injectable()
export class GaugeAges {
  private readonly countedAt = new Map<string, number>();

  constructor(@InjectMetric(GAUGE_AGE) age: Gauge<'source'>, scrapeHooks: ScrapeHooks) {
    scrapeHooks.add(() => {
      for (const [source, at] of this.countedAt) age.set({ source }, (Date.now() - at) / 1000);
    });
  }

  reset(source: string): void {
    this.countedAt.set(source, Date.now());
  }
}
