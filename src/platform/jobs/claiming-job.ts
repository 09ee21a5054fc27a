import { Job } from './job';
import type { StopSignals } from './signals';

/** A job that claims leased work, no more than it has free slots for, and runs each claim on its own. */
export abstract class ClaimingJob<Claim> extends Job {
  protected abstract readonly slots: number;
  private readonly working = new Map<Claim, Promise<void>>();

  protected abstract claim(freeSlots: number, inHand: Claim[]): Promise<Claim[]>;
  protected abstract work(claim: Claim, stop: StopSignals): Promise<void>;

  override async settled(): Promise<void> {
    await super.settled();
    await Promise.all(this.working.values());
  }

  protected async step(stop: StopSignals): Promise<boolean> {
    const freeSlots = this.slots - this.working.size;
    if (freeSlots <= 0) return false;
    for (const claim of await this.claim(freeSlots, [...this.working.keys()])) {
      const work = this.work(claim, stop).then(
        () => {
          this.working.delete(claim);
          this.wake();
        },
        (error: unknown) => {
          // No wake here: work that keeps failing would spin. The next tick is soon enough.
          this.working.delete(claim);
          this.report(error);
        },
      );
      this.working.set(claim, work);
    }
    return false;
  }
}
