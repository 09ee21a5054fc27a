import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Counter, Gauge } from 'prom-client';
import { Config } from '../../platform/config';
import { REQUEUE_REASONS } from './run';

const FINISHED = 'asset_sync_runs_finished_total';
const REQUEUES = 'asset_sync_run_requeues_total';
const QUEUE_DEPTH = 'asset_sync_run_queue_depth';
const QUEUE_LIMIT = 'asset_sync_run_queue_limit';

@Injectable()
export class RunMetrics {
  constructor(
    @InjectMetric(FINISHED) readonly finished: Counter<'outcome'>,
    @InjectMetric(REQUEUES) readonly requeues: Counter<'reason'>,
    @InjectMetric(QUEUE_DEPTH) readonly queueDepth: Gauge<'origin'>,
    @InjectMetric(QUEUE_LIMIT) readonly queueLimit: Gauge,
    config: Config,
  ) {
    queueLimit.set(config.runs.maxActive);
    // A series that starts at zero lets `increase` see its first rise.
    for (const outcome of ['SUCCEEDED', 'FAILED', 'CANCELLED']) finished.inc({ outcome }, 0);
    for (const reason of REQUEUE_REASONS) requeues.inc({ reason }, 0);
  }
}

export const RUN_METRICS: Provider[] = [
  makeCounterProvider({ name: FINISHED, help: 'Sync runs that ended.', labelNames: ['outcome'] }),
  makeCounterProvider({
    name: REQUEUES,
    help: 'Turns that put their run back in the queue.',
    labelNames: ['reason'],
  }),
  makeGaugeProvider({ name: QUEUE_DEPTH, help: 'Queued and running sync runs.', labelNames: ['origin'] }),
  makeGaugeProvider({ name: QUEUE_LIMIT, help: 'Requested runs at which new ones are refused.' }),
  RunMetrics,
];
