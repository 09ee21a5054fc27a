import { execFileSync } from 'node:child_process';
import { randomAddress } from '../../../tools/devkit/anvil';
import { postgresProgram, runSql } from '../../../tools/devkit/postgres-cluster';
import { until } from '../../../tools/devkit/wait';
import { createPostgresDatabase, describeWithPostgresBinaries } from '../../support/database';
import { depositsBecome, sumOfCredits } from '../../support/deposits';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { Receiver } from '../../support/receiver';
import { Service } from '../../support/service';
import { owe } from '../../support/withdrawals';

describeWithPostgresBinaries('a restore from an older dump, as docs/database.md describes it', () => {
  it('finds the same transfers, deposits and events again, so that nobody is credited twice', async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel({ chain: WITH_COIN });
    const receiver = await Receiver.register(service);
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

    const [late, hot, gas] = [randomAddress(), randomAddress(), randomAddress()];
    const added = Object.entries({ CUSTOMER: late, HOUSE: hot, GAS: gas }).map(([role, each]) => ({
      externalRef: role,
      role,
      chainId: 'model',
      address: each,
    }));
    await service.post('addresses/bulk', { addresses: added });
    const addedAgain = await Promise.all(
      added.map(async (item) => {
        const [{ accountId, fromBlock }] = await service.all(`addresses?address=${item.address}`);
        return { ...item, accountId, fromBlock };
      }),
    );
    await pay(service, wallet, 20);
    await pay(service, late, 300);

    const coinFrom = (from: string, amount: bigint) =>
      chain.transaction({ asset: 'ETH', from, to: wallet, amount });
    const [topUp, withdrawal, approved, rejected] = [
      coinFrom(gas, 5n),
      coinFrom(hot, 50_000n),
      coinFrom(hot, 600_000n),
      coinFrom(hot, 7n),
    ];
    const takenBack = chain.payment(wallet, 8);
    const owed = owe(wallet, 'ETH', '0.00000000000005');
    const offerWithdrawal = (api: Service) =>
      api.post('watched-transactions', {
        chainId: 'model',
        txHash: withdrawal.hash,
        alreadySent: true,
        withdrawals: [owed],
      });
    const decide = async (api: Service) => {
      for (const [{ hash }, status, action] of [
        [approved, 'NEEDS_REVIEW', 'approve'],
        [rejected, 'NEEDS_REVIEW', 'reject'],
        [takenBack, 'CREDITED', 'reject'],
      ] as const) {
        const [{ id }] = await depositsBecome(api, `txHash=${hash}`, [{ status }]);
        await api.post(`deposits/${id}/${action}`, { reason: 'Checked' });
      }
    };
    await offerWithdrawal(service);
    chain.mine(topUp, withdrawal, approved, rejected, takenBack);
    chain.mineEmpty(2);
    await caughtUp();
    await decide(service);
    const deposits = await service.all('deposits');
    const [transfers, events, { nextCursor }] = [
      await service.transfers(),
      await service.events('transfer.confirmed'),
      await service.get('events'),
    ];
    const sent = await service.events();
    await until(() => sent.every(({ id }) => receiver.accepted.has(id)));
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
    await apiOnly.post('addresses/bulk', { addresses: addedAgain });
    await offerWithdrawal(apiOnly);
    const restored = await apiOnly.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await restored.runsEnded();
    await caughtUp(restored);
    await decide(restored);
    expect(await restored.all('deposits')).toMatchObject(
      deposits.map(({ id, accountId, status }) => ({ id, accountId, status })),
    );
    await pay(restored, wallet, 4000);

    const ownersOf = (some: any[]) => some.map(({ id, accountId }) => `${id} ${accountId}`).sort();
    expect(ownersOf((await restored.transfers()).slice(0, -1))).toEqual(ownersOf(transfers));
    const idsOf = (some: any[]) => some.map(({ id }) => id).sort();
    expect(idsOf((await restored.events('transfer.confirmed')).slice(0, -1))).toEqual(idsOf(events));
    await until(
      async () =>
        (await restored.all('deliveries?status=DELIVERED')).length === (await restored.events()).length,
    );
    const received = receiver.tries.map(({ event }) => event);
    expect(sumOfCredits(received, address.accountId)).toBe(654_021n);
    expect(sumOfCredits(received, addedAgain[0]!.accountId)).toBe(300n);
    expect(await restored.request('GET', `events?after=${nextCursor}`)).toMatchObject({ status: 410 });
  });
});
