import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { randomAddress } from '../../tools/devkit/anvil';
import type { Variables } from '../../tools/devkit/service-process';
import { until } from '../../tools/devkit/wait';
import { Ledger, purposeOf } from '../../docs/examples/credit-customers';
import { started } from '../support/cleanup';
import { describeOnPostgres } from '../support/database';
import { MODEL_TOKEN, ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { followModel } from '../support/model-setup';
import { push, PUSH_CHAINS } from '../support/push-chain';
import { Receiver, verifies } from '../support/receiver';
import { Service, ServiceProcess } from '../support/service';

async function setUp(env: Variables = {}) {
  const service = await Service.start({
    chains: PUSH_CHAINS,
    env: { ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '20ms,20ms', ...env },
  });
  await service.watch('pushed', 'a');
  let count = 0;
  const emit = async (more: object = {}) =>
    (await push(service, 'a', { txHash: `tx-${count++}`, ...more })).transferId as string;
  const receiver = await Receiver.register(service);
  const path = `webhooks/${receiver.webhook.id}`;
  const deliveries = (expected: object[], query = '') =>
    until(async () => {
      const items = await service.all(`${path}/deliveries?${query}`);
      expect(items).toMatchObject(expected);
      return items;
    });
  return { service, emit, receiver, path, deliveries };
}

const transfersAt = (receiver: Receiver) => [...receiver.accepted.values()].map(({ data }) => data.id);

describe('a webhook', () => {
  it("gets the feed's events from its creation on, of its types, signed, with no tick to wait for", async () => {
    const { service, emit, receiver } = await setUp({ ASSET_SYNC_WORKER_TICK: '1h' });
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
    const { service, emit, receiver, deliveries } = await setUp({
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
    const { emit, receiver, deliveries } = await setUp();
    receiver.onTry = () =>
      receiver.tries.length === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined;
    await emit();
    await deliveries([{ attempts: [{ status: 429 }] }]);
    await emit();
    await until(() => receiver.accepted.size === 2);
    expect(receiver.tries[1]!.at - receiver.tries[0]!.at).toBeGreaterThanOrEqual(990);
  });

  it('is disabled by 410, and a replay sends what arose meanwhile', async () => {
    const { service, emit, receiver, path } = await setUp();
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
    await until(() => receiver.accepted.size === 3);
    expect(transfersAt(receiver).sort()).toEqual([before, refused, after].sort());

    await until(async () => (await service.all('deliveries?status=PENDING')).length === 0);
    receiver.accepted.clear();
    expect(await service.request('POST', `${path}/replay`, { since })).toMatchObject({
      status: 202,
      body: { prunedThrough: null },
    });
    await until(() => receiver.accepted.size === 3);
    expect(transfersAt(receiver).sort()).toEqual([refused, meanwhile, after].sort());
  });

  it('is signed with both secrets for a day after a rotation', async () => {
    const { service, receiver, path } = await setUp();
    const { secret } = await service.post(`${path}/rotate-secret`);
    const validFor = async () => {
      expect(await service.post(`${path}/test`)).toMatchObject({ succeeded: true, status: 204 });
      return [receiver.webhook.secret, secret].map((each) => verifies(receiver.tries.at(-1)!, each));
    };
    await service.sql(
      `UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '23 hours 59 minutes'`,
    );
    expect(await validFor()).toEqual([true, true]);
    await service.sql(
      `UPDATE webhooks SET previous_secret_until = previous_secret_until - interval '2 minutes'`,
    );
    expect(await validFor()).toEqual([false, true]);
  });

  it('keeps its lease while a receiver takes longer than that', async () => {
    const { emit, receiver, deliveries } = await setUp({ ASSET_SYNC_WORKER_LEASE_DURATION: '900ms' });
    receiver.onTry = ({ at }) => until(() => Date.now() > at + 2000).then(() => undefined);
    await emit();
    await deliveries([{ status: 'DELIVERED' }]);
    expect(receiver.tries).toHaveLength(1);
  });

  it('cannot be aimed at loopback, neither at registration nor by the time that it connects', async () => {
    const { service, receiver, path } = await setUp();
    const strict = await service.restart({ env: { ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '' } });
    const { port } = new URL(receiver.url);
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
      const url = `http://${host}:${port}/`;
      const refusal = expect.stringContaining('ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS');
      expect(await strict.request('POST', 'webhooks', { url })).toMatchObject({
        status: 400,
        body: { detail: refusal },
      });
      await strict.sql('UPDATE webhooks SET url = $1', [url]);
      expect(await strict.post(`${path}/test`)).toMatchObject({ succeeded: false, error: refusal });
    }
    expect(receiver.tries).toEqual([]);
  });

  it('is reached by its name when its network is allowed', async () => {
    const { service, receiver, path } = await setUp({
      ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8,::1/128',
    });
    await service.patch(path, { url: receiver.url.replace('127.0.0.1', 'localhost') });
    expect(await service.post(`${path}/test`)).toMatchObject({ succeeded: true });
  });
});

describe('an endpoint that is down with a backlog', () => {
  it('is only probed, delays no other, and gets all of it when it is back', async () => {
    const { service, emit, receiver } = await setUp({ ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h' });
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
    const { service, emit, receiver } = await setUp({ ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h,1h' });
    receiver.onTry = () => ({ status: 503 });
    for (let each = 0; each < 20; each++) await emit();
    await until(async () => (await service.sql('SELECT FROM deliveries WHERE tries = 1')).length === 20);
    receiver.onTry = () => (receiver.tries.length === 21 ? { status: 503 } : undefined);
    await service.sql('UPDATE deliveries SET next_attempt_at = now() WHERE event_seq <= 2');
    await until(() => receiver.accepted.size === 20);
  });
});

describe('pruning', () => {
  it('deletes delivered events, keeps dead ones, and never lets a reader pass over what is gone', async () => {
    const { service, emit, receiver, path, deliveries } = await setUp({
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

describe('the example in docs/webhooks.md', () => {
  it('is the code that runs here', () => {
    const docs = join(__dirname, '..', '..', 'docs');
    const code = readFileSync(join(docs, 'examples', 'credit-customers.ts'), 'utf8');
    expect(readFileSync(join(docs, 'webhooks.md'), 'utf8')).toContain(
      code.slice(code.indexOf('export function purposeOf')),
    );
  });

  it('credits each customer exactly once, under duplicates, any order and a reversal', async () => {
    const assets = { T: { contract: MODEL_TOKEN, decimals: 6 }, ETH: { native: true, decimals: 18 } };
    const { chain, service, address: first, caughtUp } = await followModel({ chain: { assets } });
    const [second, hot, gas] = await Promise.all(
      [0, 1, 2].map(() => service.watch('model', randomAddress())),
    );
    const move = (asset: 'T' | 'ETH', from: any, to: any, amount: bigint) =>
      chain.mine(chain.transaction({ asset, from: from.address, to: to.address, amount }));
    chain.mine(chain.payment(first.address, 100));
    move('ETH', gas, first, 5n);
    move('T', first, hot, 100n);
    move('T', hot, second, 30n);
    await caughtUp();
    chain.mine(chain.payment(second.address, 7000));
    chain.mineEmpty(2);
    await caughtUp();
    chain.rewind(3);
    chain.mineEmpty(6);
    await caughtUp();

    const events = await service.events();
    const house = { hotWallet: hot.accountId, gasTank: gas.accountId };
    const purposes = events
      .filter(({ type }) => type === 'transfer.confirmed')
      .map(({ data }) => `${purposeOf(data, house)} ${data.rawAmount}`);
    expect(purposes.filter((each) => !each.startsWith('other')).sort()).toEqual([
      'deposit 100',
      'deposit 30',
      'deposit 7000',
      'gas top-up 5',
      'sweep 100',
      'withdrawal 30',
    ]);
    fc.assert(
      fc.property(
        fc.shuffledSubarray([...events, ...events], { minLength: 2 * events.length }),
        (arrivals) => {
          const ledger = new Ledger(house);
          for (const event of arrivals) ledger.apply(event);
          expect(ledger.balances).toEqual(
            new Map([
              [`${first.accountId} model T`, 100n],
              [`${second.accountId} model T`, 30n],
            ]),
          );
        },
      ),
      { seed: 1 },
    );
  });
});

describeOnPostgres('a service that is killed again and again', () => {
  it('gets every event to a receiver that fails a third of the time', async () => {
    const chain = new ModelChain(5);
    const node = await started(new ModelNode(chain).listen());
    const env = {
      ASSET_SYNC_WORKER_LEASE_DURATION: '2s',
      ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: Array(30).fill('50ms').join(),
    };
    let service = await ServiceProcess.start({ chains: { model: modelChainConfig([node]) }, env });
    const receiver = await Receiver.register(service);
    receiver.onTry = () => (receiver.tries.length % 3 === 0 ? { status: 500 } : undefined);
    const { address } = await service.watch('model', randomAddress());

    for (let kills = 0; kills < 4; kills++) {
      const tries = receiver.tries.length;
      chain.mine(...Array.from({ length: 120 }, () => chain.payment(address, 1)));
      await until(() => receiver.tries.length > tries + 30);
      service = await service.killAndRestart();
    }
    chain.mineEmpty(2);
    await service.chainWhere('model', { confirmedHeight: 9 });
    const events = await service.events();
    expect(events.filter(({ type }) => type === 'transfer.confirmed')).toHaveLength(480);
    await until(() => events.every(({ id }) => receiver.accepted.has(id)));
    expect([receiver.accepted.size, receiver.badSignatures]).toEqual([events.length, 0]);
  });
});
