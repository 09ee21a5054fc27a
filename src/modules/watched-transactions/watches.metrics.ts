import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { gauge } from '../../platform/metrics';

@Injectable()
export class WatchMetrics {
  readonly unfinished = gauge('watched_tx_count', 'Unfinished watched transactions.');
  readonly limit = gauge('watched_tx_max_size', 'Unfinished watches at which new ones are refused.');

  constructor(config: Config) {
    this.limit.set(config.watches.maxSize);
  }
}
