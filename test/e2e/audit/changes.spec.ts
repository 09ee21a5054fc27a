import { randomUUID } from 'node:crypto';
import { randomAddress } from '../../../tools/devkit/anvil';
import { basicAuthorization } from '../../../tools/devkit/api-client';
import { runSql } from '../../../tools/devkit/postgres-cluster';
import { ADMIN } from '../../support/api';
import { type Change, deadDelivery, newReport, startForChanges } from '../../support/api-changes';
import { sessionOf } from '../../support/auth-setup';
import { describeOnPostgres } from '../../support/database';
import { push } from '../../support/push-chain';
import { Receiver } from '../../support/receiver';
import { routesOf } from '../../support/routes';
import { offer, owe, withdrawalOf } from '../../support/withdrawals';

const DISMISSAL = { fromBlock: 1, toBlock: 2, reason: 'Settled by hand' };
const NEW_KEY = { name: 'scraper', scopes: ['metrics'] };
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

async function onDepositInReview(status: string) {
  const { address, accountId } = await setUp.service.watch('pushed', randomAddress());
  await push(setUp.service, address, { initiator: address });
  const [{ id }] = await setUp.service.all(`deposits?accountId=${accountId}`);
  const body = { reason: 'Checked' };
  return { target: id, body, entry: { before: { status: 'NEEDS_REVIEW' }, after: { status, ...body } } };
}

const onUser = async (body?: object, entry?: object) => ({
  entry,
  target: (await setUp.service.post('users', newUser())).username,
  body,
});
const onWebhook = async (body?: object, entry?: object) => ({
  entry,
  target: await idOfNew('webhooks', { url: await hookUrl() }),
  body,
});
const onDelivery = async () => ({ target: await deadDelivery(setUp.service) });

/** Each route that changes something, the action that it logs, and how to prepare a request that succeeds. */
const CHANGES: [route: string, action: string, prepare: () => Change | Promise<Change>][] = [
  ['POST users', 'user.create', () => ({ body: newUser() })],
  [
    'PATCH users/{username}',
    'user.update',
    () =>
      onUser(
        { password: `another ${SECRET}`, role: 'ADMIN' },
        { before: { role: 'READ' }, after: { role: 'ADMIN', passwordChanged: true } },
      ),
  ],
  ['DELETE users/{username}', 'user.remove', onUser],
  ['POST api-keys', 'api_key.create', () => ({ body: NEW_KEY, entry: { before: null, after: NEW_KEY } })],
  [
    'DELETE api-keys/{id}',
    'api_key.remove',
    async () => ({ target: await idOfNew('api-keys', NEW_KEY), entry: { before: NEW_KEY, after: null } }),
  ],
  ['POST session', 'user.sign_in', () => ({ body: CALLER })],
  [
    'DELETE session',
    'user.sign_out',
    async () => ({ headers: await sessionOf(setUp.service, CALLER), entry: { targetId: 'carol' } }),
  ],
  ['POST accounts', 'account.create', () => ({})],
  [
    'PATCH accounts/{id}',
    'account.update',
    async () => ({
      target: await idOfNew('accounts', { externalRef: 'old' }),
      body: { externalRef: 'new' },
      entry: { before: { externalRef: 'old' }, after: { externalRef: 'new' } },
    }),
  ],
  ['POST accounts/{id}/erase', 'account.erase', async () => ({ target: await idOfNew('accounts') })],
  [
    'POST accounts/{id}/addresses',
    'address.register',
    async () => ({ target: await idOfNew('accounts'), body: newAddress() }),
  ],
  [
    'POST addresses/bulk',
    'address.register_many',
    () => ({
      body: { addresses: [1, 2].map(() => ({ ...newAddress(), externalRef: 'bulk' })) },
      entry: { after: { created: 2 } },
    }),
  ],
  [
    'PATCH addresses/{id}',
    'address.update',
    async () => ({
      target: (await setUp.silentAddress()).id,
      body: { label: 'New' },
      entry: { before: { label: null }, after: { label: 'New' } },
    }),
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
      entry: { before: { accepted: 0 }, after: { reason: 'Old funds', accepted: 1 } },
    }),
  ],
  [
    'POST erasures',
    'text.erase',
    async () => {
      await setUp.service.post(`reconciliations/${await setUp.differing()}/accept`, { reason: SECRET });
      return { body: { text: SECRET }, entry: { after: { adjustments: 1, auditEntries: 1 } } };
    },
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
      return {
        target: txHash,
        body: { chainId: 'model' },
        entry: { after: { chainId: 'model', addressId, transferIds: [expect.any(String)] } },
      };
    },
  ],
  [
    'POST transfers/{id}/settle',
    'transfer.settle',
    async () => {
      const body = { status: 'REVERTED', reason: 'Undone' };
      const entry = { before: { status: 'SEEN', hold: 'AWAITING_QUORUM' }, after: body };
      return { target: await setUp.heldDeposit(), body, entry };
    },
  ],

  [
    'POST deposits/start',
    'deposits.start',
    async () => {
      await sql('UPDATE deposit_start SET is_started = false');
      return {};
    },
  ],
  ['POST deposits/{id}/approve', 'deposit.approve', () => onDepositInReview('CREDITED')],
  ['POST deposits/{id}/reject', 'deposit.reject', () => onDepositInReview('REJECTED')],

  [
    'POST withdrawals/{id}/resolve',
    'withdrawal.resolve',
    async () => {
      const owed = owe(randomAddress(), 'T', '1');
      await offer(setUp.service, 'model', newWatch(), [owed]);
      return {
        target: (await withdrawalOf(setUp.service, owed)).id,
        body: { paid: true, reason: 'Paid by hand' },
        entry: { before: { status: 'PENDING' }, after: { status: 'PAID', reason: 'Paid by hand' } },
      };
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
    async () => {
      await setUp.service.post('addresses/bulk?catchUp=false', {
        addresses: [{ ...newAddress(), chainId: 'model', externalRef: 'deferred', fromBlock: 2 }],
      });
      return {
        target: 'model',
        body: DISMISSAL,
        entry: { before: { unread: [{ fromBlock: 2, toBlock: 2 }] }, after: DISMISSAL },
      };
    },
  ],
  [
    'POST chains/{id}/assets',
    'asset.add',
    () => ({
      target: 'model',
      body: { symbol: 'ETH', native: true, decimals: 18, enabled: false },
      entry: { targetId: 'model/ETH' },
    }),
  ],
  [
    'PATCH chains/{id}/assets/{symbol}',
    'asset.update',
    () => ({
      target: 'model',
      body: { fromBlock: 5 },
      entry: { targetId: 'model/ETH', before: { fromBlock: expect.any(Number) }, after: { fromBlock: 5 } },
    }),
  ],
  [
    'PATCH chains/{id}',
    'chain.disable',
    () => ({
      target: 'spare',
      body: { enabled: false },
      entry: { before: { enabled: true }, after: { enabled: false } },
    }),
  ],
  [
    'POST chains/{id}/resume',
    'chain.resume',
    () => setUp.halt().then(() => ({ target: 'model', body: { fromBlock: 100 } })),
  ],
  ['POST webhooks', 'webhook.create', async () => ({ body: { url: await hookUrl() } })],
  [
    'PATCH webhooks/{id}',
    'webhook.update',
    async () =>
      onWebhook(
        { url: `http://127.0.0.1:1/${SECRET}`, enabled: false },
        { after: { url: 'http://127.0.0.1:1/…', enabled: false } },
      ),
  ],
  ['DELETE webhooks/{id}', 'webhook.remove', onWebhook],
  ['POST webhooks/{id}/rotate-secret', 'webhook.rotate_secret', onWebhook],
  ['POST webhooks/{id}/test', 'webhook.test', onWebhook],
  ['POST webhooks/{id}/replay', 'webhook.replay', () => onWebhook({ since: new Date() })],
  ['POST webhooks/{id}/retry-dead', 'webhook.retry_dead', onWebhook],
  ['POST deliveries/{id}/retry', 'delivery.retry', onDelivery],
  ['DELETE deliveries/{id}', 'delivery.dismiss', onDelivery],
];

const sql = (text: string, parameters?: unknown[]) =>
  runSql<any>(setUp.service.database.DATABASE_URL!, text, parameters);

/** Notes the transaction of every write to a table other than the audit log. */
async function noteWrites(): Promise<void> {
  const tables = await sql(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'audit_log'`,
  );
  await sql(`CREATE TABLE writes (id xid);
    CREATE FUNCTION note_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO writes VALUES (pg_current_xact_id()::xid); RETURN NULL; END $$`);
  for (const { tablename } of tables)
    await sql(
      `CREATE TRIGGER note_write AFTER INSERT OR UPDATE OR DELETE ON ${tablename} FOR EACH ROW EXECUTE FUNCTION note_write()`,
    );
}

/** Sends a request as `CALLER`, and gives its answer with its entries and its line in the request log. */
async function send(method: string, path: string, body?: object, headers?: Record<string, string>) {
  const { service } = setUp;
  const answer = await service.as(CALLER).request(method, path, body, headers);
  const requestId = answer.headers.get('x-request-id')!;
  const entries = (await service.all('audit-log')).filter((entry) => entry.requestId === requestId);
  const logged = () =>
    service.child.printed(new RegExp(`: Request (\\{.*"${requestId}".*\\})`)).then(JSON.parse);
  return { ...answer, entries, logged };
}

describeOnPostgres('the audit log', () => {
  beforeAll(async () => {
    setUp = await startForChanges(SECRET);
    await setUp.service.post('users', { ...CALLER, role: 'ADMIN' });
    await noteWrites();
  });

  it('is tested here for every route that is neither a read nor a report', async () => {
    const routes = (await routesOf(setUp.service)).map(({ route }) => route);
    expect(CHANGES.map(([route]) => route).sort()).toEqual(
      routes.filter((route) => !route.startsWith('GET') && route !== 'POST observed-events').sort(),
    );
  });

  it.each(CHANGES)(
    'records %s as one %s, in its transaction, with its caller and no secret',
    async (route, action, prepare) => {
      const [method, template] = route.split(' ') as [string, string];
      const { target = '', body, headers, entry } = await prepare();
      const path = template.replace(/\{\w+\}/, target).replace('{symbol}', 'ETH');
      const { status, body: result, entries, logged } = await send(method, path, body, headers);
      expect(status).toBeLessThan(300);

      const targetId = result.id ?? result.username ?? (target || null);
      expect(entries).toMatchObject([
        { actor: 'carol', ip: '127.0.0.1', action, targetType: action.split('.')[0], targetId, ...entry },
      ]);
      expect(await logged()).toMatchObject({ actor: 'carol' });
      const alongside = await sql(
        'SELECT FROM audit_log, writes WHERE audit_log.id = $1 AND writes.id = audit_log.xmin',
        [entries[0].id],
      );
      expect(alongside.length > 0).toBe(action !== 'webhook.test');
      const written = setUp.service.child.output + JSON.stringify(await setUp.service.all('audit-log'));
      for (const secret of [
        SECRET,
        ADMIN.password,
        basicAuthorization(CALLER).slice('Basic '.length),
        'whsec_',
        'ask_',
        'argon2',
      ])
        expect(written).not.toContain(secret);
    },
  );

  it('records every export, with its filter', async () => {
    const [{ id }] = await setUp.service.all('reconciliations?status=DIFFERS');
    const exports = (await routesOf(setUp.service)).filter(({ route }) => route.endsWith('.csv'));
    expect(exports.length).toBeGreaterThan(5);
    for (const { route } of exports) {
      const { entries } = await send('GET', route.slice('GET '.length).replace('{id}', id));
      expect(entries).toMatchObject([{ action: 'export.download', targetId: /[\w-]+\.csv/.exec(route)![0] }]);
    }
    expect(await send('GET', 'transfers.csv?chainId=model')).toMatchObject({
      entries: [{ after: { chainId: 'model' } }],
    });
  });

  it('records no change that was refused or only tried', async () => {
    expect(await send('POST', 'users', { ...CALLER, role: 'READ' })).toMatchObject({
      status: 409,
      entries: [],
    });
    const addresses = [{ ...newAddress(), externalRef: 'tried' }];
    expect(await send('POST', 'addresses/bulk?dryRun=true', { addresses })).toMatchObject({
      status: 200,
      entries: [],
    });
  });

  it('records no pushed report, which is data and no action', async () => {
    expect(await send('POST', 'observed-events', await newReport(setUp.service))).toMatchObject({
      body: { result: 'CREATED' },
      entries: [],
    });
  });

  it('lets nothing be changed or exported that it cannot record', async () => {
    await sql('ALTER TABLE audit_log ADD CHECK (false) NOT VALID');
    expect(await send('POST', 'accounts', { externalRef: 'unrecorded' })).toMatchObject({ status: 500 });
    expect(await send('GET', 'transfers.csv')).toMatchObject({ status: 500 });
    expect(await setUp.service.all('accounts?externalRef=unrecorded')).toEqual([]);
  });
});
