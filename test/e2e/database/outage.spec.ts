import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresCluster } from '../../../tools/devkit/postgres-cluster';
import { until } from '../../../tools/devkit/wait';
import { onCleanup, started } from '../../support/cleanup';
import { describeWithPostgresBinaries } from '../../support/database';
import { FakeBridge } from '../../support/fake-bridge';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { Receiver } from '../../support/receiver';
import { ServiceProcess } from '../../support/service';

const WALLET = `0x${'ab'.repeat(20)}`;

describeWithPostgresBinaries('with PostgreSQL under traffic', () => {
  it.each(['frozen', 'killed'])(
    '%s, the service stays up and answers in time, and then resumes with nothing lost',
    async (how) => {
      const cluster = await PostgresCluster.create();
      onCleanup(() => cluster.destroy());
      onCleanup(() => cluster.signalAll('SIGCONT'));
      const chain = new ModelChain(10);
      const [node, bridge] = await Promise.all([
        started(new ModelNode(chain).listen()),
        started(new FakeBridge().listen()),
      ]);
      const service = await ServiceProcess.start({
        chains: { model: modelChainConfig([node]), partner: bridge.chain() },
        database: { DATABASE_URL: cluster.url },
        env: {
          ASSET_SYNC_AUTH_CACHE_TTL: '100ms',
          ASSET_SYNC_WORKER_LEASE_DURATION: '2s',
          ASSET_SYNC_WORKER_MAX_ATTEMPTS: '1',
        },
      });
      const receiver = await Receiver.register(service);
      await service.watch('model', WALLET);
      const slow = await service.watch('partner', 'slow');
      bridge.pageSize = 1;
      for (let index = 0; index < 30; index++) bridge.report('slow', { eventIndex: index });
      await until(
        async () =>
          (await service.metric('watched_tx_max_size')) === 10_000 &&
          (await service.metric('asset_sync_outbox_dead')) === 0,
      );

      const mining = setInterval(() => chain.mine(chain.payment(WALLET, 1)), 50);
      onCleanup(() => clearInterval(mining));
      await new Promise<void>((resolve) => {
        bridge.onRequest = ({ nth }) => {
          if (nth !== 10) return undefined;
          cluster.signalAll(how === 'frozen' ? 'SIGSTOP' : 'SIGKILL');
          resolve();
          return undefined;
        };
        service.post(`addresses/${slow.id}/sync`).catch(() => undefined);
      });

      const expectAnswer = async (path: string, status: number, limitMs: number) => {
        const startedAt = Date.now();
        expect([path, (await service.request('GET', path)).status, Date.now() - startedAt < limitMs]).toEqual(
          [path, status, true],
        );
      };
      // Send more requests than the pool has connections. Repeat until the gauges are 5 s old: by then the
      // outage has lasted longer than any request may wait.
      do {
        const probes = [
          expectAnswer('/metrics', 200, 2000),
          expectAnswer('/health/ready', 503, 2000),
          expectAnswer('/health/live', 200, 2000),
        ];
        await Promise.all([
          ...probes,
          // A dead database is refused at once, and rounds with no pace would fill both cores.
          sleep(500),
          ...Array.from({ length: 30 }, () => expectAnswer('transfers', 503, 5000)),
        ]);
      } while ((await service.metric('asset_sync_gauge_age_seconds{source="outbox"}'))! < 5);
      expect([
        await service.metric('asset_sync_outbox_dead'),
        await service.metric('asset_sync_provider_up{chain="model"}'),
      ]).toEqual([0, 1]);

      if (how === 'frozen') cluster.signalAll('SIGCONT');
      else await cluster.start();
      await until(() => service.get('/health/ready'), 10_000);
      clearInterval(mining);
      const payments = chain.height - 10;
      chain.mineEmpty(2);
      expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED', failureAttempts: 0 }]);
      await service.chainWhere('model', { confirmedHeight: chain.height - 2, status: 'UP' });
      expect(await service.transfers('status=CONFIRMED')).toHaveLength(payments + 30);
      const events = await service.events();
      await until(() => events.every(({ id }) => receiver.accepted.has(id)));
    },
  );
});
