import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { FakeBridge } from '../../support/fake-bridge';
import { Service } from '../../support/service';
import { numberedNames, startWithBridgeAccount } from '../../support/sync-run-setup';

async function withExpiredKey() {
  const bridge = await started(new FakeBridge().listen());
  const names = numberedNames(8);
  for (const name of names) bridge.report(name);
  bridge.onRequest = () => ({ status: 401 });
  const service = await Service.start({ chains: { partner: bridge.chain({ syncEvery: '200ms' }) } });
  await service.watchAll('partner', names);

  await until(() => names.some((name) => bridge.countFor(name) >= 3));
  return { bridge, service, names };
}

describe('a bridge', () => {
  it('whose key has expired is held, which is told once, and is read again when the key works', async () => {
    const { bridge, service, names } = await withExpiredKey();
    expect(await service.eventTypes('sync_run.')).toEqual(['sync_run.failed']);
    expect(await service.get('chains/partner')).toMatchObject({
      status: 'DOWN',
      lastError: 'Provider returned HTTP 401. It does not accept the key.',
    });

    bridge.onRequest = () => undefined;
    await until(async () => (await service.transfers()).length === names.length);
    expect(await service.eventTypes('sync_run.')).toEqual(['sync_run.failed']);
  });

  it('whose last rejection arrives after the key works again does not tell of it twice', async () => {
    const { bridge, service, names } = await withExpiredKey();

    bridge.onRequest = async () => {
      bridge.onRequest = () => undefined;
      await service.chainWhere('partner', { status: 'UP' });
      return { status: 401 };
    };
    await until(async () => (await service.transfers()).length === names.length);
    expect(await service.eventTypes('sync_run.')).toEqual(['sync_run.failed']);
  });

  it('that rejects one address goes on with the others', async () => {
    const { bridge, service } = await startWithBridgeAccount(['forbidden', 'a'], {}, { syncEvery: '200ms' });
    bridge.onRequest = ({ address }) => (address === 'forbidden' ? { status: 403 } : undefined);
    await until(async () => (await service.events('sync_run.failed')).length >= 2);
    bridge.report('a', { txHash: 'later' });
    await until(async () => (await service.transfers()).some(({ txHash }) => txHash === 'later'));
  });

  it('is down when three addresses fail in a row, each in a run of its own, and not before', async () => {
    const { bridge, service, addresses } = await startWithBridgeAccount(['good', 'bad1', 'bad2', 'bad3'], {
      ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '1ms',
    });
    bridge.onRequest = ({ address }) => (address === 'good' ? undefined : { status: 500 });
    const statuses: string[] = [];
    for (const index of [0, 1, 2, 3, 0, 1]) {
      await service.run(`addresses/${addresses[index].id}/sync`);
      statuses.push((await service.get('chains/partner')).status);
    }
    expect(statuses).toEqual(['UP', 'UP', 'UP', 'DOWN', 'UP', 'UP']);
  });
});
