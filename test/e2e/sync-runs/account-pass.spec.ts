import { until } from '../../../tools/devkit/wait';
import { gate, numberedNames, SLOW_BACKOFF, startWithBridgeAccount } from '../../support/sync-run-setup';

const UNAVAILABLE = { status: 503 };

describe('the account pass', () => {
  it('fails only the address that always fails, after five tries of its own', async () => {
    const { bridge, service, addresses, sync, stored, rowsOf } = await startWithBridgeAccount([
      'good1',
      'bad',
      'good2',
    ]);
    bridge.onRequest = ({ address }) => (address === 'bad' ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(run).toMatchObject({
      status: 'FAILED',
      failureAttempts: 0,
      lastError: `1 of 3 addresses failed terminally: ${addresses[1].address}: failed 5 times: Provider returned HTTP 503. It is down or overloaded.`,
      progress: { done: 2, waiting: 0, failed: 1, total: 3 },
    });
    expect(bridge.countFor('bad')).toBe(5);
    expect(await service.get('chains/partner')).toMatchObject({ status: 'UP' });
    expect(await stored()).toEqual(['good1', 'good2']);
    expect(await rowsOf(run)).toMatchObject([
      { status: 'SYNCED' },
      { status: 'FAILED', attempts: 5 },
      { status: 'SYNCED' },
    ]);
    expect(await service.events('sync_run.')).toMatchObject([{ type: 'sync_run.failed', data: run }]);
  });

  it('succeeds when an address fails twice and then answers', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['a']);
    bridge.onRequest = ({ nth }) => (nth <= 2 ? UNAVAILABLE : undefined);
    expect(await service.run(sync)).toMatchObject({
      status: 'SUCCEEDED',
      failureAttempts: 0,
      lastError: null,
      eventsSeen: 1,
      eventsChanged: 1,
    });
  });

  it('takes three failures in a row for an outage, charges no address, and starts again with those three', async () => {
    const { bridge, service, sync, rowsOf } = await startWithBridgeAccount(numberedNames(4), {
      ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '1s',
      ASSET_SYNC_WORKER_FETCH_CONCURRENCY: '1',
    });
    bridge.onRequest = () => (bridge.requests.length <= 3 ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(run).toMatchObject({ status: 'SUCCEEDED', failureAttempts: 1, lastRequeueReason: 'FAILURE' });
    expect(bridge.requests.map(({ address }) => address)).toEqual(['a0', 'a1', 'a2', 'a0', 'a1', 'a2', 'a3']);
    expect((await rowsOf(run)).map(({ attempts }) => attempts)).toEqual([0, 0, 0, 0]);
  });

  it('gives up on an outage after five turns', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(numberedNames(6));
    bridge.onRequest = () => UNAVAILABLE;
    const lastError =
      'Provider unavailable: 3 addresses in a row failed, the last with: Provider returned HTTP 503. It is down or overloaded.';
    expect(await service.run(sync)).toMatchObject({ status: 'FAILED', failureAttempts: 5, lastError });
    await service.chainWhere('partner', { status: 'DOWN' });
    await until(async () => (await service.metric('asset_sync_provider_up{chain="partner"}')) === 0);
  });

  it.each([
    ['with', { 'retry-after': '1' }],
    ['without', {}],
  ])('puts a 429 %s Retry-After on the run, never on an address', async (_name, headers) => {
    const { bridge, service, sync, rowsOf } = await startWithBridgeAccount(['good', 'throttled']);
    bridge.onRequest = ({ address }) => (address === 'good' ? undefined : { status: 429, headers });
    const run = await service.run(sync);
    expect(run).toMatchObject({
      status: 'FAILED',
      failureAttempts: 5,
      lastError: 'Provider returned HTTP 429. It is throttling requests.',
    });
    expect([bridge.countFor('good'), bridge.countFor('throttled')]).toEqual([1, 5]);
    expect(await rowsOf(run)).toMatchObject([{ status: 'SYNCED' }, { status: 'PENDING', attempts: 0 }]);
  });

  it.each([
    ['start', 0],
    ['middle', 12],
    ['end', 25],
  ])('stores the others when fifteen of forty at the %s always fail', async (_where, first) => {
    const names = numberedNames(40);
    const bad = names.slice(first, first + 15);
    const { bridge, service, sync, stored } = await startWithBridgeAccount(names);
    bridge.onRequest = ({ address }) => (bad.includes(address) ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(await stored()).toEqual(names.filter((name) => !bad.includes(name)).sort());
    expect(run.lastError).toMatch(
      /^15 of 40 addresses failed terminally: (\S+: failed 5 times: Provider returned HTTP 503\. It is down or overloaded\.; ){10}and 5 more\.$/,
    );
  });

  it('syncs the others while twenty addresses wait, and says so', async () => {
    const { bridge, service, sync, stored } = await startWithBridgeAccount(numberedNames(40), SLOW_BACKOFF);
    bridge.onRequest = ({ address }) => (Number(address.slice(1)) % 2 ? UNAVAILABLE : undefined);
    const run = await service.eventually(`sync-runs/${(await service.post(sync)).id}`, {
      status: 'QUEUED',
      lastRequeueReason: 'ADDRESS_RETRY',
    });
    expect(run).toMatchObject({
      failureAttempts: 0,
      progress: { done: 20, waiting: 20 },
      lastError: expect.stringMatching(/^20 addresses wait.*HTTP 503/),
    });
    expect(Date.parse(run.nextAttemptAt) - Date.now()).toBeGreaterThan(6 * 60_000);
    expect(await stored()).toHaveLength(20);
  });

  it.each([
    ['an outage', UNAVAILABLE],
    ['a throttle', { status: 429 }],
  ])("goes on with the account's other chains through %s", async (_name, reply) => {
    const { bridge, service, addresses, sync, stored } = await startWithBridgeAccount(numberedNames(5), {
      ...SLOW_BACKOFF,
      ASSET_SYNC_WORKER_CLAIM_PAGES: '4',
    });
    const others = numberedNames(9, 'b');
    for (const address of others) bridge.report(address);
    await service.post('addresses/bulk', {
      addresses: others.map((address) => ({ accountId: addresses[0].accountId, chainId: 'second', address })),
    });
    bridge.onRequest = ({ chainId }) => (chainId === 'partner' ? reply : undefined);
    await service.eventually(`sync-runs/${(await service.post(sync)).id}`, {
      status: 'QUEUED',
      failureAttempts: 1,
      progress: { done: 9 },
      lastError: expect.stringContaining('HTTP'),
    });
    expect(await stored()).toEqual(others);
  });

  it('does not count a try that brought pages', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['a']);
    bridge.pageSize = 1;
    for (const txHash of numberedNames(8, 'tx')) bridge.report('a', { txHash });
    bridge.onRequest = ({ nth }) => (nth % 2 === 0 ? UNAVAILABLE : undefined);
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED', eventsChanged: 9 });
  });

  it('fetches several addresses at once, each of them once', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(numberedNames(60));
    const { open, opened } = gate();
    // a40 is answered only once a41 to a43 have been requested, so fetching one at a time would hang.
    bridge.onRequest = ({ address }) => {
      if (['a40', 'a41', 'a42', 'a43'].every((name) => bridge.countFor(name) > 0)) open();
      return address === 'a40' ? opened : undefined;
    };
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED', eventsChanged: 60 });
    expect(bridge.requests).toHaveLength(60);
  });

  it('skips a disabled address and a disabled chain', async () => {
    const { bridge, service, addresses, sync, rowsOf } = await startWithBridgeAccount(['on', 'off']);
    await service.post(`accounts/${addresses[0].accountId}/addresses`, {
      chainId: 'second',
      address: 'elsewhere',
    });
    await service.patch(`addresses/${addresses[1].id}`, { status: 'DISABLED' });
    await service.patch('chains/second', { enabled: false });
    const run = await service.run(sync);
    expect([run, ...(await rowsOf(run))]).toMatchObject([
      { status: 'SUCCEEDED' },
      { status: 'SYNCED', lastError: null },
      { status: 'SKIPPED', lastError: 'The address is disabled.' },
      { status: 'SKIPPED', lastError: 'Its chain is disabled.' },
    ]);
    expect(bridge.requests).toHaveLength(1);
  });
});
