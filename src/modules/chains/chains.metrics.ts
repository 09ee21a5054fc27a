import { Injectable } from '@nestjs/common';
import { counter, gauge } from '../../platform/metrics';

@Injectable()
export class ChainMetrics {
  readonly lag = gauge('asset_sync_chain_lag_blocks', "Blocks from the scanned cursor to the chain's head.", [
    'chain',
  ]);
  readonly idle = gauge('asset_sync_chain_idle_seconds', "Time since a chain's scanned cursor moved.", [
    'chain',
  ]);
  readonly halted = gauge('asset_sync_chain_halted', 'Whether a chain is halted.', ['chain']);
  readonly gapBlocks = gauge('asset_sync_chain_gap_blocks', 'Blocks that could not be read.', ['chain']);
  readonly unreadBlocks = gauge(
    'asset_sync_chain_unread_blocks',
    'Blocks that are owed and not yet read, gaps apart.',
    ['chain'],
  );
  readonly unreadAge = gauge(
    'asset_sync_chain_unread_age_seconds',
    'How long the oldest of them have been unread.',
    ['chain'],
  );
  readonly writable = gauge('asset_sync_database_writable', 'Whether the database takes writes.');
  readonly disputes = counter(
    'asset_sync_disputes_total',
    'Times that endpoints contradicted each other, or themselves.',
    ['chain'],
  );
  readonly openDisputes = gauge(
    'asset_sync_open_disputes',
    'Transfers and watches that endpoints still disagree about.',
    ['chain', 'subject'],
  );
}
