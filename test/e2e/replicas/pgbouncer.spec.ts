import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { onCleanup, started } from '../../support/cleanup';
import { createPostgresDatabase } from '../../support/database';
import { FakeBridge } from '../../support/fake-bridge';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { describeWithPgBouncer, startPgBouncer } from '../../support/pgbouncer';
import { Receiver } from '../../support/receiver';
import { ServiceProcess } from '../../support/service';

const WALLET = `0x${'ab'.repeat(20)}`;

describeWithPgBouncer("three processes behind PgBouncer's transaction mode", () => {
  it('start together on an empty database, share the work, replace a killed one, and restart in turn unnoticed', async () => {
    const DATABASE_URL = await startPgBouncer((await createPostgresDatabase()).DATABASE_URL);
    const chain = new ModelChain(10);
    const [node, bridge] = await Promise.all([
      started(new ModelNode(chain).listen()),
      started(new FakeBridge().listen()),
    ]);
    const chainIds = ['c1', 'c2', 'c3'];
    const chains = {
      ...Object.fromEntries(chainIds.map((id) => [id, modelChainConfig([node], { pollInterval: '200ms' })])),
      partner: bridge.chain(),
    };
    const env = {
      ASSET_SYNC_WORKER_LEASE_DURATION: '3s',
      ASSET_SYNC_SHUTDOWN_DELAY: '1s',
      ASSET_SYNC_WORKER_SHUTDOWN_TIMEOUT: '5s',
      ASSET_SYNC_WORKER_RUN_SLOTS: '1',
    };
    const replicas: Api[] = await Promise.all(
      [0, 1, 2].map(() => ServiceProcess.start({ chains, env, database: { DATABASE_URL } })),
    );
    /** A replica that is running, for requests that any of them can answer. */
    const any = () => replicas[0]!;
    const receivers = await Promise.all([0, 1, 2].map(() => Receiver.register(any())));
    for (const id of chainIds) await any().watch(id, WALLET);
    const addresses = await any().watchAll('partner', ['a', 'b', 'c']);

    const mining = setInterval(() => chain.mine(chain.payment(WALLET, 1)), 500);
    onCleanup(() => clearInterval(mining));
    let runsMayEnd = false;
    bridge.onRequest = async ({ nth }) => {
      await new Promise((resolve) => setTimeout(resolve, 200));
      return { body: { events: [], hasMore: !runsMayEnd, nextCursor: `c${nth}` } };
    };
    for (const { id } of addresses) await any().post(`addresses/${id}/sync`);

    /** How many replicas have this metric above zero. */
    const replicasWith = async (series: string) =>
      (await Promise.all(replicas.map((replica) => replica.metric(series)))).filter(Boolean).length;
    await until(
      async () =>
        (await replicasWith(
          'asset_sync_provider_calls_total{chain="partner",endpoint="1",method="GET",result="ok"}',
        )) === 3,
    );
    await until(
      async () => (await replicasWith('asset_sync_webhook_attempts_total{result="succeeded"}')) > 1,
    );

    const followsC1 = await Promise.all(
      replicas.map((replica) =>
        until(
          async () => (await replicasWith('asset_sync_transfers_total{chain="c1",status="SEEN"}')) > 0,
        ).then(() => replica.metric('asset_sync_transfers_total{chain="c1",status="SEEN"}')),
      ),
    );
    const [victim] = replicas.splice(followsC1.findIndex(Boolean), 1) as ServiceProcess[];
    await victim!.child.stop('SIGKILL');
    const heightAtKill = chain.height;
    await until(async () => (await any().get('chains/c1')).scannedHeight > heightAtKill, 3000 + 2000);
    replicas.push(await victim!.replica());

    // Like a load balancer, the clients learn that a replica is leaving only from its readiness.
    const inService = new Set(replicas);
    const statuses: number[] = [];
    const keepAsking = async ({ child }: ServiceProcess) => {
      while (child.process.exitCode === null && child.process.signalCode === null) {
        for (const replica of inService)
          statuses.push(
            await replica.request('POST', 'accounts').then(
              ({ status }) => status,
              () => 0,
            ),
          );
      }
    };
    for (const [index, old] of (replicas as ServiceProcess[]).entries()) {
      const load = Promise.all([keepAsking(old), keepAsking(old)]);
      const exited = old.child.stop();
      await until(async () => (await old.request('GET', '/health/ready')).status === 503);
      inService.delete(old);
      expect(await exited).toBe(0);
      await load;
      inService.add((replicas[index] = await old.replicaInProcess()));
    }
    expect(new Set(statuses)).toEqual(new Set([201]));

    runsMayEnd = true;
    clearInterval(mining);
    const payments = chain.height - 10;
    chain.mineEmpty(2);
    expect(await any().runsEnded()).toMatchObject(
      addresses.map(() => ({ status: 'SUCCEEDED', failureAttempts: 0 })),
    );
    for (const id of chainIds) await any().chainWhere(id, { confirmedHeight: chain.height - 2 });
    expect(await any().transfers('status=CONFIRMED')).toHaveLength(3 * payments);
    const events = await any().events();
    await until(() => receivers.every(({ accepted }) => events.every(({ id }) => accepted.has(id))));
  }, 180_000);
});
