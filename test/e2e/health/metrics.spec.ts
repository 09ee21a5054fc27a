import { until } from '../../../tools/devkit/wait';
import { Service } from '../../support/service';

describe('metrics', () => {
  it('label requests by route, so that no path makes a new series', async () => {
    const service = await Service.start();
    for (const path of ['transfers/one', 'transfers/two', '/three']) await service.request('GET', path);
    const metrics = await service.get<string>('/metrics');
    expect(metrics).toContain('_count{method="GET",route="/api/v1/transfers/:id",status="400"} 2');
    expect(metrics).not.toMatch(/"[^"\n]*\b(one|two|three)"/);
  });

  it("leave out the outbox's counts when they are switched off", async () => {
    const service = await Service.start({ env: { ASSET_SYNC_OUTBOX_GAUGES_ENABLED: 'false' } });
    await until(async () => (await service.metric('asset_sync_run_queue_depth{origin="requested"}')) === 0);
    expect(await service.metric('asset_sync_outbox_backlog')).toBeUndefined();
  });
});
