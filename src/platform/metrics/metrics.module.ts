import { Global, Module } from '@nestjs/common';
import { PrometheusModule } from '@willsoto/nestjs-prometheus';
import { HttpMetrics } from './http-metrics';
import { Metrics } from './metrics';
import { MetricsController } from './metrics.controller';

@Global()
@Module({
  imports: [PrometheusModule.register({ controller: MetricsController })],
  providers: [Metrics, HttpMetrics],
  exports: [Metrics],
})
export class MetricsModule {}
