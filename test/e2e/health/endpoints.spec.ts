import { started } from '../../support/cleanup';
import { FakeBridge } from '../../support/fake-bridge';
import { followModel } from '../../support/model-setup';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

const QUICK_LOOKS = { ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '200ms' };
/** A replica that calls no provider after its start. */
const API_ONLY = { ASSET_SYNC_ROLE: 'api', ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h' };
const REJECTED = { up: false, lastError: expect.stringContaining('does not accept the key') };

describe("a chain's endpoints", () => {
  it('show which one rejects its key, on a replica that only serves the API, with no URL or text of theirs', async () => {
    const { chain, nodes, service } = await followModel({ endpoints: 2, env: QUICK_LOOKS });
    const api = await service.replica({ env: API_ONLY });
    nodes[0]!.onRequest = () => ({ status: 401, body: { error: 'the key s3cret is unknown' } });
    await api.chainWhere('model', { endpoints: [REJECTED, { up: true }] });
    chain.mineEmpty(5);
    const { endpoints } = await api.chainWhere('model', {
      status: 'UP',
      endpoints: [{}, { headHeight: 25 }],
    });
    expect(endpoints).toEqual([
      { number: 1, ...REJECTED, headHeight: 20 },
      { number: 2, up: true, lastError: null, headHeight: 25 },
    ]);
    expect(JSON.stringify(endpoints)).not.toMatch(/s3cret|127\.0\.0\.1/);

    nodes[0]!.onRequest = () => undefined;
    await api.chainWhere('model', { endpoints: [{ up: true, lastError: null, headHeight: 25 }, {}] });
  });

  it("are a bridge's too, keep their state when they are reordered, and are unknown until they are called", async () => {
    const [bad, good] = [await started(new FakeBridge().listen()), await started(new FakeBridge().listen())];
    bad.onRequest = () => ({ status: 401 });
    const chainsWith = (rpc: string[]) => ({ ...PUSH_CHAINS, partner: good.chain({ rpc }) });
    const service = await Service.start({ chains: chainsWith([bad.url, good.url]), env: QUICK_LOOKS });
    expect(await service.get('chains/pushed')).toMatchObject({ endpoints: [] });
    expect(await service.get('chains/partner')).toMatchObject({ endpoints: [{ up: null }, { up: null }] });

    await service.run(`addresses/${(await service.watch('partner', 'a')).id}/sync`);
    const working = { up: true, lastError: null, headHeight: null };
    await service.chainWhere('partner', { endpoints: [REJECTED, working] });
    const api = await service.restart({ chains: chainsWith([good.url, bad.url]), env: API_ONLY });
    expect(await api.get('chains/partner')).toMatchObject({ endpoints: [working, REJECTED] });
  });
});
