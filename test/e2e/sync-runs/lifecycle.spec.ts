import { ReportPlanner } from '../../../src/modules/ledger/reports/report-planner';
import { until } from '../../../tools/devkit/wait';
import { gate, numberedNames, SLOW_BACKOFF, startWithBridgeAccount } from '../../support/sync-run-setup';

describe('a run', () => {
  it('is the same run when asked for again, and then covers what came meanwhile', async () => {
    const { bridge, service, addresses, sync, stored } = await startWithBridgeAccount(['a0', 'a1']);
    const { open, opened } = gate();
    bridge.onRequest = ({ address }) => (address === 'a1' ? opened : undefined);
    const first = await service.request('POST', sync);
    expect([first.status, first.headers.get('location')]).toEqual([
      202,
      `/api/v1/sync-runs/${first.body.id}`,
    ]);
    await until(() => bridge.countFor('a1') > 0);

    bridge.report('a0', { txHash: 'meanwhile' });
    bridge.report('a2');
    await service.post(`accounts/${addresses[0].accountId}/addresses`, { chainId: 'partner', address: 'a2' });
    const again = await Promise.all([1, 2, 3].map(() => service.post(sync)));
    expect(new Set(again.map(({ id }) => id))).toEqual(new Set([first.body.id]));
    open();
    await service.ended(first.body.id);
    expect(await stored()).toEqual(['a0', 'a0', 'a1', 'a2']);
  });

  it('gives way to others when its budget is spent', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['endless'], {
      ASSET_SYNC_WORKER_RUN_SLOTS: '1',
      ASSET_SYNC_WORKER_CLAIM_PAGES: '3',
    });
    bridge.onRequest = ({ address, nth }) =>
      address === 'endless' ? { body: { events: [], hasMore: true, nextCursor: `c${nth}` } } : undefined;
    const long = await service.post(sync);
    expect(await service.run(`addresses/${(await service.watch('partner', 'short')).id}/sync`)).toMatchObject(
      { status: 'SUCCEEDED' },
    );
    expect(await service.get(`sync-runs/${long.id}`)).toMatchObject({
      finishedAt: null,
      lastRequeueReason: 'CONTINUATION',
      failureAttempts: 0,
    });
  });

  it('waits, for free, while another run reads its address', async () => {
    const { bridge, service, addresses, sync } = await startWithBridgeAccount(['a']);
    const { open, opened } = gate();
    bridge.onRequest = () => opened;
    await service.post(sync);
    await until(() => bridge.requests.length === 1);
    const second = await service.post(`addresses/${addresses[0].id}/sync`);
    await service.eventually(`sync-runs/${second.id}`, { lastRequeueReason: 'LEASE_BUSY' });
    expect(bridge.requests).toHaveLength(1);
    open();
    expect(await service.ended(second.id)).toMatchObject({ status: 'SUCCEEDED', failureAttempts: 0 });
  });

  it('does not spin while one of its chains is held off and its other address is being read', async () => {
    const { bridge, service, addresses, sync } = await startWithBridgeAccount(['a']);
    const busy = await service.post(`accounts/${addresses[0].accountId}/addresses`, {
      chainId: 'second',
      address: 'busy',
    });
    await service.sql(`INSERT INTO provider_holds VALUES ('partner', now() + interval '1 hour')`);
    bridge.onRequest = () => 'hang';
    await service.post(`addresses/${busy.id}/sync`);
    await until(() => bridge.requests.length === 1);
    await service.eventually(`sync-runs/${(await service.post(sync)).id}`, {
      lastRequeueReason: 'LEASE_BUSY',
    });
  });

  it('holds off a provider that has throttled another run', async () => {
    const { bridge, service, addresses } = await startWithBridgeAccount(['a', 'b'], SLOW_BACKOFF);
    bridge.onRequest = () => ({ status: 429 });
    const [first, second] = addresses.map(({ id }) => `addresses/${id}/sync`);
    await service.eventually(`sync-runs/${(await service.post(first!)).id}`, {
      lastRequeueReason: 'FAILURE',
    });
    await service.eventually(`sync-runs/${(await service.post(second!)).id}`, {
      lastRequeueReason: 'PROVIDER_BUSY',
      failureAttempts: 0,
    });
    expect(bridge.requests).toHaveLength(1);
  });

  it('fails at once on a misconfigured provider', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(numberedNames(3));
    bridge.onRequest = () => ({ status: 401 });
    expect(await service.run(sync)).toMatchObject({
      status: 'FAILED',
      lastError: 'Provider returned HTTP 401. It does not accept the key.',
    });
    expect(bridge.requests).toHaveLength(1);
  });

  it.each(['database', 'code'])(
    'retries a failure of our own %s, and blames neither address nor provider',
    async (culprit) => {
      const { service, sync, rowsOf } = await startWithBridgeAccount(['a']);
      if (culprit === 'code')
        jest.spyOn(service.app.get(ReportPlanner), 'plan').mockRejectedValue(new TypeError('s3cret'));
      else await service.sql('ALTER TABLE transfers ADD CONSTRAINT s3cret CHECK (false)');
      const run = await service.run(sync);
      expect(run).toMatchObject({
        status: 'FAILED',
        failureAttempts: 5,
        lastError: expect.stringMatching(culprit === 'code' ? /^Internal error/ : /^Database error/),
      });
      expect(run.lastError).not.toContain('s3cret');
      expect(await rowsOf(run)).toMatchObject([{ attempts: 0, lastError: null }]);
      expect(await service.get('chains/partner')).toMatchObject({ status: 'STARTING', lastError: null });
    },
  );

  it('keeps its progress and spends nothing when a shutdown interrupts it', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['done', 'stuck']);
    bridge.onRequest = ({ address, nth }) => (address === 'stuck' && nth === 1 ? 'hang' : undefined);
    const { id } = await service.post(sync);
    await until(() => bridge.countFor('stuck') === 1);
    const restarted = await service.restart();
    expect(await restarted.ended(id, 10_000)).toMatchObject({
      status: 'SUCCEEDED',
      failureAttempts: 0,
      lastRequeueReason: 'INTERRUPTED',
    });
    expect(bridge.countFor('done')).toBe(1);
  });

  it('stores nothing more once it is cancelled', async () => {
    const { bridge, service, addresses, sync, stored } = await startWithBridgeAccount(['a0', 'a1'], {
      ASSET_SYNC_WORKER_RUN_SLOTS: '1',
    });
    const { open, opened } = gate();
    bridge.onRequest = ({ address }) => (address === 'a1' ? opened : undefined);
    const { id } = await service.post(sync);
    await until(() => bridge.countFor('a1') === 1);
    expect(await service.post(`sync-runs/${id}/cancel`)).toMatchObject({
      status: 'CANCELLED',
      progress: { done: 1, total: 2 },
    });
    open();
    // With one slot, this run starts only when the worker has finished with the cancelled one.
    await service.run(`addresses/${addresses[0].id}/sync`);
    expect(await stored()).toEqual(['a0']);
  });

  it('waits in a bounded queue, and makes no call while its chain is disabled', async () => {
    const { bridge, service, addresses } = await startWithBridgeAccount(['a', 'b'], {
      ASSET_SYNC_ROLE: 'api',
      ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: '1',
    });
    const [first, second] = addresses.map(({ id }) => `addresses/${id}/sync`) as [string, string];
    const { id } = await service.post(first);
    const refused = await service.request('POST', second);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '10']);
    expect(await service.post(first)).toMatchObject({ id });

    expect(await service.get(`sync-runs/${id}`)).toMatchObject({ status: 'QUEUED', lastRequeueReason: null });
    await service.patch('chains/partner', { enabled: false });
    expect(await service.request('POST', first)).toMatchObject({
      status: 404,
      body: { title: 'Unsupported chain' },
    });
    const worker = await service.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await worker.eventually(`sync-runs/${id}`, {
      status: 'QUEUED',
      lastError: expect.stringContaining('is disabled'),
    });
    expect(bridge.requests).toEqual([]);

    await worker.patch('chains/partner', { enabled: true });
    expect(await worker.ended(id)).toMatchObject({ status: 'SUCCEEDED' });
    expect(await worker.request('POST', `sync-runs/${id}/cancel`)).toMatchObject({ status: 409 });
  });

  it('is pruned after its retention', async () => {
    const { service, sync } = await startWithBridgeAccount(['a'], { ASSET_SYNC_RUN_RETENTION: '200ms' });
    const { id } = await service.post(sync);
    await until(async () => (await service.request('GET', `sync-runs/${id}`)).status === 404);
    expect(await service.transfers()).toHaveLength(1);
    expect(await service.sql('SELECT FROM sync_run_addresses')).toEqual([]);
  });
});
