import { Injectable } from '@nestjs/common';
import { counter, gauge } from '../../platform/metrics';

@Injectable()
export class LedgerMetrics {
  readonly transfers = counter('asset_sync_transfers_total', 'Transfers that reached a status.', [
    'chain',
    'status',
  ]);
  readonly held = gauge(
    'asset_sync_held_transfers',
    'Transfers in final blocks that cannot be confirmed yet.',
    ['chain', 'hold'],
  );
  readonly oldestSeen = gauge(
    'asset_sync_oldest_seen_transfer_age_seconds',
    'Age of the oldest transfer that is still SEEN.',
    ['chain'],
  );
}
