import type { Reply } from '../../tools/devkit/http-server';
import type { Variables } from '../../tools/devkit/service-process';
import { until } from '../../tools/devkit/wait';
import { Ingestion } from '../../src/modules/ledger';
import { started } from '../support/cleanup';
import { bridgeEvent, FakeBridge } from '../support/fake-bridge';
import { PUSH_CHAINS } from '../support/push-chain';
import { Service } from '../support/service';

const UNAVAILABLE = { status: 503 };
const SLOW_BACKOFF = { ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m' };

const named = (count: number, prefix = 'a') =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`);

/** An account whose addresses each have one event on a bridge. */
async function setUp(names: string[], env: Variables = {}, chain: object = {}) {
  const bridge = await started(new FakeBridge().listen());
  const service = await Service.start({
    chains: { partner: bridge.chain(chain), second: bridge.chain() },
    env,
  });
  for (const name of names) bridge.report(name);
  const addresses = await service.watchAll('partner', names);
  const sync = `accounts/${addresses[0].accountId}/sync`;
  const stored = async () => (await service.transfers()).map(({ address }) => address).sort();
  const rowsOf = (run: any) => service.all(`sync-runs/${run.id}/addresses`);
  return { bridge, service, addresses, sync, stored, rowsOf };
}

/** A reply that a test holds back, and then lets the bridge give. */
function gate() {
  let open!: () => void;
  const opened = new Promise<undefined>((resolve) => (open = () => resolve(undefined)));
  return { open, opened };
}

describe('the account pass', () => {
  it('fails only the address that always fails, after five tries of its own', async () => {
    const { bridge, service, addresses, sync, stored, rowsOf } = await setUp(['good1', 'bad', 'good2']);
    bridge.onRequest = ({ address }) => (address === 'bad' ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(run).toMatchObject({
      status: 'FAILED',
      failureAttempts: 0,
      lastError: `1 of 3 addresses failed terminally: ${addresses[1].id}: failed 5 times: Provider returned HTTP 503.`,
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
    const { bridge, service, sync } = await setUp(['a']);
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
    const { bridge, service, sync, rowsOf } = await setUp(named(4), {
      ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '1s',
      ASSET_SYNC_WORKER_FETCH_CONCURRENCY: '1',
    });
    bridge.onRequest = () => (bridge.requests.length <= 3 ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(run).toMatchObject({ status: 'SUCCEEDED', failureAttempts: 1, lastRequeueReason: 'FAILURE' });
    expect(bridge.requests.map(({ address }) => address)).toEqual(['a0', 'a1', 'a2', 'a0', 'a1', 'a2', 'a3']);
    expect((await rowsOf(run)).map(({ attempts }) => attempts)).toEqual([0, 0, 0, 0]);
  });

  it('gives up on an outage after five claims', async () => {
    const { bridge, service, sync } = await setUp(named(6));
    bridge.onRequest = () => UNAVAILABLE;
    const lastError =
      'Provider unavailable: 3 addresses in a row failed, the last with: Provider returned HTTP 503.';
    expect(await service.run(sync)).toMatchObject({ status: 'FAILED', failureAttempts: 5, lastError });
    await service.chainWhere('partner', { status: 'DOWN' });
    await until(async () => (await service.metric('asset_sync_provider_up{chain="partner"}')) === 0);
  });

  it.each([
    ['with', { 'retry-after': '1' }],
    ['without', {}],
  ])('puts a 429 %s Retry-After on the run, never on an address', async (_name, headers) => {
    const { bridge, service, sync, rowsOf } = await setUp(['good', 'throttled']);
    bridge.onRequest = ({ address }) => (address === 'good' ? undefined : { status: 429, headers });
    const run = await service.run(sync);
    expect(run).toMatchObject({
      status: 'FAILED',
      failureAttempts: 5,
      lastError: 'Provider returned HTTP 429.',
    });
    expect([bridge.countFor('good'), bridge.countFor('throttled')]).toEqual([1, 5]);
    expect(await rowsOf(run)).toMatchObject([{ status: 'SYNCED' }, { status: 'PENDING', attempts: 0 }]);
  });

  it.each([
    ['start', 0],
    ['middle', 12],
    ['end', 25],
  ])('stores the others when fifteen of forty at the %s always fail', async (_where, first) => {
    const names = named(40);
    const bad = names.slice(first, first + 15);
    const { bridge, service, sync, stored } = await setUp(names);
    bridge.onRequest = ({ address }) => (bad.includes(address) ? UNAVAILABLE : undefined);
    const run = await service.run(sync);
    expect(await stored()).toEqual(names.filter((name) => !bad.includes(name)).sort());
    expect(run.lastError).toMatch(
      /^15 of 40 addresses failed terminally: (\S+: failed 5 times: Provider returned HTTP 503\.; ){10}and 5 more\.$/,
    );
  });

  it('syncs the others while two hundred addresses wait, and says so', async () => {
    const { bridge, service, sync, stored } = await setUp(named(400), SLOW_BACKOFF);
    bridge.onRequest = ({ address }) => (Number(address.slice(1)) % 2 ? UNAVAILABLE : undefined);
    const run = await service.eventually(`sync-runs/${(await service.post(sync)).id}`, {
      status: 'QUEUED',
      lastRequeueReason: 'ADDRESS_RETRY',
    });
    expect(run).toMatchObject({
      failureAttempts: 0,
      progress: { done: 200, waiting: 200 },
      lastError: expect.stringMatching(/^200 addresses wait.*HTTP 503/),
    });
    expect(Date.parse(run.nextAttemptAt) - Date.now()).toBeGreaterThan(6 * 60_000);
    expect(await stored()).toHaveLength(200);
  });

  it.each([
    ['an outage', UNAVAILABLE],
    ['a throttle', { status: 429 }],
  ])("goes on with the account's other chains through %s", async (_name, reply) => {
    const { bridge, service, addresses, sync, stored } = await setUp(named(5), {
      ...SLOW_BACKOFF,
      ASSET_SYNC_WORKER_CLAIM_PAGES: '4',
    });
    const others = named(9, 'b');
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
    const { bridge, service, sync } = await setUp(['a']);
    bridge.pageSize = 1;
    for (const txHash of named(8, 'tx')) bridge.report('a', { txHash });
    bridge.onRequest = ({ nth }) => (nth % 2 === 0 ? UNAVAILABLE : undefined);
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED', eventsChanged: 9 });
  });

  it('fetches several addresses at once, each of them once', async () => {
    const { bridge, service, sync } = await setUp(named(60));
    const { open, opened } = gate();
    // These answer only when all four are being fetched together.
    bridge.onRequest = ({ address }) => {
      if (['a40', 'a41', 'a42', 'a43'].every((name) => bridge.countFor(name) > 0)) open();
      return address === 'a40' ? opened : undefined;
    };
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED', eventsChanged: 60 });
    expect(bridge.requests).toHaveLength(60);
  });

  it('skips a disabled address and a disabled chain', async () => {
    const { bridge, service, addresses, sync, rowsOf } = await setUp(['on', 'off']);
    await service.post(`accounts/${addresses[0].accountId}/addresses`, {
      chainId: 'second',
      address: 'elsewhere',
    });
    await service.patch(`addresses/${addresses[1].id}`, { status: 'DISABLED' });
    await service.patch('chains/second', { enabled: false });
    const run = await service.run(sync);
    expect([run.status, ...(await rowsOf(run)).map(({ status }) => status)]).toEqual([
      'SUCCEEDED',
      'SYNCED',
      'SKIPPED',
      'SKIPPED',
    ]);
    expect(bridge.requests).toHaveLength(1);
  });
});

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
    const { bridge, service, sync, stored } = await setUp(['good1', 'bad', 'good2']);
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

  it('includes cursors that go round in circles, also across claims', async () => {
    const { bridge, service, sync } = await setUp(['a'], { ASSET_SYNC_WORKER_CLAIM_PAGES: '2' });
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
    const { bridge, service, sync } = await setUp(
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
    const { bridge, service, addresses, sync, stored } = await setUp(['a']);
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
    const { bridge, service, sync } = await setUp(['a']);
    const events = [bridgeEvent('a', { amount: 'NUMBER' }), bridgeEvent('a', { amount: 0, eventIndex: 1 })];
    bridge.onRequest = () => ({
      body: JSON.stringify({ events, hasMore: false }).replace('"NUMBER"', '12345678901234567890.123456'),
    });
    expect(await service.run(sync)).toMatchObject({ status: 'SUCCEEDED' });
    expect(await service.transfers()).toMatchObject([{ amount: '12345678901234567890.123456' }]);
  });

  it("syncs by itself, outside the users' queue and with no event for a routine run", async () => {
    const { bridge, service, sync } = await setUp(
      named(12),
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

describe('a run', () => {
  it('is the same run when asked for again, and then covers what came meanwhile', async () => {
    const { bridge, service, addresses, sync, stored } = await setUp(['a0', 'a1']);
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
    const { bridge, service, sync } = await setUp(['endless'], {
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
    const { bridge, service, addresses, sync } = await setUp(['a']);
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
    const { bridge, service, addresses, sync } = await setUp(['a']);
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
    const { bridge, service, addresses } = await setUp(['a', 'b'], SLOW_BACKOFF);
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
    const { bridge, service, sync } = await setUp(named(3));
    bridge.onRequest = () => ({ status: 401 });
    expect(await service.run(sync)).toMatchObject({
      status: 'FAILED',
      lastError: 'Provider returned HTTP 401.',
    });
    expect(bridge.requests).toHaveLength(1);
  });

  it.each(['database', 'code'])(
    'retries a failure of our own %s, and blames neither address nor provider',
    async (culprit) => {
      const { service, sync, rowsOf } = await setUp(['a']);
      if (culprit === 'code')
        jest.spyOn(service.app.get(Ingestion), 'ingestReports').mockRejectedValue(new TypeError('s3cret'));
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
    const { bridge, service, sync } = await setUp(['done', 'stuck']);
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
    const { bridge, service, addresses, sync, stored } = await setUp(['a0', 'a1'], {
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
    // With one slot, this run starts only when the cancelled claim has ended.
    await service.run(`addresses/${addresses[0].id}/sync`);
    expect(await stored()).toEqual(['a0']);
  });

  it('waits in a bounded queue, and fails without a call if its chain is disabled meanwhile', async () => {
    const { bridge, service, addresses } = await setUp(['a', 'b'], {
      ASSET_SYNC_ROLE: 'api',
      ASSET_SYNC_WORKER_MAX_IN_FLIGHT_RUNS: '1',
    });
    const [first, second] = addresses.map(({ id }) => `addresses/${id}/sync`) as [string, string];
    const { id } = await service.post(first);
    const refused = await service.request('POST', second);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '10']);
    expect(await service.post(first)).toMatchObject({ id });

    await service.sql(`UPDATE sync_runs SET last_requeue_reason = 'FROM_A_LATER_RELEASE'`);
    expect(await service.get(`sync-runs/${id}`)).toMatchObject({ status: 'QUEUED', lastRequeueReason: null });
    await service.patch('chains/partner', { enabled: false });
    expect(await service.request('POST', first)).toMatchObject({
      status: 404,
      body: { title: 'Unsupported chain' },
    });
    const worker = await service.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    expect(await worker.ended(id)).toMatchObject({
      status: 'FAILED',
      lastError: expect.stringContaining('Unsupported chain'),
    });
    expect(await worker.request('POST', `sync-runs/${id}/cancel`)).toMatchObject({ status: 409 });
    expect(bridge.requests).toEqual([]);
  });

  it('is pruned after its retention', async () => {
    const { service, sync } = await setUp(['a'], { ASSET_SYNC_RUN_RETENTION: '200ms' });
    const { id } = await service.post(sync);
    await until(async () => (await service.request('GET', `sync-runs/${id}`)).status === 404);
    expect(await service.transfers()).toHaveLength(1);
    expect(await service.sql('SELECT FROM sync_run_addresses')).toEqual([]);
  });
});
