import { Global, Module } from '@nestjs/common';
import { PrometheusModule } from '@willsoto/nestjs-prometheus';
import { gaugeAgeMetric, GaugeAges } from './gauge-ages';
import { httpDurationMetric, HttpMetrics } from './http-metrics';
import { MetricsController } from './metrics.controller';
import { ScrapeHooks } from './scrape-hooks';

/** Serves `/metrics`. Each module declares its own metrics. */
@Global()
@Module({
  imports: [PrometheusModule.register({ controller: MetricsController })],
  providers: [ScrapeHooks, gaugeAgeMetric, GaugeAges, httpDurationMetric, HttpMetrics],
  exports: [ScrapeHooks, GaugeAges],
})
export class MetricsModule {}
