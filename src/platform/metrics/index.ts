export { GaugeJob } from './gauge-job';
export { Metrics } from './metrics';
export { MetricsModule } from './metrics.module';
