import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { createDatabase, describeOnPostgres, hasPostgres } from '../../support/database';
import { embeddedDatabase } from '../../support/embedded-database';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { Receiver } from '../../support/receiver';
import { RpcError } from '../../support/rpc-server';
import { ServiceProcess } from '../../support/service';

describe('kill -9 in the middle of a catch-up', () => {
  it.each(hasPostgres ? ['PostgreSQL', 'embedded'] : ['embedded'])(
    'loses and doubles nothing on %s',
    async (kind) => {
      const chain = new ModelChain(5);
      const node = await started(new ModelNode(chain).listen());
      const database = kind === 'embedded' && hasPostgres ? embeddedDatabase() : await createDatabase();
      let victim = ServiceProcess.start({
        chains: { model: modelChainConfig([node]) },
        database,
        env: { ASSET_SYNC_WORKER_LEASE_DURATION: '2s' },
      });
      const { address } = await (await victim).watch('model', randomAddress());

      let pages = 0;
      node.onCall = ({ method, params: [filter] }, honest) => {
        if (method !== 'eth_getLogs' || filter.blockHash) return honest();
        if (Number(filter.toBlock) - Number(filter.fromBlock) >= 8) throw new RpcError(-32005, 'too wide');
        // The follower fetches a page while it writes the previous one, so this kill interrupts a write.
        if (++pages === 6 || pages === 13) void victim.then(({ child }) => child.stop('SIGKILL'));
        return honest();
      };
      for (let block = 0; block < 160; block++)
        chain.mine(...[1, 2, 3, 4, 5].map((amount) => chain.payment(address, amount)));
      chain.mineEmpty(2);
      const killed = () => victim.then(({ child }) => child.exited).then(() => victim);
      victim = (await killed()).replica();
      const service = await (await killed()).replicaInProcess();

      await service.chainWhere('model', { confirmedHeight: 165 });
      const transfers = await service.transfers();
      expect([transfers.length, new Set(transfers.map(({ txHash }) => txHash)).size]).toEqual([800, 800]);
      const events = await service.events();
      const idsOf = (kind: string) => events.filter(({ type }) => type === kind).map(({ data }) => data.id);
      const [confirmed, seen] = [idsOf('transfer.confirmed'), idsOf('transfer.seen')];
      expect(confirmed.toSorted()).toEqual(transfers.map(({ id }) => id).sort());
      // Only the newest eight blocks may be announced ahead of the catch-up, and each transfer once.
      const newest = transfers.filter(({ id, blockHeight }) => blockHeight > 159 && seen.includes(id));
      expect(seen.toSorted()).toEqual(newest.map(({ id }) => id).sort());
      const credited = events.filter(({ data }) => data.rawCredit).map(({ data }) => data.transferId);
      expect(credited.toSorted()).toEqual(confirmed.toSorted());
      expect(idsOf('deposit.pending')).toHaveLength(seen.length);
      expect(events).toHaveLength(2 * (confirmed.length + seen.length));
    },
  );
});

describeOnPostgres('a service that is killed again and again', () => {
  it('gets every event to a receiver that fails a third of the time', async () => {
    const chain = new ModelChain(5);
    const node = await started(new ModelNode(chain).listen());
    const env = {
      ASSET_SYNC_WORKER_LEASE_DURATION: '2s',
      ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: Array(30).fill('50ms').join(),
    };
    let victim = await ServiceProcess.start({ chains: { model: modelChainConfig([node]) }, env });
    const receiver = await Receiver.register(victim);
    receiver.onTry = () => (receiver.tries.length % 3 === 0 ? { status: 500 } : undefined);
    const { address } = await victim.watch('model', randomAddress());

    for (let kills = 0; kills < 3; kills++) {
      if (kills > 0) victim = await victim.replica();
      const tries = receiver.tries.length;
      chain.mine(...Array.from({ length: 120 }, () => chain.payment(address, 1)));
      await until(() => receiver.tries.length > tries + 30);
      await victim.child.stop('SIGKILL');
    }
    const service = await victim.replicaInProcess();
    chain.mineEmpty(2);
    await service.chainWhere('model', { confirmedHeight: 8 });
    const events = await service.events();
    expect(events.filter(({ type }) => type === 'transfer.confirmed')).toHaveLength(360);
    await until(() => events.every(({ id }) => receiver.accepted.has(id)));
    expect([receiver.accepted.size, receiver.badSignatures]).toEqual([events.length, 0]);
  });
});
