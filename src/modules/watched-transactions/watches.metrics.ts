import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Config } from '../../platform/config';

const UNFINISHED = 'watched_tx_count';
const LIMIT = 'watched_tx_max_size';

@Injectable()
export class WatchMetrics {
  constructor(
    @InjectMetric(UNFINISHED) readonly unfinished: Gauge,
    @InjectMetric(LIMIT) readonly limit: Gauge,
    config: Config,
  ) {
    limit.set(config.watches.maxSize);
  }
}

export const WATCH_METRICS: Provider[] = [
  makeGaugeProvider({ name: UNFINISHED, help: 'Unfinished watched transactions.' }),
  makeGaugeProvider({ name: LIMIT, help: 'Unfinished watches at which new ones are refused.' }),
  WatchMetrics,
];
