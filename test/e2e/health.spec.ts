import { Networks } from '@stellar/stellar-base';
import { randomAddress } from '../../tools/devkit/anvil';
import type { Reply } from '../../tools/devkit/http-server';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { started } from '../support/cleanup';
import { describeOnPostgres } from '../support/database';
import { FakeAlchemy } from '../support/fake-alchemy';
import { FakeBridge } from '../support/fake-bridge';
import { FakeStellar } from '../support/fake-stellar';
import { ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { followModel } from '../support/model-setup';
import { launch, Service, ServiceProcess } from '../support/service';

const PRODUCTION = { NODE_ENV: 'production' };

function readiness(service: Service, status: number): Promise<any> {
  return until(async () => {
    const answer = await service.as(null).request('GET', '/health/ready');
    return answer.status === status && answer.body;
  }, 10_000);
}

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

describeOnPostgres('a start', () => {
  async function troubled(trouble: string): Promise<object> {
    const [stellar, node] = await Promise.all([
      started(new FakeStellar().listen()),
      started(new ModelNode(new ModelChain(5)).listen()),
    ]);
    const alchemy = await started(new FakeAlchemy(node.url).listen());
    if (trouble.includes('outage'))
      for (const server of [stellar, node, alchemy]) server.onRequest = () => ({ status: 503 });
    if (trouble.includes('wrong network')) [stellar.passphrase, node.chainId] = [Networks.PUBLIC, 1];
    if (trouble.includes('key')) alchemy.key = 'another';
    if (trouble.includes('Stellar')) return { broken: stellar.chain() };
    return {
      broken: trouble.includes('Alchemy')
        ? modelChainConfig([{ url: alchemy.rpcUrl }], { provider: 'alchemy' })
        : modelChainConfig([node]),
    };
  }

  it.each([
    ['Stellar in an outage', 'HTTP 503'],
    ['Stellar on the wrong network', 'wrong network'],
    ['EVM on the wrong network', 'wrong network'],
    ['Alchemy rejecting the key', 'HTTP 401'],
  ])('in production with %s exits 1 with one clear line, and elsewhere goes on', async (trouble, reason) => {
    const chains = await troubled(trouble);
    const child = await launch(['serve'], { chains, env: PRODUCTION });
    expect(await child.exited).toBe(1);
    expect(child.output.split('\n').filter((line) => line && !line.startsWith('{"level":"info"'))).toEqual([
      expect.stringMatching(`^Cannot start. broken.*${reason}`),
    ]);
    await (await Service.start({ chains })).chainWhere('broken', { status: 'DOWN', scannedHeight: null });
  });

  it.each(['EVM in an outage', 'Alchemy in an outage'])('in production with %s goes on', async (trouble) => {
    await readiness(await Service.start({ chains: await troubled(trouble), env: PRODUCTION }), 200);
  });

  it('in production with a mistyped token is refused, and leaves the running replicas alone', async () => {
    const { chain, node, service, caughtUp } = await followModel({ env: PRODUCTION });
    const assets = { TYPO: { contract: randomAddress(), decimals: 18 } };
    const chains = { model: modelChainConfig([node], { assets }) };
    const newcomer = await launch(['serve'], { chains, env: PRODUCTION, database: service.database });
    expect([await newcomer.exited, newcomer.output]).toEqual([
      1,
      expect.stringContaining('TYPO has 6 decimals'),
    ]);
    chain.mine();
    expect(await caughtUp()).toMatchObject({ assets: [{ symbol: 'T' }] });
  });

  it('in production with no user and no password is refused', async () => {
    await expect(Service.start({ env: { ...PRODUCTION, ASSET_SYNC_ADMIN_PASSWORD: '' } })).rejects.toThrow(
      'ASSET_SYNC_ADMIN_PASSWORD',
    );
  });
});

describeOnPostgres("a key in an endpoint's URL and headers", () => {
  it('reaches no log, table, answer or metric, however the provider fails', async () => {
    const KEY = 'planted-s3cret';
    const [node, stellar, bridge] = await Promise.all([
      started(new ModelNode(new ModelChain(5)).listen()),
      started(new FakeStellar().listen()),
      started(new FakeBridge().listen()),
    ]);
    const secrets = ({ url }: { url: string }) => ({
      rpc: [`${url.replace('//', `//user:${KEY}@`)}/v2/${KEY}?key=${KEY}`],
      headers: { 'X-Key': KEY },
      required: false,
    });
    const chains = {
      evm: modelChainConfig([], secrets(node)),
      alchemy: modelChainConfig([], { ...secrets(node), provider: 'alchemy' }),
      stellar: stellar.chain(secrets(stellar)),
      bridge: bridge.chain(secrets(bridge)),
    };
    const env = {
      ...PRODUCTION,
      ASSET_SYNC_LOG_LEVEL: 'debug',
      ASSET_SYNC_PROVIDER_TIMEOUT: '300ms',
      ASSET_SYNC_WORKER_MAX_ATTEMPTS: '1',
    };
    const service = await ServiceProcess.start({ chains, env });
    const addresses = [
      await service.watch('bridge', 'a'),
      await service.watch('evm', randomAddress()),
      await service.watch('alchemy', randomAddress()),
    ];
    await service.post('watched-transactions', { chainId: 'evm', txHash: 'a'.repeat(64) });

    const body = { error: { code: -32000, message: `bad key ${KEY}` } };
    const failures: (Reply | 'closed')[] = [
      ...[200, 400, 401, 429, 500].map((status) => ({ status, body })),
      { status: 302, headers: { location: `/${KEY}` } },
      { body: KEY },
      'reset',
      'hang',
      'closed',
    ];
    const seen: unknown[] = [];
    for (const failure of failures) {
      for (const server of [node, stellar, bridge]) {
        if (failure === 'closed') await server.stop();
        else server.onRequest = () => failure;
      }
      const runs = await Promise.all(
        addresses.map(({ id }) => service.run(`addresses/${id}/sync`, { fromBlock: 0 })),
      );
      expect(runs.map(({ status }) => status)).toEqual(['FAILED', 'FAILED', 'FAILED']);
      seen.push(
        runs,
        ...(await Promise.all(
          ['chains', '/health', '/health/ready', '/metrics'].map(
            async (path) => (await service.request('GET', path)).body,
          ),
        )),
      );
    }
    const url = service.database.DATABASE_URL!;
    for (const { name } of await runSql<any>(
      url,
      `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'`,
    ))
      seen.push(await runSql(url, `SELECT t::text FROM ${name} t`));

    const everything = JSON.stringify(seen) + service.child.output;
    expect(everything).toContain('ECONNREFUSED');
    expect(everything).not.toMatch(
      new RegExp(['s3cret', ...[node, stellar, bridge].map((server) => new URL(server.url).host)].join('|')),
    );
    for (const line of service.child.output.trim().split('\n'))
      expect(JSON.parse(line)).toHaveProperty('level');
  });
});
