import { until } from '../../../tools/devkit/wait';
import { Receiver } from '../../support/receiver';
import { startWithReceiver, transfersAt } from '../../support/webhook-setup';

describe('a webhook', () => {
  it("gets the feed's events from its creation on, of its types, signed, with no tick to wait for", async () => {
    const { service, emit, receiver } = await startWithReceiver({ ASSET_SYNC_WORKER_TICK: '1h' });
    await emit();
    const choosy = await Receiver.register(service, {
      eventTypes: ['transfer.reverted', 'transfer.confirmed'],
    });
    await emit({ status: 'SEEN', confirmations: 1 });
    const last = await emit();
    await until(() => receiver.accepted.size === 3 && choosy.accepted.size > 0);
    expect([...receiver.accepted.values()]).toEqual(expect.arrayContaining(await service.events()));
    expect(transfersAt(choosy)).toEqual([last]);
    expect(receiver.tries.map(({ headers }) => headers['webhook-id'])).toEqual(
      receiver.tries.map(({ event }) => event.id),
    );
    expect(receiver.badSignatures + choosy.badSignatures).toBe(0);
    expect(
      JSON.stringify([await service.all('webhooks'), await service.get(`webhooks/${choosy.webhook.id}`)]),
    ).not.toContain('whsec');
  });

  it('is tried by the schedule, follows no redirect, and is then DEAD until it is retried', async () => {
    const { service, emit, receiver, deliveries } = await startWithReceiver({
      ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '20ms,20ms,20ms',
      ASSET_SYNC_WEBHOOK_TIMEOUT: '1s',
    });
    const replies = [
      { status: 302, headers: { location: '/elsewhere' } },
      { status: 500, body: `oh\0no${'!'.repeat(5_000_000)}` },
      'reset',
      'hang',
    ] as const;
    receiver.onTry = () => replies[receiver.tries.length - 1];
    const transferId = await emit();
    const [dead] = await deliveries([
      { status: 'DEAD', transferId, eventType: 'transfer.confirmed', nextAttemptAt: null },
    ]);
    expect(dead.attempts).toMatchObject([
      { status: 302, at: expect.any(String), durationMs: expect.any(Number) },
      { status: 500, response: `oh\uFFFDno${'!'.repeat(507)}` },
      { status: null, error: expect.stringContaining('connection failed') },
      { status: null, error: 'No answer within 1000 ms.' },
    ]);
    await until(async () => (await service.metric('asset_sync_outbox_dead')) === 1);

    await service.post(`deliveries/${dead.id}/retry`);
    await deliveries([{ status: 'DELIVERED' }]);
    expect(receiver.tries.map(({ headers }) => headers['webhook-id'])).toEqual(Array(5).fill(dead.eventId));
    expect(receiver.tries[4]!.headers['webhook-signature']).not.toBe(
      receiver.tries[0]!.headers['webhook-signature'],
    );
    expect(await service.all(`deliveries?transferId=${transferId}`)).toHaveLength(1);
  });

  it('gets nothing before its Retry-After', async () => {
    const { emit, receiver, deliveries } = await startWithReceiver();
    receiver.onTry = () =>
      receiver.tries.length === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined;
    await emit();
    await deliveries([{ attempts: [{ status: 429 }] }]);
    await emit();
    await until(() => receiver.accepted.size === 2);
    expect(receiver.tries[1]!.at - receiver.tries[0]!.at).toBeGreaterThanOrEqual(990);
  });

  it('is disabled by 410, gets what arose meanwhile when it is enabled, and again in a replay', async () => {
    const { service, emit, receiver, path } = await startWithReceiver();
    const before = await emit();
    await until(() => receiver.accepted.size === 1);
    const since = new Date(Date.parse((await service.events())[0].timestamp) + 1).toISOString();
    receiver.onTry = () => ({ status: 410 });
    const refused = await emit();
    await service.eventually(path, { enabled: false, disabledReason: 'GONE' });
    const meanwhile = await emit();
    receiver.onTry = () => undefined;
    await service.patch(path, { enabled: true });
    const after = await emit();
    await until(() => receiver.accepted.size === 4);
    expect(transfersAt(receiver).sort()).toEqual([before, refused, meanwhile, after].sort());

    await until(async () => (await service.all('deliveries?status=PENDING')).length === 0);
    receiver.accepted.clear();
    expect(await service.request('POST', `${path}/replay`, { since })).toMatchObject({
      status: 202,
      body: { prunedThrough: null },
    });
    await until(() => receiver.accepted.size === 3);
    expect(transfersAt(receiver).sort()).toEqual([refused, meanwhile, after].sort());
  });

  it('goes on with a replay that was under way when it was disabled', async () => {
    const { service, emit, receiver, path, deliveries } = await startWithReceiver();
    const transferId = await emit();
    await deliveries([{ status: 'DELIVERED' }]);
    receiver.accepted.clear();
    // The pause keeps the replay from ending before the webhook is disabled.
    await service.sql(`UPDATE webhooks SET paused_until = now() + interval '1 hour'`);
    await service.post(`${path}/replay`, { since: '2000-01-01' });
    await service.patch(path, { enabled: false });
    await service.patch(path, { enabled: true });
    await until(() => transfersAt(receiver).includes(transferId), 10_000);
  });

  it('keeps its lease while a receiver takes longer than that', async () => {
    const { emit, receiver, deliveries } = await startWithReceiver({
      ASSET_SYNC_WORKER_LEASE_DURATION: '900ms',
    });
    receiver.onTry = ({ at }) => until(() => Date.now() > at + 2000).then(() => undefined);
    await emit();
    await deliveries([{ status: 'DELIVERED' }]);
    expect(receiver.tries).toHaveLength(1);
  });
});

describe('an endpoint that is down with a backlog', () => {
  it('is only probed, delays no other, and gets all of it when it is back', async () => {
    const { service, emit, receiver } = await startWithReceiver({ ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h' });
    const hanging = await Receiver.register(service);
    hanging.onTry = () => 'hang';
    receiver.onTry = () => ({ status: 503 });
    await service.sql(
      `INSERT INTO events (id, type, data) SELECT gen_random_uuid(), 'sync_run.succeeded', '{}' FROM generate_series(1, 3000)`,
    );
    await until(
      async () => (await service.metric('asset_sync_outbox_backlog')) === 6000 && receiver.tries.length >= 20,
    );

    const healthy = await Receiver.register(service);
    const transferId = await emit();
    await until(() => transfersAt(healthy).includes(transferId), 10_000);
    const tries = receiver.tries.length;
    await until(() => receiver.tries.length > tries);
    expect(receiver.tries.length).toBeLessThan(45);

    receiver.onTry = () => undefined;
    await until(() => receiver.accepted.size === 3001);
  });
});

describe('an endpoint that comes back in the middle of a round', () => {
  it('gets what failed before without waiting out its schedule', async () => {
    const { service, emit, receiver } = await startWithReceiver({
      ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h,1h',
    });
    receiver.onTry = () => ({ status: 503 });
    for (let each = 0; each < 20; each++) await emit();
    await until(async () => (await service.sql('SELECT FROM deliveries WHERE tries = 1')).length === 20);
    receiver.onTry = () => (receiver.tries.length === 21 ? { status: 503 } : undefined);
    await service.sql('UPDATE deliveries SET next_attempt_at = now() WHERE event_seq <= 2');
    await until(() => receiver.accepted.size === 20);
  });
});
