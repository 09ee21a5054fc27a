import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { PruningJob } from '../../platform/jobs';
import { AuditRepository } from './store/audit.repository';

@Injectable()
export class AuditPruningJob extends PruningJob {
  constructor(
    private readonly db: Database,
    private readonly entries: AuditRepository,
    config: Config,
  ) {
    super(config.auditRetentionMs);
  }

  protected async prune(batchSize: number): Promise<number> {
    return Number.isFinite(this.retentionMs) ? this.entries.prune(this.db, this.retentionMs, batchSize) : 0;
  }
}
