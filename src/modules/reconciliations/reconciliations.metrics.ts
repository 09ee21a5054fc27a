import { Injectable } from '@nestjs/common';
import { gauge } from '../../platform/metrics';

@Injectable()
export class ReconciliationMetrics {
  readonly differences = gauge(
    'asset_sync_balance_differences',
    'Balances that differed from the chain at the last reconciliation, and have not been accepted.',
    ['chain'],
  );
  readonly failed = gauge(
    'asset_sync_reconciliation_failed',
    'Whether the last reconciliation that ended has failed.',
    ['chain'],
  );
}
