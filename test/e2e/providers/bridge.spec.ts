import type { Reply } from '../../../tools/devkit/http-server';
import { until } from '../../../tools/devkit/wait';
import { openAdapter } from '../../support/adapter-setup';
import { started } from '../../support/cleanup';
import { bridgeEvent, FakeBridge } from '../../support/fake-bridge';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';
import { numberedNames, startWithBridgeAccount } from '../../support/sync-run-setup';

describe('bad data from a bridge', () => {
  const page = (events: object[], more = {}) => ({ body: { events, hasMore: false, ...more } });
  const withBad = (more: object) => page([bridgeEvent('bad', { txHash: 'fine' }), bridgeEvent('bad', more)]);

  it('fails that address at once, stores nothing of its page, and leaves the provider healthy', async () => {
    const replies: Reply[] = [
      { status: 404 },
      { body: 'no JSON' },
      page([], { padding: 'x'.repeat(2 ** 20) }),
      page([], { hasMore: true }),
      withBad({ address: 'another' }),
      withBad({ asset: 'ETH' }),
      withBad({ amount: '0.0000001' }),
      withBad({ amount: -1 }),
      withBad({ txHash: 'a\0b' }),
      withBad({ blockHeight: 1.5 }),
      withBad({ txHash: 'fine', amount: '2' }),
    ];
    const { bridge, service, sync, stored } = await startWithBridgeAccount(['good1', 'bad', 'good2']);
    for (const [index, reply] of replies.entries()) {
      bridge.onRequest = ({ address }) => (address === 'bad' ? reply : undefined);
      expect(await service.run(sync)).toMatchObject({
        status: 'FAILED',
        failureAttempts: 0,
        lastError: expect.stringMatching(/^1 of 3 /),
      });
      expect(bridge.countFor('bad')).toBe(index + 1);
    }
    expect(await stored()).toEqual(['good1', 'good2']);
    expect(await service.get('chains/partner')).toMatchObject({ status: 'UP' });
  });

  it('includes cursors that go round in circles, also across turns', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['a'], {
      ASSET_SYNC_WORKER_CLAIM_PAGES: '2',
    });
    bridge.onRequest = ({ nth }) => page([], { hasMore: true, nextCursor: `c${nth % 5}` });
    expect(await service.run(sync)).toMatchObject({
      status: 'FAILED',
      lastError: expect.stringContaining('given before'),
    });
    expect(bridge.requests).toHaveLength(6);
  });
});

describe('the bridge protocol', () => {
  it('resumes each asset from its cursor and last event, and applies later reports', async () => {
    const assets = { USDC: { decimals: 6 }, ETH: { decimals: 18 } };
    const { bridge, service, sync } = await startWithBridgeAccount(
      ['a/b c'],
      {},
      { assets, headers: { Authorization: 'Bearer t' } },
    );
    bridge.report('a/b c', {
      txHash: 'young',
      eventIndex: 2,
      blockHeight: 200,
      status: 'SEEN',
      confirmations: 1,
    });
    bridge.onRequest = (_request, { headers }) =>
      headers.authorization === 'Bearer t' ? undefined : { status: 401 };
    await service.run(sync);
    bridge.report('a/b c', {
      txHash: 'young',
      eventIndex: 2,
      blockHeight: 200,
      status: 'SEEN',
      confirmations: 3,
    });
    await service.run(sync);
    expect(bridge.requests.map(({ query }) => query)).toEqual([
      { asset: 'USDC', limit: '500' },
      { asset: 'ETH', limit: '500' },
      { asset: 'USDC', limit: '500', cursor: '2', fromBlockHeight: '200', fromEventIndex: '2' },
      { asset: 'ETH', limit: '500', cursor: '0' },
    ]);
    expect(await service.eventTypes('transfer.')).toEqual([
      'transfer.confirmed',
      'transfer.seen',
      'transfer.confirmed',
    ]);
  });

  it('keeps its cursor before a page that was on its way when its address was disabled', async () => {
    const { bridge, service, addresses, sync, stored } = await startWithBridgeAccount(['a']);
    const path = `addresses/${addresses[0].id}`;
    bridge.onRequest = async ({ nth }) => {
      if (nth === 1) await service.patch(path, { status: 'DISABLED' });
      return undefined;
    };
    await service.run(sync);
    await service.patch(path, { status: 'ACTIVE' });
    await service.runsEnded();
    expect(await stored()).toEqual(['a']);
  });

  it('syncs addresses that were registered while their chain was a push chain', async () => {
    const bridge = await started(new FakeBridge().listen());
    const pushing = await Service.start({ chains: PUSH_CHAINS });
    bridge.report((await pushing.watch('pushed', 'a')).address);
    const service = await pushing.restart({ chains: { pushed: bridge.chain({ syncEvery: '200ms' }) } });
    await service.transfersBecome([{ address: 'a' }]);
  });

  it('keeps an amount that is a JSON number exact, and drops one of zero', async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(['a']);
    const events = [bridgeEvent('a', { amount: 'NUMBER' }), bridgeEvent('a', { amount: 0, eventIndex: 1 })];
    bridge.onRequest = () => ({
      body: JSON.stringify({ events, hasMore: false }).replace('"NUMBER"', '12345678901234567890.123456'),
    });
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED' });
    expect(await service.transfers()).toMatchObject([{ amount: '12345678901234567890.123456' }]);
  });

  it("syncs by itself, outside the users' queue and with no event for a routine run", async () => {
    const { bridge, service, sync } = await startWithBridgeAccount(
      numberedNames(12),
      { ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: '1' },
      { syncEvery: '400ms' },
    );
    await until(async () => (await service.transfers()).length === 12);
    bridge.report('a3', { txHash: 'later' });
    await until(async () => (await service.transfers()).length === 13);
    expect(await service.events('sync_run.')).toEqual([]);
    bridge.onRequest = () => 'hang';
    await until(async () => (await service.all('sync-runs?automatic=true&status=RUNNING')).length > 1);
    expect(await service.request('POST', sync)).toMatchObject({ status: 202 });
  });
});

it.each<[string, Reply]>([
  ['403 that speaks of a rate limit', { status: 403, body: { message: 'Rate limit exceeded' } }],
  ['402', { status: 402 }],
])("a bridge's %s is a throttle", async (_name, reply) => {
  const bridge = await started(new FakeBridge().listen());
  bridge.onRequest = () => reply;
  const chain = { provider: 'bridge', rpc: [bridge.url], assets: { USDC: { decimals: 6 } } };
  const { adapter, call } = openAdapter(chain);
  const start = { cursor: null, blockHeight: null, eventIndex: null };
  await expect(adapter.reports.fetchPage('a', 'USDC', start, call)).rejects.toMatchObject({
    kind: 'throttled',
  });
});
