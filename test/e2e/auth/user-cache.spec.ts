import { PasswordHasher } from '../../../src/modules/auth/sign-in/password-hasher';
import { UsersRepository } from '../../../src/modules/auth/store/users.repository';
import { DatabaseUnavailableError } from '../../../src/platform/database';
import { advanceClock, NEW, READER, startWithReader } from '../../support/auth-setup';
import { started } from '../../support/cleanup';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { DatabaseProxy } from '../../support/database-proxy';
import { Service } from '../../support/service';

const MINUTE = 60_000;

afterEach(() => jest.restoreAllMocks());

describe('the user cache', () => {
  it('hashes a password once, also for requests that come together and after the user is read again', async () => {
    const { statusOf, hashes, reads } = await startWithReader();
    expect(new Set(await Promise.all(Array.from({ length: 30 }, () => statusOf(READER))))).toEqual(
      new Set([200]),
    );
    advanceClock(MINUTE - 5000);
    expect([await statusOf(READER, '203.0.113.2'), reads.mock.calls.length]).toEqual([200, 1]);
    advanceClock(6000);
    expect([await statusOf(READER), reads.mock.calls.length, hashes.mock.calls.length]).toEqual([200, 2, 1]);
  });

  it('takes a password that was changed elsewhere at once', async () => {
    const { service, statusOf } = await startWithReader();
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
    const { service, statusOf } = await startWithReader();
    await statusOf(READER);
    await service.sql(statement);
    expect(await statusOf(READER)).toBe(200);
    advanceClock(MINUTE);
    expect(await Promise.all([statusOf(READER), statusOf(READER), statusOf(READER)])).toEqual([
      401, 401, 401,
    ]);
  });

  it('applies its own writes at once', async () => {
    const { service, statusOf } = await startWithReader();
    await statusOf(READER);
    await service.patch('users/reader', { role: 'OPERATOR' });
    expect(await service.as(READER).request('POST', 'accounts')).toMatchObject({ status: 201 });
    await service.patch('users/reader', { password: NEW.password });
    expect([await statusOf(READER), await statusOf(NEW)]).toEqual([401, 200]);
    await service.request('DELETE', 'users/reader');
    expect(await statusOf(NEW)).toBe(401);
  });

  it('does not keep the user that a read found just before a write', async () => {
    const { service, statusOf, reads } = await startWithReader();
    reads.mockImplementationOnce(async (sql, username) => {
      const old = await new UsersRepository().find(sql, username);
      await service.request('DELETE', 'users/reader');
      return old;
    });
    await statusOf(READER);
    expect(await statusOf(READER)).toBe(401);
  });

  it('spends the same hash and gives the same answer for a wrong password and an unknown name', async () => {
    const { service, hashes } = await startWithReader();
    const headers = { 'x-request-id': 'same' };
    const wrong = await service.as(NEW).request('GET', 'me', undefined, headers);
    const unknown = await service.as({ ...NEW, username: 'nobody' }).request('GET', 'me', undefined, headers);
    expect([wrong.status, wrong.body, hashes.mock.calls.length]).toEqual([401, unknown.body, 2]);
  });

  it('limits a flood of guesses, and neither locks out nor hashes for a caller who is verified', async () => {
    const { statusOf, hashes } = await startWithReader();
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
    const { statusOf, reads } = await startWithReader();
    await statusOf(READER);
    advanceClock(2 * MINUTE);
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
    const { service, statusOf } = await startWithReader(
      await Service.start({ database: { DATABASE_URL: wire.url } }),
    );
    await statusOf(READER);
    wire.stop();
    advanceClock(9 * MINUTE);
    expect(await statusOf(READER)).toBe(200);
    const headers = { 'x-request-id': 'same' };
    const wrong = await service.as(NEW).request('GET', '/metrics', undefined, headers);
    const unknown = await service
      .as({ ...NEW, username: 'nobody' })
      .request('GET', '/metrics', undefined, headers);
    expect([wrong.status, wrong.body]).toEqual([503, unknown.body]);
    advanceClock(MINUTE);
    expect(await statusOf(READER)).toBe(503);
  });
});
