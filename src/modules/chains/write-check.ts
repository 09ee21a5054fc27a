import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database, NewerSchemaError } from '../../platform/database';
import { within } from '../../platform/jobs';
import { lookIntervalMs } from './look-interval';
import { WriteCheckRepository } from './store/write-check.repository';

/** Work that was refused tries again well within this many looks, so the fault lasts as long as its cause. */
const LOOKS_THAT_A_REFUSAL_COUNTS = 4;
/** A commit waits for ever for a synchronous standby that is gone. */
const WRITE_PATIENCE_MS = 10_000;

/**
 * Tells whether the database stores what this replica reads. A trial write is not enough, since a full disk still takes
 * changes that need no new room. So a refusal of any replica's real work counts too.
 */
@Injectable()
export class WriteCheck {
  /** Why the database took no writes at the last look, or null if it did. */
  fault: string | null = null;
  private readonly logger = new Logger('Database');
  private readonly refusalCountsMs: number;
  private writing: Promise<string | null> | undefined;

  constructor(
    private readonly db: Database,
    private readonly checks: WriteCheckRepository,
    config: Config,
  ) {
    this.refusalCountsMs = LOOKS_THAT_A_REFUSAL_COUNTS * lookIntervalMs(config);
  }

  /** Sets `fault`. Throws if the database cannot even be read, which is an outage and no such fault. */
  async look(): Promise<void> {
    const fault = await this.findFault();
    if (fault !== null && fault !== this.fault) this.logger.error(fault);
    if (fault === null && this.fault !== null) this.logger.log('The database takes writes again.');
    this.fault = fault;
  }

  /** Asks the database too, so that an outage shows at once. Stores nothing, since anyone may ask. */
  async isWritableNow(): Promise<boolean> {
    return this.checks.tryWriting(this.db).then(
      () => this.fault === null,
      () => false,
    );
  }

  private async findFault(): Promise<string | null> {
    try {
      await this.db.requireKnownSchema();
    } catch (error) {
      if (error instanceof NewerSchemaError) return error.message;
      throw error;
    }
    this.writing ??= this.write().finally(() => (this.writing = undefined));
    const refusal = await within(WRITE_PATIENCE_MS, this.writing);
    return refusal === null ? null : `The database takes no writes: ${refusal ?? 'a commit does not end'}`;
  }

  private write(): Promise<string | null> {
    const { message, atMs } = this.db.lastRefusal ?? { message: '', atMs: -Infinity };
    const countsForMs = atMs + this.refusalCountsMs - performance.now();
    return this.checks
      .exchange(this.db, countsForMs > 0 ? { message, countsForMs } : undefined)
      .catch((error: unknown) => (error as Error).message);
  }
}
