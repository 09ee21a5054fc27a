import { READER, startWithReader } from '../../support/auth-setup';
import { Service } from '../../support/service';

describe('access', () => {
  it('is closed on every route but the probes, and graded by role', async () => {
    const { service } = await startWithReader();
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
          /\/(users|webhooks|deliveries|chains|accept)/.test(route) &&
          !/(rescans|reconciliations)$/.test(route);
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
