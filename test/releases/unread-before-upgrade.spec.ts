import { MIGRATIONS } from '../../migrations';
import { DatabaseLocation, Migrator } from '../../src/platform/database';
import { randomAddress } from '../../tools/devkit/anvil';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { createDatabase, describeOnPostgres } from '../support/database';
import { followModel } from '../support/model-setup';
import type { Service } from '../support/service';
import { failPastReads, nothingUnread } from '../support/unread';

const RELEASED_MIGRATIONS = 5;

/** Takes the database back to the schema of 0.1.0, which kept nothing but the runs, and upgrades it. */
async function upgrade(service: Service): Promise<Service> {
  await service.stop();
  const url = service.database.DATABASE_URL!;
  await runSql(url, 'DELETE FROM unread_blocks');
  const migrator = new Migrator(new DatabaseLocation({ connectionString: url }, false));
  for (let left = MIGRATIONS.length; left > RELEASED_MIGRATIONS; left--) await migrator.down();
  return service.replica();
}

/** A customer was paid in block 21 and registered later, and the catch-up failed. */
async function failedCatchUp(inBulk: boolean) {
  // One attempt, and no second run within the test.
  const env = { ASSET_SYNC_WORKER_MAX_ATTEMPTS: '1', ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m' };
  const { chain, node, service, caughtUp } = await followModel({ env, database: await createDatabase() });
  const customer = randomAddress();
  chain.mine(chain.payment(customer, 1));
  chain.mineEmpty(4);
  await caughtUp();
  const mend = failPastReads(node, 21, 403);
  await (inBulk
    ? service.watchAll('model', [customer], { fromBlock: 10 })
    : service.watch('model', customer, { fromBlock: 10 }));
  expect(await service.runsEnded()).toMatchObject([{ status: 'FAILED' }]);
  mend();
  return { service, customer };
}

describeOnPostgres('what a failed catch-up of 0.1.0 left unread', () => {
  it.each([true, false])(
    'is shown, and is announced only once a rescan is asked for (in bulk: %s)',
    async (inBulk) => {
      const service = await upgrade((await failedCatchUp(inBulk)).service);
      const unread = [
        {
          fromBlock: 10,
          toBlock: 23,
          reason: 'BEFORE_UPGRADE',
          awaitsRescan: true,
          lastError: expect.any(String),
        },
      ];
      expect(await service.get('chains/model')).toMatchObject({ unread });

      // Another customer's catch-up reads the same blocks.
      await service.watchAll('model', [randomAddress()], { fromBlock: 0 });
      await service.runsEnded();
      expect(await service.transfers()).toMatchObject([{ historical: true }]);
      expect(await service.events('transfer.')).toEqual([]);
      expect(await service.get('chains/model')).toMatchObject({ unread });

      await service.run('chains/model/rescans', { fromBlock: 10 });
      expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed']);
      await nothingUnread(service);
    },
  );

  it.each([true, false])(
    'stays shown and unannounced when its address is disabled and enabled again (in bulk: %s)',
    async (inBulk) => {
      const { service: old, customer } = await failedCatchUp(inBulk);
      const service = await upgrade(old);
      const [{ id }] = await service.all(`addresses?address=${customer}`);
      await service.patch(`addresses/${id}`, { status: 'DISABLED' });
      await service.patch(`addresses/${id}`, { status: 'ACTIVE' });
      await service.runsEnded();
      expect(await service.events('transfer.')).toEqual([]);
      expect(await service.get('chains/model')).toMatchObject({ unread: [{ reason: 'BEFORE_UPGRADE' }] });

      await service.run(`addresses/${id}/sync`);
      expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed']);
    },
  );

  it('is not shown if the address was synced afterwards', async () => {
    const { service, customer } = await failedCatchUp(false);
    const [{ id }] = await service.all(`addresses?address=${customer}`);
    expect(await service.run(`addresses/${id}/sync`)).toMatchObject({ status: 'SUCCEEDED' });
    expect(await (await upgrade(service)).get('chains/model')).toMatchObject({ unread: [] });
  });
});

describeOnPostgres('an address that was disabled under 0.1.0', () => {
  it('shows what its failed catch-up had left unread before that', async () => {
    const { service: old, customer } = await failedCatchUp(false);
    const disable = 'UPDATE addresses SET disabled_from = 22 WHERE address = $1';
    await runSql(old.database.DATABASE_URL!, disable, [customer.toLowerCase()]);
    expect(await (await upgrade(old)).get('chains/model')).toMatchObject({
      unread: [{ fromBlock: 10, toBlock: 21, reason: 'BEFORE_UPGRADE' }],
    });
  });

  it('announces what it was paid meanwhile when it is enabled', async () => {
    const {
      chain,
      service: old,
      wallet,
      address,
      caughtUp,
    } = await followModel({ database: await createDatabase() });
    await old.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(4);
    await caughtUp();
    const service = await upgrade(old);
    await service.patch(`addresses/${address.id}`, { status: 'ACTIVE' });
    await service.transfersBecome([{ status: 'CONFIRMED', historical: false }]);
  });
});
