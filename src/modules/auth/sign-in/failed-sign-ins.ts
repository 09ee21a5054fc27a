import { Injectable, Logger } from '@nestjs/common';
import type { Caller } from '../../../domain';
import { inLane } from '../../../platform/database';
import { AuditLog } from '../../audit';

const WINDOW_MS = 60_000;
const MAX_ENTRIES_PER_WINDOW = 10;

/** Puts wrong passwords and keys into the audit log. Anyone can send those, so only a few are written, and the rest counted. */
@Injectable()
export class FailedSignIns {
  private readonly logger = new Logger(FailedSignIns.name);
  private windowEndsAt = 0;
  /** One entry for each address and target, so that one stale client cannot hide all others. */
  private readonly recorded = new Set<string>();
  private notRecorded = 0;

  constructor(private readonly audit: AuditLog) {}

  /** `target` is a user or a key that exists. Any other text may be a password, typed into the wrong field. */
  note(caller: Caller, method: 'password' | 'key', target: string | undefined): void {
    if (Date.now() >= this.windowEndsAt) {
      this.windowEndsAt = Date.now() + WINDOW_MS;
      this.recorded.clear();
    }
    const subject = [caller.ip, method, target].join(' ');
    if (this.recorded.size >= MAX_ENTRIES_PER_WINDOW || this.recorded.has(subject)) {
      this.notRecorded++;
      return;
    }
    this.recorded.add(subject);
    const after = { method, notRecordedBefore: this.notRecorded };
    this.notRecorded = 0;
    // The write is not awaited, so that the time of the answer tells nothing. Hanging up must not prevent it.
    inLane('general', undefined, () =>
      this.audit.recordAlone(caller, { action: 'sign_in.fail', targetId: target, after }),
    ).catch((error: unknown) =>
      this.logger.warn(`A failed sign-in was not recorded: ${(error as Error).message}`),
    );
  }
}
