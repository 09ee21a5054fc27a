import { Injectable } from '@nestjs/common';
import { gauge } from './declare';
import { ScrapeHooks } from './scrape-hooks';

/** Shows how old the gauges are that background jobs count, so that stale ones can be alerted on. */
@Injectable()
export class GaugeAges {
  private readonly countedAt = new Map<string, number>();

  constructor(scrapeHooks: ScrapeHooks) {
    const age = gauge('asset_sync_gauge_age_seconds', 'Time since the gauges of a source were counted.', [
      'source',
    ]);
    scrapeHooks.add(() => {
      for (const [source, at] of this.countedAt) age.set({ source }, (Date.now() - at) / 1000);
    });
  }

  reset(source: string): void {
    this.countedAt.set(source, Date.now());
  }
}
