import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';

const DIFFERENCES = 'asset_sync_balance_differences';
const FAILED = 'asset_sync_reconciliation_failed';

@Injectable()
export class ReconciliationMetrics {
  constructor(
    @InjectMetric(DIFFERENCES) readonly differences: Gauge<'chain'>,
    @InjectMetric(FAILED) readonly failed: Gauge<'chain'>,
  ) {}
}

export const RECONCILIATION_METRICS: Provider[] = [
  makeGaugeProvider({
    name: DIFFERENCES,
    help: 'Balances that differed from the chain at the last reconciliation, and have not been accepted.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: FAILED,
    help: 'Whether the last reconciliation that ended has failed.',
    labelNames: ['chain'],
  }),
  ReconciliationMetrics,
];
