import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Counter, Gauge } from 'prom-client';

const TRANSFERS = 'asset_sync_transfers_total';
const HELD = 'asset_sync_held_transfers';
const OLDEST_SEEN = 'asset_sync_oldest_seen_transfer_age_seconds';

@Injectable()
export class LedgerMetrics {
  constructor(
    @InjectMetric(TRANSFERS) readonly transfers: Counter<'chain' | 'status'>,
    @InjectMetric(HELD) readonly held: Gauge<'chain' | 'hold'>,
    @InjectMetric(OLDEST_SEEN) readonly oldestSeen: Gauge<'chain'>,
  ) {}
}

export const LEDGER_METRICS: Provider[] = [
  makeCounterProvider({
    name: TRANSFERS,
    help: 'Transfers that reached a status.',
    labelNames: ['chain', 'status'],
  }),
  makeGaugeProvider({
    name: OLDEST_SEEN,
    help: 'Age of the oldest SEEN transfer. Until its block is final, it counts from the last step towards finality.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: HELD,
    help: 'Transfers in final blocks that cannot be confirmed yet.',
    labelNames: ['chain', 'hold'],
  }),
  LedgerMetrics,
];
