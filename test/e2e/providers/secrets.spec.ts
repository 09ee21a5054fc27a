import { randomAddress } from '../../../tools/devkit/anvil';
import type { Reply } from '../../../tools/devkit/http-server';
import { runSql } from '../../../tools/devkit/postgres-cluster';
import { started } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { FakeBridge } from '../../support/fake-bridge';
import { FakeStellar } from '../../support/fake-stellar';
import { PRODUCTION } from '../../support/health-setup';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { ServiceProcess } from '../../support/service';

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
