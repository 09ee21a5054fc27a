import { Database } from '../../../src/platform/database';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { advanceClock, NEW, newKey, READER, sessionOf, startWithReader } from '../../support/auth-setup';
import { started } from '../../support/cleanup';
import { DatabaseProxy } from '../../support/database-proxy';
import { createDatabase, describeOnPostgres, dumpOf } from '../../support/database';
import { Service, ServiceProcess } from '../../support/service';

const MINUTE = 60_000;

const scrape = async (api: Api, key: string) => (await api.as(key).request('GET', '/metrics')).status;
const visit = async (api: Api, cookie: object, more = {}) =>
  (await api.as(null).request('GET', 'me', undefined, { ...cookie, ...more })).status;

afterEach(() => jest.restoreAllMocks());

describe('an API key', () => {
  it('is shown once, stored only as a hash, notes its use, and ends at its expiry', async () => {
    const service = await Service.start();
    const expiresAt = new Date(Date.now() + MINUTE / 2).toISOString();
    const { key, ...shown } = await service.post('api-keys', {
      name: 'scraper',
      scopes: ['metrics'],
      expiresAt,
    });
    expect(await service.all('api-keys')).toEqual([
      { ...shown, expiresAt, lastUsedAt: null, createdBy: 'admin' },
    ]);
    expect([await scrape(service, key), await scrape(service, `${key}x`)]).toEqual([200, 401]);
    expect(await service.get(`api-keys/${shown.id}`)).toMatchObject({ lastUsedAt: expect.any(String) });
    expect(await dumpOf(service)).not.toContain(key.slice(4));

    advanceClock(MINUTE / 2);
    expect(await scrape(service, key)).toBe(401);
    for (const wrong of [{ scopes: ['metrics'], expiresAt }, { scopes: [] }, { scopes: ['everything'] }])
      expect(await service.request('POST', 'api-keys', { name: 'late', ...wrong })).toMatchObject({
        status: 400,
      });
  });

  it('costs a request no statement once it is cached, like a user', async () => {
    const service = await Service.start({
      env: {
        ASSET_SYNC_ROLE: 'api',
        ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1h',
        ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h',
      },
    });
    const key = await newKey(service, 'metrics');
    await scrape(service, key);
    const db = service.app.get(Database);
    const calls = [jest.spyOn(db, 'query'), jest.spyOn(db, 'orm'), jest.spyOn(db, 'transaction')];
    for (let count = 0; count < 20; count++) expect(await scrape(service, key)).toBe(200);
    for (const call of calls) expect(call).not.toHaveBeenCalled();
  });
});

describe('a session', () => {
  it('is a cookie that no script or other site can use, and that is stored only as a hash', async () => {
    const { service } = await startWithReader();
    const cookieFrom = async (headers = {}) =>
      (await service.as(null).request('POST', 'session', READER, headers)).headers.get('set-cookie')!;
    const cookie = await cookieFrom();
    expect(cookie).toMatch(/^asset_sync_session=[\w-]{43}; HttpOnly; SameSite=Strict$/);
    expect(await cookieFrom({ 'x-forwarded-proto': 'https' })).toContain('Secure');
    expect(await dumpOf(service)).not.toContain(/=([\w-]+)/.exec(cookie)![1]);
    expect(await service.as(null).request('POST', 'session', NEW)).toMatchObject({ status: 401 });
    expect(
      await service.as(null).request('POST', 'session', READER, { 'sec-fetch-site': 'cross-site' }),
    ).toMatchObject({ status: 403 });
  });

  it('follows its role, stands in for no other credentials, and ends after twelve hours', async () => {
    const { service } = await startWithReader();
    const cookie = await sessionOf(service, READER);
    expect([
      await visit(service, cookie),
      await visit(service, cookie, { authorization: 'Bearer wrong' }),
    ]).toEqual([200, 401]);
    // A browser may have been given a password for some other page.
    expect(
      await service.request('GET', 'me', undefined, { 'x-requested-with': 'asset-sync-console' }),
    ).toMatchObject({ status: 401 });
    await service.patch('users/reader', { role: 'OPERATOR' });
    expect(await service.as(null).request('POST', 'accounts', {}, cookie)).toMatchObject({ status: 201 });
    advanceClock(12 * 60 * MINUTE + 1000);
    expect(await visit(service, cookie)).toBe(401);
  });
});

describe('wrong passwords from behind a proxy that is not listed as trusted', () => {
  const tryAs = async (api: Api, login: typeof READER, headers = {}) =>
    (await api.as(login).request('GET', 'me', undefined, headers)).status;

  it('lock out no other client, and a made-up header buys only so many more', async () => {
    const { service, hashes } = await startWithReader(await Service.start());
    const from = (client: string) => ({ 'x-forwarded-for': `198.51.100.1, ${client}` });
    for (let count = 0; count < 60; count++) await tryAs(service, NEW, from('203.0.113.66'));
    expect([
      await tryAs(service, READER, from('203.0.113.66')),
      await tryAs(service, READER, from('203.0.113.1')),
    ]).toEqual([429, 200]);

    hashes.mockClear().mockResolvedValue(false);
    for (let count = 0; count < 120; count++) await tryAs(service, NEW, from(`10.0.0.${count}`));
    expect(hashes).toHaveBeenCalledTimes(90);
  });

  it('lock out no other name where the proxy names no client, and are slowed down', async () => {
    const { service, hashes } = await startWithReader(await Service.start());
    hashes.mockResolvedValue(false);
    const guess = (index: number) => tryAs(service, { ...NEW, username: `guess-${index}` });
    for (let count = 0; count < 60; count++) await guess(count);
    hashes.mockRestore();
    expect(await tryAs(service, READER)).toBe(200);
    expect(await Promise.race(Array.from({ length: 12 }, (_, index) => guess(60 + index)))).toBe(429);
  });
});

describeOnPostgres('keys and sessions on two replicas', () => {
  it('end at once where they are ended, and within the minute on the other', async () => {
    // Passport's strategies are global, so two replicas in one process would share their caches.
    const service = await ServiceProcess.start();
    const other = await Service.start({ database: service.database });
    const [leaving, removed] = ['leaving', 'removed'].map((username) => ({ ...READER, username }));
    for (const login of [READER, leaving, removed]) await service.post('users', { ...login, role: 'READ' });
    const { id, key } = await service.post('api-keys', { name: 'old', scopes: ['metrics'] });
    const cookies = await Promise.all([READER, leaving!, removed!].map((login) => sessionOf(service, login)));
    const statusesAt = (api: Api) =>
      Promise.all([scrape(api, key), ...cookies.map((cookie) => visit(api, cookie))]);
    expect([...(await statusesAt(service)), ...(await statusesAt(other))]).toEqual(Array(8).fill(200));
    await other.as(READER).get('me');

    await service.request('DELETE', `api-keys/${id}`);
    await service.patch('users/reader', { password: NEW.password });
    await service.as(null).request('DELETE', 'session', undefined, cookies[1]);
    await service.request('DELETE', 'users/removed');
    expect(await statusesAt(service)).toEqual(Array(4).fill(401));
    // The other replica still has the old password in its cache, and must not turn that into twelve more hours.
    expect(await other.as(null).request('POST', 'session', READER)).toMatchObject({ status: 401 });
    advanceClock(MINUTE);
    expect(await statusesAt(other)).toEqual(Array(4).fill(401));
  });

  it('let a known key scrape for ten minutes while the database is down', async () => {
    const wire = await started(new DatabaseProxy((await createDatabase()).DATABASE_URL!).listen());
    const service = await Service.start({ database: { DATABASE_URL: wire.url } });
    const [used, unused] = [await newKey(service, 'metrics'), await newKey(service, 'metrics')];
    await until(async () => (await scrape(service, used)) === 200);
    wire.stop();
    advanceClock(9 * MINUTE);
    expect([await scrape(service, used), await scrape(service, unused)]).toEqual([200, 503]);
    advanceClock(MINUTE);
    expect(await scrape(service, used)).toBe(503);
  });
});
