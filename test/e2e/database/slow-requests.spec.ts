import { request } from 'node:http';
import { randomAddress } from '../../../tools/devkit/anvil';
import { basicAuthorization } from '../../../tools/devkit/api-client';
import { until } from '../../../tools/devkit/wait';
import { ADMIN } from '../../support/api';
import { newKey } from '../../support/auth-setup';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { countWaiters, hold, waiterPids } from '../../support/locks';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { describeWithPgBouncer, startPgBouncer } from '../../support/pgbouncer';
import { push, PUSH_CHAINS, pushedEvent } from '../../support/push-chain';
import { Service } from '../../support/service';

/** Makes slow every request that reads or writes the audit log. Deposits do neither. */
const LOCK_AUDIT_LOG = 'LOCK audit_log';
/** A write, a read and an export, in all more than the pool has connections. */
const SLOW_REQUESTS = Array.from({ length: 4 }).flatMap((): [string, string][] => [
  ['POST', 'accounts'],
  ['GET', 'audit-log'],
  ['GET', 'addresses.csv'],
]);

/** Sends a request, and gives a function that hangs up. */
function send(service: Service, method: string, path: string, body?: object, key?: string): () => void {
  const authorization = key ? `Bearer ${key}` : basicAuthorization(ADMIN);
  const headers = { authorization, 'content-type': 'application/json' };
  const sent = request(`${service.url}/api/v1/${path}`, { method, headers, agent: false });
  sent.on('error', () => undefined).end(body && JSON.stringify(body));
  return () => sent.destroy();
}

async function setUp(poolSize: number, poolerSize?: number) {
  const database = await createDatabase();
  const url = poolerSize && (await startPgBouncer(database.DATABASE_URL!, poolerSize));
  const chain = new ModelChain(20);
  const node = await started(new ModelNode(chain).listen());
  const service = await Service.start({
    database: url ? { DATABASE_URL: url } : database,
    chains: { ...PUSH_CHAINS, model: modelChainConfig([node]) },
    env: { ASSET_SYNC_DATABASE_POOL_SIZE: String(poolSize), ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: '2m' },
  });
  const wallet = await service.watch('model', randomAddress());
  await service.watch('pushed', 'a');
  const count = async (table: string) => (await service.sql(`SELECT count(*) FROM ${table}`))[0].count;

  async function storesDeposit(): Promise<void> {
    const before = await count('transfers');
    chain.mine(chain.payment(wallet.address, 1));
    await until(async () => (await count('transfers')) > before);
  }
  async function staysHealthy(): Promise<void> {
    await storesDeposit();
    expect(await push(service, 'a', { txHash: `tx-${chain.height}` })).toMatchObject({ result: 'CREATED' });
    expect(await service.get('/health/ready')).toMatchObject({ ready: true });
    expect(await service.get('/metrics')).toContain('asset_sync_database_writable 1');
  }
  const waitersBecome = (wanted: number) => until(async () => (await countWaiters({ database })) === wanted);
  return { database, service, wallet, count, storesDeposit, staysHealthy, waitersBecome };
}

function testSlowRequests(poolSize: number, share: number, poolerSize?: number): void {
  let rig: Awaited<ReturnType<typeof setUp>>;
  beforeAll(async () => {
    rig = await setUp(poolSize, poolerSize);
  });
  cleanUpAfterSuite();

  it('leave room for deposits and readiness, and end with their clients, having stored nothing', async () => {
    const { service, count, staysHealthy, waitersBecome } = rig;
    const accounts = await count('accounts');
    const release = await hold(rig, LOCK_AUDIT_LOG);
    const hangUps = SLOW_REQUESTS.map(([method, path]) => send(service, method, path));
    await waitersBecome(share);
    await staysHealthy();
    const pids = await waiterPids(rig);
    expect(pids).toHaveLength(share);

    for (const hangUp of hangUps) hangUp();
    // This request is behind them all, so it gets a connection only if they have let go.
    expect(await service.all('accounts')).toHaveLength(accounts);
    await waitersBecome(0);
    await release();
    // No late cancel can hit a connection that is closed. PgBouncer sees to its own.
    if (!poolerSize)
      await until(async () => (await count(`pg_stat_activity WHERE pid IN (${pids.join()})`)) === 0);
    expect(await count('accounts')).toBe(accounts);
  });

  it("give up a chain's lock when their clients hang up", async () => {
    const { service, wallet, count, storesDeposit, waitersBecome } = rig;
    await hold(rig, LOCK_AUDIT_LOG);
    const hangUps = [1, 2, 3].map(() =>
      send(service, 'POST', `accounts/${wallet.accountId}/addresses`, {
        chainId: 'model',
        address: randomAddress(),
      }),
    );
    await until(
      async () => (await count(`pg_locks WHERE relation = 'audit_log'::regclass AND NOT granted`)) > 0,
    );
    for (const hangUp of hangUps) hangUp();
    await storesDeposit();
    await waitersBecome(0);
    expect(await count('addresses')).toBe(2);
  });

  // The smallest pool has no connection to spare for credentials.
  if (poolSize > 2) {
    it('do not keep a pushed deposit from having its key checked', async () => {
      const { service, waitersBecome } = rig;
      const unseenKey = await newKey(service, 'reports:write');
      await hold(rig, LOCK_AUDIT_LOG);
      const hangUps = SLOW_REQUESTS.map(() => send(service, 'GET', 'audit-log'));
      await waitersBecome(share);
      expect(await service.as(unseenKey).post('observed-events', pushedEvent('a'))).toMatchObject({
        result: 'CREATED',
      });
      for (const hangUp of hangUps) hangUp();
      await waitersBecome(0);
    });

    it('get one connection for slow checks of credentials, which end with their clients too', async () => {
      const { service, staysHealthy, waitersBecome } = rig;
      const unseenKey = await newKey(service, 'metrics');
      await hold(rig, 'LOCK api_keys');
      const hangUps = SLOW_REQUESTS.map(() => send(service, 'GET', 'chains', undefined, unseenKey));
      await waitersBecome(1);
      await staysHealthy();
      expect(await countWaiters(rig)).toBe(1);
      for (const hangUp of hangUps) hangUp();
      await waitersBecome(0);
    });
  }

  // Last, because a second replica in this process takes over Passport's strategies from the first.
  it('get 503 when their time is up, and have stored nothing', async () => {
    const { service, count, waitersBecome } = rig;
    const impatient = await service.replica({
      env: { ASSET_SYNC_ROLE: 'api', ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: '1s' },
    });
    const accounts = (await impatient.all('accounts')).length;
    const release = await hold(rig, LOCK_AUDIT_LOG);
    const answers = await Promise.all(SLOW_REQUESTS.map(([method, path]) => impatient.request(method, path)));
    expect(new Set(answers.map(({ status, body }) => `${status} ${body.code}`))).toEqual(
      new Set(['503 timeout', '503 busy']),
    );
    await waitersBecome(0);
    await release();
    expect(await count('accounts')).toBe(accounts);
  });
}

describeOnPostgres('slow requests', () => testSlowRequests(8, 3));
describeOnPostgres('slow requests on the smallest pool', () => testSlowRequests(2, 1));
describeWithPgBouncer('slow requests through PgBouncer', () => testSlowRequests(8, 3, 6));

describeWithPgBouncer('slow requests that fill a PgBouncer with a smaller pool than ours', () => {
  it('are cancelled, and get fewer connections from then on', async () => {
    const rig = await setUp(12, 4);
    const { service, staysHealthy, waitersBecome } = rig;
    await hold(rig, LOCK_AUDIT_LOG);
    const first = await Promise.all([1, 2, 3, 4, 5].map(() => service.request('GET', 'audit-log')));
    expect(first.map(({ status }) => status)).toEqual(Array(5).fill(503));
    await waitersBecome(0);

    const hangUps = SLOW_REQUESTS.map(() => send(service, 'GET', 'audit-log'));
    await waitersBecome(2);
    await staysHealthy();
    expect(await countWaiters(rig)).toBe(2);
    for (const hangUp of hangUps) hangUp();
  });
});
