import { until } from '../../../tools/devkit/wait';
import { describeOnPostgres } from '../../support/database';
import { readiness } from '../../support/health-setup';
import { followModel } from '../../support/model-setup';

/** As on a full disk, a row can be changed in its place, and a new transfer finds no room. The server's error is real. */
const FILL_DISK = `
  CREATE FUNCTION needs_room() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN COPY (SELECT repeat('x', 100000)) TO '/dev/full'; RETURN NEW; END $$;
  CREATE TRIGGER needs_room BEFORE INSERT ON transfers FOR EACH ROW EXECUTE FUNCTION needs_room()`;

describeOnPostgres('a database whose disk is full', () => {
  it('is unhealthy on every replica, still serves reads, and is healthy again afterwards', async () => {
    const { chain, service, wallet } = await followModel({
      env: { ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '400ms' },
    });
    const api = await service.replica({ env: { ASSET_SYNC_ROLE: 'api' } });
    await service.sql(FILL_DISK);
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(3);

    for (const replica of [service, api]) {
      expect(await readiness(replica, 503)).toMatchObject({ error: { database: { status: 'down' } } });
      await replica.chainWhere('model', {
        status: 'DOWN',
        lastError: expect.stringMatching(/takes no writes/),
      });
    }
    expect(await api.metric('asset_sync_database_writable')).toBe(0);

    await service.sql('DROP FUNCTION needs_room CASCADE');
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
    for (const replica of [service, api]) await readiness(replica, 200);
    await until(async () => (await api.metric('asset_sync_database_writable')) === 1);
  });
});
