import { PasswordHasher } from '../../src/modules/auth/password-hasher';
import { UsersRepository } from '../../src/modules/auth/users.repository';
import { DatabaseUnavailableError } from '../../src/platform/database';
import { ADMIN } from '../support/api';
import { started } from '../support/cleanup';
import { createDatabase, describeOnPostgres } from '../support/database';
import { DatabaseProxy } from '../support/database-proxy';
import { launch, Service } from '../support/service';

const READER = { username: 'reader', password: 'the first password' };
const NEW = { ...READER, password: 'the second password' };
const MINUTE = 60_000;

/** Moves this process's clock on. */
function skip(ms: number): void {
  const now = Date.now.bind(Date);
  const clock = jest.spyOn(Date, 'now');
  const before = clock.getMockImplementation() ?? now;
  clock.mockImplementation(() => before() + ms);
}

afterEach(() => jest.restoreAllMocks());

async function setUp(service?: Service) {
  service ??= await Service.start({ env: { ASSET_SYNC_TRUSTED_PROXIES: '127.0.0.1/32' } });
  const api = service;
  await api.post('users', { ...READER, role: 'READ' });
  const statusOf = async (login: typeof READER, client = '203.0.113.1') =>
    (await api.as(login).request('GET', '/metrics', undefined, { 'x-forwarded-for': client })).status;
  return {
    service,
    statusOf,
    hashes: jest.spyOn(service.app.get(PasswordHasher), 'verify'),
    reads: jest.spyOn(service.app.get(UsersRepository), 'find'),
  };
}

describe('access', () => {
  it('is closed on every route but the probes, and graded by role', async () => {
    const { service } = await setUp();
    const operator = { username: 'operator', password: 'a:b:ç — ünïcödé' };
    await service.post('users', { ...operator, role: 'OPERATOR' });
    const decomposed = { ...operator, password: operator.password.normalize('NFD') };

    for (const [route, operations] of Object.entries<object>((await service.get('/openapi.json')).paths)) {
      for (const method of Object.keys(operations).map((each) => each.toUpperCase())) {
        const path = route.replace(/\{\w+\}/, 'x');
        const [anonymous, asReader, asOperator] = await Promise.all(
          [null, READER, decomposed].map((login) => service.as(login).request(method, path)),
        );
        const isOpen = /^\/health\/(live|ready)/.test(route);
        const needsAdmin =
          method !== 'GET' &&
          /\/(users|webhooks|deliveries|chains)/.test(route) &&
          !route.endsWith('rescans');
        expect([
          method,
          route,
          anonymous!.status,
          asReader!.status === 403,
          asOperator!.status === 403,
        ]).toEqual([method, route, isOpen ? 200 : 401, method !== 'GET', needsAdmin]);
        expect([asReader!.status, asOperator!.status]).not.toContain(401);
        if (!isOpen) expect(anonymous!.headers.get('www-authenticate')).toMatch(/^Basic/);
      }
    }
  });

  it("lets no other site's page change anything", async () => {
    const service = await Service.start();
    const post = async (headers: Record<string, string>) =>
      (await service.request('POST', 'accounts', undefined, headers)).status;
    expect(await post({ 'sec-fetch-site': 'cross-site' })).toBe(403);
    expect(await post({ 'sec-fetch-site': 'same-site' })).toBe(403);
    expect(await post({ origin: 'https://elsewhere.example' })).toBe(403);
    expect(await post({ origin: 'null' })).toBe(403);
    expect(await service.all('accounts')).toEqual([]);
    expect([await post({ 'sec-fetch-site': 'same-origin' }), await post({ origin: service.url })]).toEqual([
      201, 201,
    ]);
  });

  it('keeps the last admin, refuses short passwords, and shows no hash', async () => {
    const { service } = await setUp();
    expect(await service.request('DELETE', 'users/admin')).toMatchObject({ status: 409 });
    expect(await service.request('PATCH', 'users/admin', { role: 'READ' })).toMatchObject({ status: 409 });
    expect(await service.request('POST', 'users', { ...READER, role: 'READ' })).toMatchObject({
      status: 409,
    });
    expect(await service.request('PATCH', 'users/reader', { password: 'eleven char' })).toMatchObject({
      status: 400,
    });
    expect(
      await service.request('POST', 'users', { ...READER, username: 'a:b', role: 'READ' }),
    ).toMatchObject({ status: 400 });
    expect(await service.all('users')).toEqual(
      ['admin', 'reader'].map((username) => ({
        username,
        role: expect.any(String),
        createdAt: expect.any(String),
      })),
    );
  });
});

describe('the user cache', () => {
  it('hashes a password once, also for requests that come together and after the user is read again', async () => {
    const { statusOf, hashes, reads } = await setUp();
    expect(new Set(await Promise.all(Array.from({ length: 30 }, () => statusOf(READER))))).toEqual(
      new Set([200]),
    );
    skip(MINUTE - 5000);
    expect([await statusOf(READER, '203.0.113.2'), reads.mock.calls.length]).toEqual([200, 1]);
    skip(6000);
    expect([await statusOf(READER), reads.mock.calls.length, hashes.mock.calls.length]).toEqual([200, 2, 1]);
  });

  it('takes a password that was changed elsewhere at once', async () => {
    const { service, statusOf } = await setUp();
    await statusOf(READER);
    await service.sql(`UPDATE users SET password_hash = $1 WHERE username = 'reader'`, [
      await new PasswordHasher().hash(NEW.password),
    ]);
    expect([await statusOf(READER), await statusOf(NEW), await statusOf(READER)]).toEqual([200, 200, 401]);
  });

  it.each([
    `UPDATE users SET password_hash = (SELECT password_hash FROM users WHERE username = 'admin')`,
    `DELETE FROM users`,
  ])('lets a login last a minute at most after %s', async (statement) => {
    const { service, statusOf } = await setUp();
    await statusOf(READER);
    await service.sql(statement);
    expect(await statusOf(READER)).toBe(200);
    skip(MINUTE);
    expect(await Promise.all([statusOf(READER), statusOf(READER), statusOf(READER)])).toEqual([
      401, 401, 401,
    ]);
  });

  it('applies its own writes at once', async () => {
    const { service, statusOf } = await setUp();
    await statusOf(READER);
    await service.patch('users/reader', { role: 'OPERATOR' });
    expect(await service.as(READER).request('POST', 'accounts')).toMatchObject({ status: 201 });
    await service.patch('users/reader', { password: NEW.password });
    expect([await statusOf(READER), await statusOf(NEW)]).toEqual([401, 200]);
    await service.request('DELETE', 'users/reader');
    expect(await statusOf(NEW)).toBe(401);
  });

  it('does not keep the user that a read found just before a write', async () => {
    const { service, statusOf, reads } = await setUp();
    reads.mockImplementationOnce(async (sql, username) => {
      const old = await new UsersRepository().find(sql, username);
      await service.request('DELETE', 'users/reader');
      return old;
    });
    await statusOf(READER);
    expect(await statusOf(READER)).toBe(401);
  });

  it('spends the same hash and gives the same answer for a wrong password and an unknown name', async () => {
    const { service, hashes } = await setUp();
    const headers = { 'x-request-id': 'same' };
    const wrong = await service.as(NEW).request('GET', 'me', undefined, headers);
    const unknown = await service.as({ ...NEW, username: 'nobody' }).request('GET', 'me', undefined, headers);
    expect([wrong.status, wrong.body, hashes.mock.calls.length]).toEqual([401, unknown.body, 2]);
  });

  it('limits a flood of guesses, and neither locks out nor hashes for a caller who is verified', async () => {
    const { statusOf, hashes } = await setUp();
    await statusOf(READER);
    const guess = (client?: string) =>
      Promise.all(
        Array.from({ length: 100 }, (_, index) =>
          statusOf({ ...READER, password: `guess ${index}` }, client),
        ),
      );
    expect((await guess()).filter((status) => status === 429)).toHaveLength(90);
    expect([await statusOf(READER), hashes.mock.calls.length]).toEqual([200, 11]);

    // A client that is over its limit must not learn that it has guessed right.
    await guess('203.0.113.9');
    expect([await statusOf(READER, '203.0.113.9'), await statusOf(READER, '203.0.113.3')]).toEqual([
      429, 200,
    ]);
  });

  it('is read again by one request at a time while the store hangs', async () => {
    const { statusOf, reads } = await setUp();
    await statusOf(READER);
    skip(2 * MINUTE);
    let fail!: (error: Error) => void;
    reads.mockClear().mockReturnValue(new Promise((_resolve, reject) => (fail = reject)));
    for (let round = 0; round < 2; round++)
      expect(await Promise.all([statusOf(READER), statusOf(READER)])).toEqual([200, 200]);
    expect(reads).toHaveBeenCalledTimes(1);
    fail(new DatabaseUnavailableError('gone'));
  });
});

describeOnPostgres('the user cache while the database is down', () => {
  it('accepts a known user for ten minutes, and tells nobody which names exist', async () => {
    const wire = await started(new DatabaseProxy((await createDatabase()).DATABASE_URL!).listen());
    const { service, statusOf } = await setUp(await Service.start({ database: { DATABASE_URL: wire.url } }));
    await statusOf(READER);
    wire.stop();
    skip(9 * MINUTE);
    expect(await statusOf(READER)).toBe(200);
    const headers = { 'x-request-id': 'same' };
    const wrong = await service.as(NEW).request('GET', '/metrics', undefined, headers);
    const unknown = await service
      .as({ ...NEW, username: 'nobody' })
      .request('GET', '/metrics', undefined, headers);
    expect([wrong.status, wrong.body]).toEqual([503, unknown.body]);
    skip(MINUTE);
    expect(await statusOf(READER)).toBe(503);
  });
});

describe('asset-sync users', () => {
  it('adds, lists, changes and removes users', async () => {
    const database = await createDatabase();
    const users = async (args: string[], password = '') => {
      const child = await launch(['users', ...args], { database });
      child.process.stdin!.end(`${password}\n`);
      return [await child.exited, child.output.trim()];
    };
    expect(await users(['add', 'admin', '--role', 'admin'], ADMIN.password)).toEqual([
      0,
      'Added admin with the role ADMIN.',
    ]);
    expect(await users(['add', 'reader'], READER.password)).toEqual([0, 'Added reader with the role READ.']);
    expect(await users(['passwd', 'admin'], NEW.password)).toEqual([0, 'Changed the password of admin.']);
    expect(await users(['remove', 'admin'])).toEqual([1, expect.stringContaining('last ADMIN')]);
    expect(await users(['remove', 'reader'])).toEqual([0, 'Removed reader.']);
    expect(await users(['list'])).toEqual([0, 'ADMIN     admin']);
    const service = await Service.start({ database });
    expect(await service.as({ ...ADMIN, password: NEW.password }).get('me')).toMatchObject({ role: 'ADMIN' });
  });
});
