import { randomUUID } from 'node:crypto';
import { randomAddress } from '../../../tools/devkit/anvil';
import { basicAuthorization } from '../../../tools/devkit/api-client';
import { until } from '../../../tools/devkit/wait';
import { ADMIN } from '../../support/api';
import { type Change, deadDelivery, newReport, startForChanges } from '../../support/api-changes';
import { Receiver } from '../../support/receiver';

const DISMISSAL = { fromBlock: 1, toBlock: 2, reason: 'Settled by hand' };
const SECRET = 'planted-s3cret';
/** Not the admin who prepares each change, so that a line which names the wrong user is noticed. */
const CALLER = { username: 'carol', password: `carol's ${SECRET}` };

let setUp: Awaited<ReturnType<typeof startForChanges>>;

const idOfNew = async (path: string, body?: object): Promise<string> =>
  (await setUp.service.post(path, body)).id;
const newUser = () => ({ username: randomUUID(), password: `a ${SECRET}`, role: 'READ' });
const newAddress = () => ({ chainId: 'pushed', address: randomAddress() });
const newWatch = () => ({ chainId: 'model', txHash: randomAddress().padEnd(66, '0') });
const hookUrl = async () => `${(await Receiver.register(setUp.service)).url}/${SECRET}`;

const onUser = async (body?: object) => ({
  target: (await setUp.service.post('users', newUser())).username,
  body,
});
const onWebhook = async (body?: object) => ({
  target: await idOfNew('webhooks', { url: await hookUrl() }),
  body,
});
const onDelivery = async () => ({ target: await deadDelivery(setUp.service) });

/** Each route that changes something, the action that it logs, and how to prepare a request that succeeds. */
const CHANGES: [route: string, action: string, prepare: () => Change | Promise<Change>][] = [
  ['POST users', 'user.create', () => ({ body: newUser() })],
  ['PATCH users/{username}', 'user.update', () => onUser({ password: `another ${SECRET}` })],
  ['DELETE users/{username}', 'user.remove', onUser],
  ['POST accounts', 'account.create', () => ({})],
  [
    'POST accounts/{id}/addresses',
    'address.register',
    async () => ({ target: await idOfNew('accounts'), body: newAddress() }),
  ],
  [
    'POST addresses/bulk',
    'address.register_many',
    () => ({ body: { addresses: [{ ...newAddress(), externalRef: 'bulk' }] } }),
  ],
  [
    'PATCH addresses/{id}',
    'address.update',
    async () => ({ target: (await setUp.silentAddress()).id, body: { label: 'New' } }),
  ],
  [
    'POST accounts/{id}/sync',
    'sync_run.start',
    async () => ({ target: (await setUp.silentAddress()).accountId }),
  ],
  ['POST addresses/{id}/sync', 'sync_run.start', async () => ({ target: (await setUp.silentAddress()).id })],
  ['POST chains/{id}/rescans', 'sync_run.start', () => ({ target: 'model', body: { fromBlock: 390 } })],
  [
    'POST sync-runs/{id}/cancel',
    'sync_run.cancel',
    async () => ({ target: await idOfNew(`addresses/${(await setUp.silentAddress()).id}/sync`) }),
  ],

  [
    'POST reconciliations/{id}/accept',
    'reconciliation.accept',
    async () => ({
      target: await setUp.differing(),
      body: { reason: 'Old funds' },
      details: { reason: 'Old funds', adjustments: 1 },
    }),
  ],
  ['POST chains/{id}/reconciliations', 'reconciliation.start', () => ({ target: 'model' })],
  [
    'POST reconciliations/{id}/cancel',
    'reconciliation.cancel',
    async () => ({ target: await idOfNew('chains/model/reconciliations') }),
  ],
  [
    'POST transactions/{hash}/recover',
    'transaction.recover',
    async () => {
      const { txHash, addressId } = await setUp.earlyDeposit();
      return { target: txHash, body: { chainId: 'model' }, details: { chainId: 'model', addressId } };
    },
  ],

  ['POST watched-transactions', 'watch.start', () => ({ body: newWatch() })],
  [
    'DELETE watched-transactions/{id}',
    'watch.remove',
    async () => ({ target: await idOfNew('watched-transactions', newWatch()) }),
  ],
  [
    'POST chains/{id}/dismiss-unread',
    'chain.dismiss_unread',
    () => ({ target: 'model', body: DISMISSAL, details: DISMISSAL }),
  ],
  [
    'POST chains/{id}/assets',
    'asset.add',
    () => ({ target: 'model', body: { symbol: 'ETH', native: true, decimals: 18, enabled: false } }),
  ],
  ['PATCH chains/{id}/assets/{symbol}', 'asset.update', () => ({ target: 'model', body: { fromBlock: 5 } })],
  ['PATCH chains/{id}', 'chain.disable', () => ({ target: 'spare', body: { enabled: false } })],
  [
    'POST chains/{id}/resume',
    'chain.resume',
    () => setUp.halt().then(() => ({ target: 'model', body: { fromBlock: 100 } })),
  ],
  ['POST webhooks', 'webhook.create', async () => ({ body: { url: await hookUrl() } })],
  ['PATCH webhooks/{id}', 'webhook.update', async () => onWebhook({ url: await hookUrl() })],
  ['DELETE webhooks/{id}', 'webhook.remove', onWebhook],
  ['POST webhooks/{id}/rotate-secret', 'webhook.rotate_secret', onWebhook],
  ['POST webhooks/{id}/test', 'webhook.test', onWebhook],
  ['POST webhooks/{id}/replay', 'webhook.replay', () => onWebhook({ since: new Date() })],
  ['POST deliveries/{id}/retry', 'delivery.retry', onDelivery],
  ['DELETE deliveries/{id}', 'delivery.dismiss', onDelivery],
];

/** Sends a request as `CALLER`, and gives its answer with the actions that the program printed for it. */
async function send(method: string, path: string, body?: object) {
  const { service } = setUp;
  const answer = await service.as(CALLER).request(method, path, body);
  const requestId = answer.headers.get('x-request-id')!;
  const printed = (message: string) =>
    [...service.child.output.matchAll(new RegExp(`: ${message} (\\{.*"${requestId}".*\\})`, 'g'))].map(
      ([, fields]) => JSON.parse(fields!),
    );
  // A request's own line comes last.
  await until(() => printed('Request').length > 0);
  return { ...answer, requestId, actions: printed('Action') };
}

describe('the action log', () => {
  beforeAll(async () => {
    setUp = await startForChanges(SECRET);
    await setUp.service.post('users', { ...CALLER, role: 'ADMIN' });
  });

  it('is tested here for every route that is neither a read nor a report', async () => {
    const { paths } = await setUp.service.get('/openapi.json');
    const routes = Object.entries<object>(paths).flatMap(([path, operations]) =>
      Object.keys(operations).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1/', '')}`),
    );
    expect(CHANGES.map(([route]) => route).sort()).toEqual(
      routes.filter((route) => !route.startsWith('GET') && route !== 'POST observed-events').sort(),
    );
  });

  it.each(CHANGES)('records %s as %s, with its caller and no secret', async (route, action, prepare) => {
    const [method, path] = route.split(' ') as [string, string];
    const { target = '', body, details: given } = await prepare();
    const {
      status,
      body: result,
      requestId,
      actions,
    } = await send(method, path.replace(/\{\w+\}/, target).replace('{symbol}', 'ETH'), body);

    expect(status).toBeLessThan(300);
    const details = given ?? (result.symbol && { symbol: result.symbol });
    const targetId = result.id ?? result.username ?? (target || undefined);
    expect(actions).toEqual([
      { actor: CALLER.username, ip: '127.0.0.1', requestId, action, targetId, details },
    ]);
    for (const secret of [
      SECRET,
      ADMIN.password,
      basicAuthorization(CALLER).slice('Basic '.length),
      'whsec_',
    ])
      expect(setUp.service.child.output).not.toContain(secret);
  });

  it('records no change that was refused', async () => {
    expect(await send('POST', 'users', { ...CALLER, role: 'READ' })).toMatchObject({
      status: 409,
      actions: [],
    });
  });

  it('records no pushed report, which is data and no action', async () => {
    expect(await send('POST', 'observed-events', await newReport(setUp.service))).toMatchObject({
      body: { result: 'CREATED' },
      actions: [],
    });
  });
});
