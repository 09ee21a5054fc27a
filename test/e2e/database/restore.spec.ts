import { execFileSync } from 'node:child_process';
import { postgresProgram, runSql } from '../../../tools/devkit/postgres-cluster';
import { until } from '../../../tools/devkit/wait';
import { Ledger } from '../../../docs/examples/credit-customers';
import { createPostgresDatabase, describeWithPostgresBinaries } from '../../support/database';
import { followModel } from '../../support/model-setup';
import { Receiver } from '../../support/receiver';
import { Service } from '../../support/service';

describeWithPostgresBinaries('a restore from an older dump, as docs/database.md describes it', () => {
  it('finds the same transfers and events again, so that nobody is credited twice', async () => {
    const { chain, service, wallet, caughtUp } = await followModel();
    const receiver = await Receiver.register(service);
    const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
    receiver.onTry = ({ event }) => {
      ledger.apply(event);
      return undefined;
    };
    const pay = async (api: Service, to: string, amount: number) => {
      chain.mine(chain.payment(to, amount));
      await caughtUp(api);
      chain.mineEmpty(2);
      await caughtUp(api);
    };
    await pay(service, wallet, 1);
    const dump = execFileSync(postgresProgram('pg_dump')!, [
      '--format=custom',
      service.database.DATABASE_URL!,
    ]);

    const late = { externalRef: 'late', chainId: 'model', address: `0x${'cd'.repeat(20)}` };
    await service.post('addresses/bulk', { addresses: [late] });
    const [{ accountId, fromBlock }] = await service.all(`addresses?address=${late.address}`);
    await pay(service, wallet, 20);
    await pay(service, late.address, 300);
    const [transfers, events, { nextCursor }] = [
      await service.transfers(),
      await service.events('transfer.confirmed'),
      await service.get('events'),
    ];
    await until(() => events.every(({ id }) => receiver.accepted.has(id)));
    await service.stop();

    const database = await createPostgresDatabase();
    execFileSync(
      postgresProgram('pg_restore')!,
      ['--no-owner', '--exit-on-error', '--dbname', database.DATABASE_URL],
      { input: dump },
    );
    // Clear the leases that the dump holds, so that the test need not wait for them to expire.
    await runSql(
      database.DATABASE_URL,
      'UPDATE follower_leases SET lease_until = NULL; UPDATE webhooks SET lease_until = NULL',
    );
    const apiOnly = await Service.start({ ...service.options, database, env: { ASSET_SYNC_ROLE: 'api' } });
    await apiOnly.post('addresses/bulk', { addresses: [{ ...late, accountId, fromBlock }] });
    const restored = await apiOnly.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await restored.runsEnded();
    await pay(restored, wallet, 4000);

    expect((await restored.transfers()).slice(0, 3)).toMatchObject(
      transfers.map(({ id, accountId }) => ({ id, accountId })),
    );
    const eventsAgain = await restored.events('transfer.confirmed');
    expect(
      eventsAgain
        .slice(0, 3)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(events.map(({ id }) => id).sort());
    await until(
      async () =>
        (await restored.all('deliveries?status=DELIVERED')).length === (await restored.events()).length,
    );
    expect([...ledger.balances.values()]).toEqual([4021n, 300n]);
    expect(await restored.request('GET', `events?after=${nextCursor}`)).toMatchObject({ status: 410 });
  });
});
