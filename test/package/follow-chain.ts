// Shows that an installed copy of the program works. Usage: tsx test/package/follow-chain.ts <path of asset-sync>
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { Anvil, ANVIL_CHAIN_ID, callData, randomAddress } from '../../tools/devkit/anvil';
import { ApiClient } from '../../tools/devkit/api-client';
import { Child } from '../../tools/devkit/child';
import { PostgresCluster, postgresProgram } from '../../tools/devkit/postgres-cluster';
import {
  listeningUrl,
  scratchDirectory,
  type Variables,
  writeChains,
} from '../../tools/devkit/service-process';
import { until } from '../../tools/devkit/wait';

const ADMIN = { username: 'admin', password: 'the password of this check' };

async function findsDeposit(api: ApiClient<any>, anvil: Anvil, token: string): Promise<void> {
  await until(async () => (await api.get('chains/dev')).status === 'UP');
  const address = randomAddress();
  await api.post('addresses/bulk', { addresses: [{ externalRef: 'customer', chainId: 'dev', address }] });
  const { hash } = await anvil.send({ to: token, data: callData('Token', 'mint', address, 12_500_000n) });
  await anvil.mine();
  const { txHash, amount } = await until(async () => (await api.all('transfers?status=CONFIRMED'))[0]);
  assert.deepEqual({ txHash, amount }, { txHash: hash, amount: '12.5' });
}

async function check(program: string, anvil: Anvil, variables: Variables): Promise<void> {
  const token = await anvil.deploy('Token', 6);
  const directory = scratchDirectory();
  const assets = { T: { contract: token, decimals: 6 } };
  const chain = { provider: 'evm', rpc: [anvil.url], network: ANVIL_CHAIN_ID, finality: 2, assets };
  writeChains(directory, { dev: { ...chain, pollInterval: '100ms' } });
  const service = new Child(program, ['serve'], {
    cwd: directory,
    env: {
      PATH: process.env.PATH,
      NO_COLOR: '1',
      HOST: '127.0.0.1',
      PORT: '0',
      ASSET_SYNC_ADMIN_PASSWORD: ADMIN.password,
      ...variables,
    },
  });
  try {
    const api = new ApiClient<any>(await listeningUrl(service), ADMIN);
    assert.match(service.output, /Migrated the database/);
    // The program's first line picks its Node.js from the PATH, so ask the service which one it got.
    const [, version] = /^nodejs_version_info\{version="(.+?)"/m.exec(await api.get('/metrics')) ?? [];
    assert.equal(version, process.version);
    await findsDeposit(api, anvil, token);
    // These come from files that are not code, which a package is apt to leave out.
    for (const page of ['/', '/console/main.js', '/docs/swagger-ui-bundle.js']) await api.get(page);
    assert.equal(await service.stop(), 0);
  } catch (error) {
    console.error(service.output);
    throw error;
  } finally {
    await service.stop('SIGKILL');
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function main(path: string | undefined): Promise<void> {
  assert(path, 'Give the path of the installed program.');
  const program = resolve(path);
  console.log(`With Node.js ${process.version}:`);
  const anvil = await Anvil.start();
  let cluster: PostgresCluster | undefined;
  try {
    await check(program, anvil, {});
    console.log('On the embedded database, it migrated and confirmed a deposit.');
    if (!postgresProgram('initdb')) {
      assert(!process.env.TEST_REQUIRE_ALL, 'No PostgreSQL binaries.');
      console.log('No PostgreSQL binaries: skipping the production start.');
      return;
    }
    cluster = await PostgresCluster.create('fsync=off');
    await check(program, anvil, { NODE_ENV: 'production', DATABASE_URL: cluster.url });
    console.log('In production on PostgreSQL, it migrated and confirmed a deposit.');
  } finally {
    await Promise.all([anvil.stop(), cluster?.destroy()]);
  }
}

void main(process.argv[2]);
