import { until } from '../../../tools/devkit/wait';
import { followModel } from '../../support/model-setup';
import { Service } from '../../support/service';

describe('metrics', () => {
  it('label requests by route, so that no path makes a new series', async () => {
    const service = await Service.start();
    for (const path of ['transfers/one', 'transfers/two', '/three']) await service.request('GET', path);
    const metrics = await service.get<string>('/metrics');
    expect(metrics).toContain('_count{method="GET",route="/api/v1/transfers/:id",status="400"} 2');
    expect(metrics).not.toMatch(/"[^"\n]*\b(one|two|three)"/);
  });

  it('count each call of a batch to a provider, by endpoint and method', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    chain.mine(chain.payment(wallet, 1), chain.payment(wallet, 2), chain.payment(wallet, 3));
    chain.mineEmpty(2);
    await caughtUp();
    const series =
      'asset_sync_provider_calls_total{chain="model",endpoint="2",method="eth_getTransactionReceipt",result="ok"}';
    expect([await service.metric(series), nodes[1]!.callsTo('eth_getTransactionReceipt').length]).toEqual([
      3, 3,
    ]);
  });

  it("leave out the outbox's counts when they are switched off", async () => {
    const service = await Service.start({ env: { ASSET_SYNC_OUTBOX_GAUGES_ENABLED: 'false' } });
    await until(async () => (await service.metric('asset_sync_run_queue_depth{origin="requested"}')) === 0);
    expect(await service.metric('asset_sync_outbox_backlog')).toBeUndefined();
  });
});
