import { until } from '../../../tools/devkit/wait';
import { startWithReceiver } from '../../support/webhook-setup';

const ADD_EVENTS = `INSERT INTO events (id, type, data) SELECT gen_random_uuid(), 'sync_run.succeeded', '{}' FROM generate_series(1, $1)`;

async function startWithDeadDeliveries(count: number) {
  const setup = await startWithReceiver();
  const { service, receiver, path } = setup;
  await service.patch(path, { enabled: false });
  await service.sql(ADD_EVENTS, [count]);
  await service.sql(
    `INSERT INTO deliveries (webhook_id, event_seq, status, tries, next_attempt_at) SELECT $1, seq, 'DEAD', 3, NULL FROM events`,
    [receiver.webhook.id],
  );
  await service.patch(path, { enabled: true });
  return setup;
}

describe('lifting a pause', () => {
  it('sends the delivery whose answer asked for it, in whichever way it is lifted', async () => {
    const { service, emit, receiver, path, deliveries } = await startWithReceiver();
    await emit();
    const [delivered] = await deliveries([{ status: 'DELIVERED' }]);
    const ways = [
      () => service.post(`${path}/retry-dead`),
      () => service.patch(path, {}),
      () => service.post(`deliveries/${delivered.id}/retry`),
    ];
    for (const [index, lift] of ways.entries()) {
      receiver.onTry = () => ({ status: 429, headers: { 'retry-after': '3600' } });
      await emit();
      await service.eventually('webhook-health', { items: [{ pausedUntil: expect.any(String) }] });
      receiver.onTry = () => undefined;
      await lift();
      await until(() => receiver.accepted.size === index + 2);
    }
  });
});

describe('a retry', () => {
  it('lifts the pause that the receiver asked for, which its health shows with the wait', async () => {
    const { service, emit, receiver, deliveries } = await startWithReceiver();
    const webhookId = receiver.webhook.id;
    const healthy = {
      webhookId,
      pausedUntil: null,
      failureStreak: 0,
      longestWaitSeconds: null,
      deadDeliveries: 0,
    };
    expect(await service.get('webhook-health')).toEqual({ items: [healthy] });

    receiver.onTry = () => ({ status: 429, headers: { 'retry-after': '3600' } });
    await emit();
    const [{ id }] = await deliveries([{ attempts: [{ status: 429 }] }]);
    await service.sql(`UPDATE deliveries SET created_at = now() - interval '1 hour'`);
    const [health] = (await service.get('webhook-health')).items;
    expect(health.failureStreak).toBe(1);
    expect(health.longestWaitSeconds).toBeGreaterThanOrEqual(3600);
    expect(Date.parse(health.pausedUntil) - Date.now()).toBeGreaterThan(3_000_000);

    receiver.onTry = () => undefined;
    await emit();
    await service.post(`deliveries/${id}/retry`);
    await until(() => receiver.accepted.size === 2);
    await service.eventually('webhook-health', { items: [healthy] });
  });

  it('goes before the others that wait for a failing receiver', async () => {
    const { service, receiver } = await startWithReceiver({ ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h' });
    receiver.onTry = () => ({ status: 500 });
    await service.sql(ADD_EVENTS, [200]);
    await until(async () => (await service.get('webhook-health')).items[0].failureStreak >= 20);
    const [newest] = (await service.get('deliveries?limit=1')).items;
    await service.post(`deliveries/${newest.id}/retry`);
    await until(() => receiver.tries.some(({ event }) => event.id === newest.eventId), 10_000);
  });

  it('goes before the retries that are due, so that a new pause does not leave it out', async () => {
    const { service, receiver, path } = await startWithDeadDeliveries(60);
    receiver.onTry = () => ({ status: 429, headers: { 'retry-after': '3600' } });
    await service.post(`${path}/retry-dead`);
    await service.eventually('webhook-health', { items: [{ pausedUntil: expect.any(String) }] });
    const [newest] = (await service.get('deliveries?limit=1&status=PENDING')).items;
    await service.post(`deliveries/${newest.id}/retry`);
    await until(() => receiver.tries.some(({ event }) => event.id === newest.eventId));
  });

  it('of all dead deliveries gives each one try, beyond one batch', async () => {
    const { service, receiver, path } = await startWithDeadDeliveries(2100);
    await service.patch(path, { enabled: false });
    expect(await service.request('POST', `${path}/retry-dead`)).toMatchObject({
      status: 409,
      body: { code: 'webhook_disabled' },
    });
    await service.patch(path, { enabled: true });

    receiver.onTry = () => (receiver.tries.length <= 5 ? { status: 500 } : undefined);
    expect(await service.post(`${path}/retry-dead`)).toEqual({ retried: 2100 });
    await service.eventually('webhook-health', { items: [{ longestWaitSeconds: null, deadDeliveries: 5 }] });
    expect([receiver.tries.length, receiver.accepted.size]).toEqual([2100, 2095]);
  });
});
