import { inLane, RequestScope } from '../database';
import { Job } from './job';
import { Shutdown } from './shutdown';

class ScopeNotingJob extends Job {
  readonly scopes: unknown[] = [];

  protected step(): Promise<boolean> {
    this.scopes.push(RequestScope.current());
    return Promise.resolve(false);
  }
}

it("runs a job that a request wakes outside that request's limits", async () => {
  const job = new ScopeNotingJob(1000);
  job.start(new Shutdown());
  await job.settled();
  await inLane('general', undefined, async () => {
    job.wake();
    await job.settled();
    expect(RequestScope.current()?.lane).toBe('general');
  });
  expect(job.scopes).toEqual([undefined, undefined]);
});
