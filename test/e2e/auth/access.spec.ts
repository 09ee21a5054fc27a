import { DiscoveryService } from '@nestjs/core';
import { SCOPES } from '../../../src/domain';
import { ROUTE_ACCESS } from '../../../src/platform/http';
import type { ApiClient } from '../../../tools/devkit/api-client';
import { newKey, READER, sessionOf, startWithReader } from '../../support/auth-setup';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { routesOf, ROUTES_BY_ACCESS } from '../../support/routes';
import { Service } from '../../support/service';

const READS = [
  'metrics',
  'accounts:read',
  'transfers:read',
  'runs:read',
  'watches:read',
  'chains:read',
  'webhooks:read',
];
const OPERATIONS = [
  'accounts:write',
  'transfers:write',
  'reports:write',
  'runs:write',
  'watches:write',
  'deposits:review',
];
const ALL = [...READS, ...OPERATIONS, 'chains:write', 'webhooks:write', 'admin'];
const OPERATOR = { username: 'operator', password: 'a:b:ç — ünïcödé' };

describe('every route', () => {
  let service: Service;
  const routes = Object.entries(ROUTES_BY_ACCESS).flatMap(([access, names]) =>
    names.map((route) => ({ route, access })),
  );

  /** The routes that a client is let into. A made-up id or an empty body may then be refused. */
  async function openTo(client: ApiClient, refusal: number, headers = {}): Promise<string[]> {
    const open: string[] = [];
    for (const { route } of routes) {
      const [method, path] = route.split(' ') as [string, string];
      const { status } = await client.request(method, path.replace(/\{\w+\}/g, 'x'), undefined, headers);
      if (status === 401 || status === 403) expect([route, status]).toEqual([route, refusal]);
      else open.push(route);
    }
    return open;
  }
  const routesFor = (...granted: string[]) =>
    routes.filter(({ access }) => ['public', ...granted].includes(access)).map(({ route }) => route);

  cleanUpAfterSuite();
  beforeAll(async () => {
    ({ service } = await startWithReader());
    await service.post('users', { ...OPERATOR, role: 'OPERATOR' });
  });

  it('is in the table, with the scope that the OpenAPI document gives it', async () => {
    const described = (await routesOf(service)).map(({ route, operation }) => [route, operation['x-scope']]);
    const listed = routes.map(({ route, access }) => [route, ALL.includes(access) ? access : undefined]);
    expect(described.sort()).toEqual(listed.sort());
  });

  it('names who may call it, also if it is left out of that document', () => {
    const handlers = service.app
      .get(DiscoveryService)
      .getControllers()
      .flatMap(({ metatype }) => Object.values(Object.getOwnPropertyDescriptors(metatype!.prototype)))
      .map(({ value }) => value)
      .filter((handler) => Reflect.hasMetadata('method', handler));
    expect(handlers.length).toBeGreaterThan(routes.length);
    expect(handlers.filter((handler) => !Reflect.hasMetadata(ROUTE_ACCESS, handler))).toEqual([]);
  });

  it('is closed without credentials, but for the probes and signing in', async () => {
    expect(await openTo(service.as(null), 401)).toEqual(routesFor());
    expect((await service.as(null).request('GET', 'me')).headers.get('www-authenticate')).toMatch(/^Basic/);
  });

  it.each(SCOPES)('is open to a key with %s only if that is its scope', async (scope) => {
    const granted = scope === 'admin' ? ALL : [scope];
    expect(await openTo(service.as(await newKey(service, scope)), 403)).toEqual(routesFor(...granted));
  });

  it.each([
    ['READ', () => service.as(READER), READS],
    [
      'OPERATOR',
      () => service.as({ ...OPERATOR, password: OPERATOR.password.normalize('NFD') }),
      [...READS, ...OPERATIONS],
    ],
    ['ADMIN', () => service, ALL],
  ])('is open to the role %s by its scopes', async (_role, client, granted) => {
    expect(await openTo(client(), 403)).toEqual(routesFor('user', ...granted));
  });

  it("is open to a session by its user's role", async () => {
    const open = await openTo(service.as(null), 403, await sessionOf(service, READER));
    expect(open).toEqual(routesFor('user', ...READS));
  });

  it('refuses a field or a filter that it does not know', async () => {
    for (const { route } of routes.filter((each) => !each.route.includes(' /'))) {
      const [method, template] = route.split(' ') as [string, string];
      const path = template.replace(/\{\w+\}/g, '00000000-0000-4000-8000-000000000000');
      const answers = [
        await service.request(method, `${path}?surprise=1`, method === 'GET' ? undefined : {}),
      ];
      if (method !== 'GET') answers.push(await service.request(method, path, { surprise: 1 }));
      for (const { status } of answers) expect([route, status]).toEqual([route, 400]);
      expect([route, answers.at(-1)!.body.errors]).toEqual([
        route,
        expect.arrayContaining([{ field: 'surprise', message: 'is not a known field' }]),
      ]);
    }
  });
});

describe('access', () => {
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
    const { service } = await startWithReader();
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
