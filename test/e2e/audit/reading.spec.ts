import { parse } from 'csv-parse/sync';
import { until } from '../../../tools/devkit/wait';
import { advanceClock, NEW, newKey, startWithReader } from '../../support/auth-setup';
import { dumpOf } from '../../support/database';
import { Service } from '../../support/service';

afterEach(() => jest.restoreAllMocks());

describe('the audit log', () => {
  it('is filtered, paged and exported, newest first, and names a key that acted', async () => {
    const service = await Service.start();
    const byKey = service.as(await newKey(service, 'accounts:write'));
    const [{ actor }] = await service.all('api-keys');
    const ids = [];
    for (const externalRef of ['=1+1', 'b', 'c'])
      ids.unshift((await byKey.post('accounts', { externalRef })).id);
    const targets = async (query: string) =>
      (await service.all(`audit-log?${query}`)).map(({ targetId }) => targetId);

    expect([
      await targets(`actor=${actor}`),
      await targets('action=account.create'),
      await targets(`targetId=${ids[1]}`),
    ]).toEqual([ids, ids, [ids[1]]]);
    const { items, nextCursor } = await service.get('audit-log?limit=2');
    expect(await service.get(`audit-log?limit=1&cursor=${nextCursor}`)).toMatchObject({
      items: [{ targetId: ids[2] }],
    });
    expect(await targets(`from=${items[1].at}`)).toEqual(ids.slice(0, 2));
    expect(await targets(`action=account.create&to=${items[1].at}`)).toEqual([ids[2]]);
    expect(
      parse(await service.get<string>(`audit-log.csv?targetId=${ids[2]}`), { columns: true }),
    ).toMatchObject([
      {
        actor,
        action: 'account.create',
        targetType: 'account',
        before: '',
        after: '{"role":"CUSTOMER","externalRef":"=1+1"}',
      },
    ]);
  });

  it('holds a few failed sign-ins a minute, counts the rest, and keeps no name that may be a password', async () => {
    const { service, statusOf } = await startWithReader();
    const failures = (count: number) =>
      until(async () => {
        const entries = await service.all('audit-log?action=sign_in.fail');
        return entries.length === count && entries;
      });
    await statusOf(NEW);
    await statusOf(NEW);
    await statusOf({ username: 'my-real-password', password: 'reader' });
    expect(new Set((await failures(2)).map(({ targetId, ip }) => `${targetId} ${ip}`))).toEqual(
      new Set(['reader 203.0.113.1', 'null 203.0.113.1']),
    );
    for (let count = 0; count < 50; count++)
      await service
        .as('ask_wrong')
        .request('GET', 'chains', undefined, { 'x-forwarded-for': `198.51.100.${count}` });
    await failures(10);

    advanceClock(60_000);
    await statusOf(NEW);
    expect((await failures(11))[0]).toMatchObject({ after: { method: 'password', notRecordedBefore: 42 } });
    expect(await dumpOf(service)).not.toMatch(/my-real-password|ask_wrong/);
  });

  it('is kept for good, unless a retention is set', async () => {
    const service = await Service.start();
    await service.post('accounts');
    await service.sql(`UPDATE audit_log SET at = at - interval '50 years' WHERE action = 'user.create'`);
    const kept = await service.restart();
    await kept.post('accounts');
    expect(await kept.all('audit-log?action=user.create')).toHaveLength(1);
    const pruned = await kept.restart({ env: { ASSET_SYNC_AUDIT_RETENTION: '365d' } });
    await until(async () => (await pruned.all('audit-log?action=user.create')).length === 0);
    expect(await pruned.all('audit-log?action=account.create')).toHaveLength(2);
  });
});
