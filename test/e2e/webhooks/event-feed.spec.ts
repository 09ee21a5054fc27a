import { Client } from 'pg';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';
import { startWithReceiver } from '../../support/webhook-setup';

describeOnPostgres('the feed', () => {
  it('skips no event when a transaction that began first commits last', async () => {
    const service = await Service.start({ chains: { ...PUSH_CHAINS, other: PUSH_CHAINS.pushed } });
    await Promise.all([service.watch('pushed', 'a'), service.watch('other', 'a')]);
    // A trigger blocks the first event's transaction after it has taken its sequence number, and before it commits.
    const lockHolder = new Client(service.database.DATABASE_URL);
    await lockHolder.connect();
    onCleanup(() => lockHolder.end());
    await lockHolder.query(`
      SELECT pg_advisory_lock(42);
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(42); RETURN NULL; END';
      CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.seq = 1) EXECUTE FUNCTION hold()`);
    const waiting = async () =>
      (
        await service.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`,
        )
      ).length;

    const first = push(service, 'a');
    await until(async () => (await waiting()) === 1);
    let secondIsDone = false;
    const second = push(service, 'a', { chainId: 'other' }).then(() => (secondIsDone = true));
    await until(async () => secondIsDone || (await waiting()) === 2);
    const early = await service.get('events');
    await lockHolder.query('SELECT pg_advisory_unlock(42)');
    await Promise.all([first, second]);

    const late = await service.get(`events?after=${early.nextCursor}`);
    expect([...early.items, ...late.items].map(({ data }) => data.chainId)).toEqual([
      'pushed',
      'pushed',
      'other',
      'other',
    ]);
    expect(await service.get(`events?after=${late.nextCursor}`)).toEqual({
      items: [],
      nextCursor: late.nextCursor,
    });
  });
});

describe('pruning', () => {
  it('deletes delivered events, keeps dead ones, and never lets a reader pass over what is gone', async () => {
    const { service, emit, receiver, path, deliveries } = await startWithReceiver({
      ASSET_SYNC_EVENT_RETENTION: '300ms',
    });
    const { nextCursor: atStart } = await service.get('events');
    receiver.onTry = ({ event }) => (event.data.txHash === 'tx-1' ? { status: 500 } : undefined);
    for (let each = 0; each < 3; each++) await emit();
    const [dead] = await deliveries([{ status: 'DEAD' }]);

    const { items, nextCursor } = await service.get('events');
    expect(items).toEqual([]);
    expect(await service.request('GET', `events?after=${atStart}`)).toMatchObject({ status: 410 });
    expect(await service.request('GET', `events?after=${nextCursor}`)).toMatchObject({ status: 200 });
    expect(await service.post(`${path}/replay`, { since: '2020-01-01' })).toMatchObject({
      prunedThrough: expect.any(String),
    });
    await deliveries([{ status: 'DEAD', attempts: { length: 6 } }]);
    expect(await service.request('DELETE', `deliveries/${dead.id}`)).toMatchObject({ status: 204 });
    await until(async () => (await service.sql('SELECT FROM events')).length === 0);
    expect(await service.transfers()).toHaveLength(3);
  });
});
