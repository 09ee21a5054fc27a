import { Networks } from '@stellar/stellar-base';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { FakeStellar } from '../../support/fake-stellar';
import { readiness } from '../../support/health-setup';
import { modelChainConfig } from '../../support/model-node';
import { followModel } from '../../support/model-setup';
import { Service } from '../../support/service';

describe('readiness', () => {
  it('follows a Stellar node down and up within ten seconds, at the default interval, with no error text', async () => {
    const stellar = await started(new FakeStellar().listen());
    const service = await Service.start({
      chains: { stellar: stellar.chain() },
      env: { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '' },
    });
    expect(await readiness(service, 200)).toMatchObject({
      status: 'ok',
      ready: true,
      stellar_rpc: 'ok',
      info: { database: { status: 'up' } },
    });

    stellar.onRequest = () => 'hang';
    const body = await readiness(service, 503);
    expect(body).toMatchObject({ ready: false, stellar_rpc: 'unreachable' });
    expect(body.error).toEqual({ stellar: { status: 'down' } });
    expect(await service.as(null).request('GET', '/health/live')).toMatchObject({ status: 200 });
    expect(await service.request('GET', '/health')).toMatchObject({
      status: 503,
      body: { error: { stellar: { error: expect.stringContaining('did not answer') } } },
    });
    stellar.onRequest = () => undefined;
    await readiness(service, 200);
  });

  it('compares the passphrase at every probe', async () => {
    const stellar = await started(new FakeStellar().listen());
    const service = await Service.start({ chains: { stellar: stellar.chain() } });
    stellar.passphrase = Networks.PUBLIC;
    expect(await readiness(service, 503)).toMatchObject({ stellar_rpc: 'unreachable' });
  });

  it('makes no provider call of its own', async () => {
    const stellar = await started(new FakeStellar().listen());
    const service = await Service.start({
      chains: { stellar: stellar.chain() },
      env: { ASSET_SYNC_ROLE: 'api', ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h' },
    });
    await Promise.all(Array.from({ length: 200 }, () => readiness(service, 200)));
    expect(stellar.callsTo('getNetwork').length).toBeLessThanOrEqual(4);
  });

  it('is not failed by a chain that is not required, or is disabled', async () => {
    const { node, service } = await followModel();
    node.onRequest = () => ({ status: 500 });
    await until(async () => (await service.metric('asset_sync_provider_up{chain="model"}')) === 0);
    expect(await readiness(service, 200)).not.toHaveProperty('stellar_rpc');

    const strict = await service.restart({ chains: { model: modelChainConfig([node], { required: true }) } });
    await readiness(strict, 503);
    await strict.patch('chains/model', { enabled: false });
    await readiness(strict, 200);
  });

  it('is failed by a head that has stopped moving', async () => {
    const { chain, service } = await followModel({ chain: { required: true, stallAfter: '1s' } });
    await readiness(service, 503);
    await service.chainWhere('model', {
      status: 'DOWN',
      lastError: expect.stringContaining('stopped moving'),
    });
    await until(async () => (chain.mine(), (await service.request('GET', '/health')).status === 200));
  });

  it('is served by a worker, which serves no API', async () => {
    const worker = await Service.start({ env: { ASSET_SYNC_ROLE: 'worker' } });
    const statuses = await Promise.all(
      ['/health/ready', '/metrics', 'accounts', '/'].map(
        async (path) => (await worker.request('GET', path)).status,
      ),
    );
    expect(statuses).toEqual([200, 200, 404, 404]);
  });
});
