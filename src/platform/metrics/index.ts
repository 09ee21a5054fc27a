export { GaugeAges } from './gauge-ages';
export { GaugeJob } from './gauge-job';
export { MetricsModule } from './metrics.module';
export { ScrapeHooks } from './scrape-hooks';
