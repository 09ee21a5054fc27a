import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Counter, Gauge } from 'prom-client';

const LAG = 'asset_sync_chain_lag_blocks';
const IDLE = 'asset_sync_chain_idle_seconds';
const STALL_AFTER = 'asset_sync_chain_stall_after_seconds';
const HALTED = 'asset_sync_chain_halted';
const GAP_BLOCKS = 'asset_sync_chain_gap_blocks';
const UNREAD_BLOCKS = 'asset_sync_chain_unread_blocks';
const UNREAD_AGE = 'asset_sync_chain_unread_age_seconds';
const WRITABLE = 'asset_sync_database_writable';
const DISPUTES = 'asset_sync_disputes_total';
const OPEN_DISPUTES = 'asset_sync_open_disputes';

@Injectable()
export class ChainMetrics {
  constructor(
    @InjectMetric(LAG) readonly lag: Gauge<'chain'>,
    @InjectMetric(IDLE) readonly idle: Gauge<'chain'>,
    @InjectMetric(STALL_AFTER) readonly stallAfter: Gauge<'chain'>,
    @InjectMetric(HALTED) readonly halted: Gauge<'chain'>,
    @InjectMetric(GAP_BLOCKS) readonly gapBlocks: Gauge<'chain'>,
    @InjectMetric(UNREAD_BLOCKS) readonly unreadBlocks: Gauge<'chain'>,
    @InjectMetric(UNREAD_AGE) readonly unreadAge: Gauge<'chain'>,
    @InjectMetric(WRITABLE) readonly writable: Gauge,
    @InjectMetric(DISPUTES) readonly disputes: Counter<'chain'>,
    @InjectMetric(OPEN_DISPUTES) readonly openDisputes: Gauge<'chain' | 'subject'>,
  ) {}
}

export const CHAIN_METRICS: Provider[] = [
  makeGaugeProvider({
    name: LAG,
    help: "Blocks from the scanned cursor to the chain's head.",
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: IDLE,
    help: "Time since a chain's scanned cursor moved.",
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: STALL_AFTER,
    help: 'How long a healthy chain may go without a block.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({ name: HALTED, help: 'Whether a chain is halted.', labelNames: ['chain'] }),
  makeGaugeProvider({ name: GAP_BLOCKS, help: 'Blocks that could not be read.', labelNames: ['chain'] }),
  makeGaugeProvider({
    name: UNREAD_BLOCKS,
    help: 'Blocks that are owed and not yet read, gaps apart.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: UNREAD_AGE,
    help: 'How long the oldest of them have been unread.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({ name: WRITABLE, help: 'Whether the database takes writes.' }),
  makeCounterProvider({
    name: DISPUTES,
    help: 'Times that endpoints contradicted each other, or themselves.',
    labelNames: ['chain'],
  }),
  makeGaugeProvider({
    name: OPEN_DISPUTES,
    help: 'Transfers and watches that endpoints still disagree about.',
    labelNames: ['chain', 'subject'],
  }),
  ChainMetrics,
];
