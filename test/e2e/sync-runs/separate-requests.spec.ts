import { randomAddress } from '../../../tools/devkit/anvil';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { followModel } from '../../support/model-setup';

describe('requests that come while a run of their target is unfinished', () => {
  let model: Awaited<ReturnType<typeof followModel>>;
  cleanUpAfterSuite();
  beforeAll(async () => {
    model = await followModel({ height: 1300 });
  });

  const holdRuns = () =>
    model.service.sql(
      `INSERT INTO provider_holds VALUES ('model', now() + interval '1 hour') ON CONFLICT DO NOTHING`,
    );
  async function releaseRuns(...ids: string[]): Promise<any[]> {
    const { service } = model;
    for (const id of ids)
      await service.eventually(`sync-runs/${id}`, { status: 'QUEUED', lastRequeueReason: 'PROVIDER_BUSY' });
    await service.sql(
      'WITH lifted AS (DELETE FROM provider_holds) UPDATE sync_runs SET next_attempt_at = now()',
    );
    return Promise.all(ids.map((id) => service.ended(id)));
  }

  it('get a rescan of their own for other blocks, and the same one for the same blocks', async () => {
    await holdRuns();
    const rescan = (fromBlock: number, toBlock: number) =>
      model.service.post('chains/model/rescans', { fromBlock, toBlock });
    const [first, second, again] = [await rescan(400, 600), await rescan(1200, 1210), await rescan(400, 600)];
    expect(again.id).toBe(first.id);
    expect(await releaseRuns(first.id, second.id)).toMatchObject([
      { status: 'SUCCEEDED', fromBlock: 400, toBlock: 600, progress: { done: 201, total: 201 } },
      { status: 'SUCCEEDED', fromBlock: 1200, toBlock: 1210, progress: { done: 11, total: 11 } },
    ]);
  });

  it.each(['chain', 'address', 'account'] as const)('to one %s are cancelled one by one', async (target) => {
    const { service, address } = model;
    const path = {
      chain: 'chains/model/rescans',
      address: `addresses/${address.id}/sync`,
      account: `accounts/${address.accountId}/sync`,
    }[target];
    await holdRuns();
    const [kept, unwanted] = [
      await service.post(path, { fromBlock: 1200 }),
      await service.post(path, { fromBlock: 0 }),
    ];
    await service.post(`sync-runs/${unwanted.id}/cancel`);
    expect(await service.get(`sync-runs/${kept.id}`)).toMatchObject({ finishedAt: null });
    expect(await releaseRuns(kept.id)).toMatchObject([{ status: 'SUCCEEDED', fromBlock: 1200 }]);
  });

  it('share a catch-up, which claims neither the blocks between them nor dismissed ones', async () => {
    const { service } = model;
    await holdRuns();
    const addresses = [{ externalRef: 'late', chainId: 'model', address: randomAddress(), fromBlock: 100 }];
    await service.post('addresses/bulk?catchUp=false', { addresses });
    const catchUp = (fromBlock: number, toBlock: number) =>
      service.post('chains/model/rescans', { fromBlock, toBlock, deferredOnly: true });
    await catchUp(100, 109);
    expect(await catchUp(110, 119)).toMatchObject({ fromBlock: 100, toBlock: 119 });
    const { id } = await catchUp(500, 509);
    await service.post('chains/model/dismiss-unread', {
      fromBlock: 100,
      toBlock: 104,
      reason: 'Checked by hand',
    });
    expect(await releaseRuns(id)).toMatchObject([
      { status: 'SUCCEEDED', fromBlock: null, toBlock: null, progress: { done: 25, skipped: 5, total: 30 } },
    ]);
  });
});
