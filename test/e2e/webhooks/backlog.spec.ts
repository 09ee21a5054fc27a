import { until } from '../../../tools/devkit/wait';
import { startWithReceiver } from '../../support/webhook-setup';

/** Several rounds, so that some are read while others are sent. */
const BACKLOG = 1600;
const CONNECTIONS = 16;

async function startWithBacklog() {
  const setup = await startWithReceiver({ ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h' });
  const { service } = setup;
  const addBacklog = () =>
    service.sql(
      `INSERT INTO events (id, type, data) SELECT gen_random_uuid(), 'sync_run.succeeded', '{}' FROM generate_series(1, ${BACKLOG})`,
    );
  const count = async (condition: string) =>
    (await service.sql(`SELECT count(*) FROM deliveries WHERE ${condition}`))[0].count as number;
  const isIdle = async () => (await service.sql('SELECT FROM webhooks WHERE lease_epoch IS NULL')).length > 0;
  return { ...setup, addBacklog, count, isIdle };
}

describe('a backlog', () => {
  it('is sent and recorded once, also around a try that fails', async () => {
    const { receiver, addBacklog, count, isIdle } = await startWithBacklog();
    receiver.onTry = () => (receiver.tries.length === 700 ? { status: 500 } : undefined);
    await addBacklog();
    await until(async () => (await count('tries = 1')) === BACKLOG && (await isIdle()));
    expect([receiver.tries.length, receiver.accepted.size]).toEqual([BACKLOG, BACKLOG - 1]);
    expect([await count(`status = 'DELIVERED'`), receiver.badSignatures]).toEqual([BACKLOG - 1, 0]);
  });

  it.each([
    ['410', { status: 410 }],
    ['Retry-After', { status: 429, headers: { 'retry-after': '3600' } }],
  ])('stops at a %s, although its next round has been read', async (_name, refusal) => {
    const { receiver, addBacklog, count, isIdle } = await startWithBacklog();
    receiver.onTry = () => (receiver.tries.length > 700 ? refusal : undefined);
    await addBacklog();
    await until(async () => receiver.tries.length > 700 && (await isIdle()));
    expect(receiver.tries.length).toBeLessThanOrEqual(700 + CONNECTIONS);
    expect([await count('tries = 1'), await count(`status = 'DELIVERED'`)]).toEqual([
      receiver.tries.length,
      700,
    ]);
  });

  it('is sent again by a replay that is asked for in the middle of it', async () => {
    const { service, receiver, path, addBacklog, count, isIdle } = await startWithBacklog();
    let triesBeforeReplay = 0;
    receiver.onTry = async () => {
      if (receiver.tries.length !== 1000) return undefined;
      await service.post(`${path}/replay`, { since: '2000-01-01' });
      triesBeforeReplay = receiver.tries.length;
      return undefined;
    };
    await addBacklog();
    await until(() => {
      const sentSince = new Set(receiver.tries.slice(triesBeforeReplay).map(({ event }) => event.id));
      return triesBeforeReplay > 0 && sentSince.size === BACKLOG;
    });
    await until(async () => (await count(`status = 'DELIVERED'`)) === BACKLOG && (await isIdle()));
  });
});
