import { PasswordHasher } from '../../src/modules/auth/sign-in/password-hasher';
import { UsersRepository } from '../../src/modules/auth/store/users.repository';
import type { Api } from './api';
import { Service } from './service';

export const READER = { username: 'reader', password: 'the first password' };

/** The same user after a change of password. */
export const NEW = { ...READER, password: 'the second password' };

/**
 * Adds READER to a service, by default a new one. `statusOf` gives the HTTP status of a request by a login from a
 * client's IP address. `hashes` and `reads` spy on password checks and on reads of a user from the database.
 */
export async function startWithReader(service?: Service) {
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

export async function newKey(api: Api, ...scopes: string[]): Promise<string> {
  return (await api.post('api-keys', { name: 'test', scopes })).key;
}

/** Signs in, and gives the header that a browser would send from then on. */
export async function sessionOf(api: Api, login: typeof READER): Promise<{ cookie: string }> {
  const { headers } = await api.as(null).request('POST', 'session', login);
  return { cookie: headers.get('set-cookie')!.split(';')[0]! };
}

/** Moves `Date.now` forward, also for a service that runs in this process. */
export function advanceClock(ms: number): void {
  const now = Date.now.bind(Date);
  const clock = jest.spyOn(Date, 'now');
  const before = clock.getMockImplementation() ?? now;
  clock.mockImplementation(() => before() + ms);
}
