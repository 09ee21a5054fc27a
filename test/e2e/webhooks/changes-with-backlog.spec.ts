import { until } from '../../../tools/devkit/wait';
import { Service } from '../../support/service';

const EVENTS = 9000;

/** A replica that does no background work, and a webhook that is owed more events than one batch holds. */
async function startWithBacklog() {
  const api = await Service.start({ env: { ASSET_SYNC_ROLE: 'api' } });
  const { id } = await api.post('webhooks', { url: 'http://127.0.0.1:1/', eventTypes: ['chain.gap'] });
  const addEvents = (count: number) =>
    api.sql(
      `INSERT INTO events (id, type, data)
       SELECT gen_random_uuid(), CASE n % 2 WHEN 0 THEN 'chain.gap' ELSE 'chain.halted' END, '{}' FROM generate_series(1, ${count}) n`,
    );
  await addEvents(EVENTS);
  return { api, path: `webhooks/${id}`, addEvents };
}

async function deliveriesByType(service: Service): Promise<Record<string, number>> {
  const rows = await service.sql(
    'SELECT type, count(*) FROM deliveries LEFT JOIN events ON seq = event_seq GROUP BY 1',
  );
  return Object.fromEntries(rows.map(({ type, count }) => [type, count]));
}

async function finishChores(api: Service, env = {}): Promise<Service> {
  const worker = await api.restart({ env: { ASSET_SYNC_ROLE: 'all', ...env } });
  await until(async () => (await worker.sql('SELECT FROM webhook_chores')).length === 0);
  return worker;
}

describe('a change of a webhook with a long backlog', () => {
  it('queues one batch, and the rest later by the types that each event was owed under, even if it is disabled by then', async () => {
    const { api, path, addEvents } = await startWithBacklog();
    await api.patch(path, { eventTypes: ['chain.halted'] });
    expect(await deliveriesByType(api)).toEqual({ 'chain.gap': 1000 });
    await addEvents(10);
    await api.patch(path, { enabled: false });
    await addEvents(10);

    const worker = await finishChores(api, { ASSET_SYNC_EVENT_RETENTION: '1ms' });
    expect(await deliveriesByType(worker)).toEqual({ 'chain.gap': EVENTS / 2, 'chain.halted': 5 });
  });

  it('removes it at once, and its deliveries in batches', async () => {
    const { api, path } = await startWithBacklog();
    await api.sql(
      `INSERT INTO deliveries (webhook_id, event_seq, status) SELECT webhooks.id, events.seq, 'DEAD' FROM webhooks, events`,
    );
    const { items } = await api.get('deliveries');
    await api.request('DELETE', path);
    expect(await api.sql('SELECT count(*) FROM deliveries')).toEqual([{ count: EVENTS - 2000 }]);
    expect([
      await api.all('deliveries'),
      (await api.request('GET', `deliveries/${items[0].id}`)).status,
    ]).toEqual([[], 404]);
    expect(await deliveriesByType(await finishChores(api))).toEqual({});
  });
});
