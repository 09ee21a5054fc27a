import { Injectable } from '@nestjs/common';
import { sharedAbortController, type StopSignals } from './signals';

/** How far this replica's shutdown has come. The scheduler advances it; readiness and jobs follow it. */
@Injectable()
export class Shutdown implements StopSignals {
  private readonly drain = sharedAbortController();
  private readonly abort = sharedAbortController();
  readonly draining = this.drain.signal;
  readonly aborted = this.abort.signal;

  beginDraining(): void {
    this.drain.abort();
  }

  abortWork(): void {
    this.abort.abort(new Error('The replica is shutting down.'));
  }
}
