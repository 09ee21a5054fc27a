import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { counter, gauge } from '../../platform/metrics';
import { REQUEUE_REASONS } from './run';

@Injectable()
export class RunMetrics {
  readonly finished = counter('asset_sync_runs_finished_total', 'Sync runs that ended.', ['outcome']);
  readonly requeues = counter(
    'asset_sync_run_requeues_total',
    'Turns that put their run back in the queue.',
    ['reason'],
  );
  readonly queueDepth = gauge('asset_sync_run_queue_depth', 'Queued and running sync runs.', ['origin']);
  readonly queueLimit = gauge('asset_sync_run_queue_limit', 'Requested runs at which new ones are refused.');

  constructor(config: Config) {
    this.queueLimit.set(config.runs.maxActive);
    // A series that starts at zero lets `increase` see its first rise.
    for (const outcome of ['SUCCEEDED', 'FAILED', 'CANCELLED']) this.finished.inc({ outcome }, 0);
    for (const reason of REQUEUE_REASONS) this.requeues.inc({ reason }, 0);
  }
}
