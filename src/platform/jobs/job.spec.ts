import { setImmediate as nextTurn } from 'node:timers/promises';
import { Job } from './job';
import { Shutdown } from './shutdown';

class ManualJob extends Job {
  readonly steps: ((hasMore: boolean) => void)[] = [];

  protected step(): Promise<boolean> {
    return new Promise((resolve) => this.steps.push(resolve));
  }
}

describe('a job', () => {
  let job: ManualJob;
  let shutdown: Shutdown;

  async function finishStep(hasMore: boolean): Promise<void> {
    job.steps.at(-1)!(hasMore);
    await nextTurn();
  }

  beforeEach(async () => {
    [job, shutdown] = [new ManualJob(1), new Shutdown()];
    job.start(shutdown);
    await nextTurn();
  });

  it('drops ticks while it runs', async () => {
    job.tick();
    await finishStep(false);
    expect(job.steps).toHaveLength(1);
  });

  it('runs once more, and not alongside, for the wakes that come while it runs', async () => {
    job.wake();
    job.wake();
    await nextTurn();
    expect(job.steps).toHaveLength(1);
    await finishStep(false);
    await finishStep(false);
    expect(job.steps).toHaveLength(2);
  });

  it('goes on at once while there is more, until the replica drains', async () => {
    await finishStep(true);
    shutdown.beginDraining();
    await finishStep(true);
    expect(job.steps).toHaveLength(2);
  });
});
