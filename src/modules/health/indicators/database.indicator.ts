import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import { Database, outsideRequest } from '../../../platform/database';
import { within } from '../../../platform/jobs';
import { WriteCheck } from '../../chains';

const PATIENCE_MS = 1500;

/** Up while the database takes writes. The result has none of the database's error texts, because anyone may read it. */
@Injectable()
export class DatabaseIndicator {
  /** Shared, so that many health requests to a frozen database take one connection. */
  private probe: Promise<boolean> | undefined;

  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly writeCheck: WriteCheck,
    private readonly db: Database,
  ) {}

  async check(): Promise<HealthIndicatorResult> {
    this.probe ??= outsideRequest(() => this.writeCheck.isWritableNow()).finally(
      () => (this.probe = undefined),
    );
    const indicator = this.indicators.check('database');
    if (await within(PATIENCE_MS, this.probe)) return indicator.up();
    return indicator.down(this.db.newerSchema && { reason: this.db.newerSchema.message });
  }
}
