import { randomUUID } from 'node:crypto';
import { until } from '../../../tools/devkit/wait';
import { countRowsOf } from '../../support/api-setup';
import { newKey } from '../../support/auth-setup';
import { started } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { FakeStellar, stellarAccount } from '../../support/fake-stellar';
import { countWaiters, hold } from '../../support/locks';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

type Request = [method: string, path: string, body: object];

let service: Service;
let operatorKey: string;

beforeAll(async () => {
  const stellar = await started(new FakeStellar().listen());
  service = await Service.start({ chains: { ...PUSH_CHAINS, stellar: stellar.chain() } });
  operatorKey = await newKey(service, 'accounts:write');
});

const asOperator = (...request: Request) =>
  service.as(null).request(...request, { authorization: `Bearer ${operatorKey}` });
const newAddress = () => ({ chainId: 'pushed', address: randomUUID() });
const bulk = (item: object, query = ''): Request => [
  'POST',
  `addresses/bulk${query}`,
  { addresses: [{ ...newAddress(), ...item }] },
];

/** An account with one address. */
async function newAccount(role: string): Promise<any> {
  const account = await service.post('accounts', { externalRef: randomUUID(), role });
  return { ...account, address: await service.post(`accounts/${account.id}/addresses`, newAddress()) };
}

describe("an account's role", () => {
  it('is set, changed, audited and filtered by', async () => {
    const [first, second, customer] = [
      await newAccount('GAS'),
      await newAccount('HOUSE'),
      await newAccount('CUSTOMER'),
    ];
    expect(await service.patch(`accounts/${second.id}`, { role: 'GAS' })).toMatchObject({
      externalRef: second.externalRef,
      role: 'GAS',
    });
    const idsOf = async (query: string) => (await service.all(`accounts?${query}`)).map(({ id }) => id);
    const page = await service.get('accounts?role=GAS&limit=1');
    expect(page.items).toMatchObject([{ id: first.id, role: 'GAS' }]);
    expect((await service.get(`accounts?role=GAS&cursor=${page.nextCursor}`)).items).toMatchObject([
      { id: second.id },
    ]);
    expect(await idsOf('role=CUSTOMER')).toEqual([customer.id]);
    expect(await idsOf(`role=GAS&externalRef=${first.externalRef}`)).toEqual([first.id]);
    expect(await idsOf(`role=GAS&externalRef=${customer.externalRef}`)).toEqual([]);
    expect(await service.all(`audit-log?targetId=${second.id}`)).toMatchObject([
      { before: { role: 'HOUSE' }, after: { role: 'GAS' } },
      { after: { role: 'HOUSE' } },
    ]);
    expect(await service.request('PATCH', `accounts/${second.id}`, { role: null })).toMatchObject({
      status: 400,
    });
  });

  it.each<[string, (own: any, customer: any) => Request]>([
    ['create a house account', () => ['POST', 'accounts', { role: 'HOUSE' }]],
    ['create a gas account in bulk', () => bulk({ externalRef: randomUUID(), role: 'GAS' })],
    ['make a customer a house account', (_own, { id }) => ['PATCH', `accounts/${id}`, { role: 'HOUSE' }]],
    ['make a house account a customer', ({ id }) => ['PATCH', `accounts/${id}`, { role: 'CUSTOMER' }]],
    ['rename one', ({ id }) => ['PATCH', `accounts/${id}`, { externalRef: null }]],
    ['add an address to one', ({ id }) => ['POST', `accounts/${id}/addresses`, newAddress()]],
    ['add one in bulk by id', ({ id }) => bulk({ accountId: id })],
    ['add one in bulk by reference', ({ externalRef }) => bulk({ externalRef })],
    ['add one in a dry run', ({ externalRef }) => bulk({ externalRef }, '?dryRun=true')],
    [
      'move an address to one',
      ({ id }, { address }) => ['PATCH', `addresses/${address.id}`, { accountId: id }],
    ],
    [
      'move an address from one',
      ({ address }, { id }) => ['PATCH', `addresses/${address.id}`, { accountId: id }],
    ],
    ['disable its address', ({ address }) => ['PATCH', `addresses/${address.id}`, { status: 'DISABLED' }]],
    [
      "change its address's assets",
      ({ address }) => ['PATCH', `addresses/${address.id}`, { assets: ['USDC'] }],
    ],
  ])('lets only an admin %s', async (_name, requestFor) => {
    const request = requestFor(await newAccount('HOUSE'), await newAccount('CUSTOMER'));
    const before = await countRowsOf(service);
    expect(await asOperator(...request)).toMatchObject({ status: 403, body: { code: 'forbidden' } });
    expect(await countRowsOf(service)).toEqual(before);
    expect((await service.request(...request)).status).toBeLessThan(300);
  });

  it("lets only an admin change the block at which an address became a customer's", async () => {
    const [{ address }, customer] = [await newAccount('HOUSE'), await newAccount('CUSTOMER')];
    const path = `addresses/${address.id}`;
    await service.patch(path, { accountId: customer.id, accountFromBlock: 50 });
    expect(await asOperator('PATCH', path, { accountFromBlock: 10 })).toMatchObject({ status: 403 });
    expect(await asOperator('PATCH', path, { status: 'DISABLED' })).toMatchObject({ status: 200 });
  });

  it("leaves routine work to others: a customer's memo on a house address, a label, and a repeat", async () => {
    const shared = await service.watch('stellar', stellarAccount());
    await service.patch(`accounts/${shared.accountId}`, { role: 'HOUSE' });
    const { id } = await newAccount('CUSTOMER');
    const onShared = { chainId: 'stellar', address: shared.address };
    const answers = [
      await asOperator('POST', `accounts/${id}/addresses`, { ...onShared, memo: '1' }),
      await asOperator(...bulk({ ...onShared, memo: '2', externalRef: 'with a memo', role: 'CUSTOMER' })),
      await asOperator(...bulk({ ...onShared, accountId: shared.accountId })),
      await asOperator('PATCH', `addresses/${shared.id}`, { label: 'Shared' }),
      await asOperator('PATCH', `accounts/${id}`, { externalRef: 'renamed', role: 'CUSTOMER' }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([201, 200, 200, 200, 200]);
  });
});

describeOnPostgres('a change of role that is under way', () => {
  it.each<[string, (account: any) => Request]>([
    ['registration', ({ id }) => ['POST', `accounts/${id}/addresses`, newAddress()]],
    ['bulk registration', ({ externalRef }) => bulk({ externalRef })],
    ['correction', ({ address }) => ['PATCH', `addresses/${address.id}`, { status: 'DISABLED' }]],
  ])('is waited for by a %s, which is then refused', async (_name, requestFor) => {
    const account = await newAccount('CUSTOMER');
    // The change has written the role by the time that it waits for the audit log.
    const release = await hold(service, 'LOCK audit_log');
    const change = service.patch(`accounts/${account.id}`, { role: 'HOUSE' });
    await until(async () => (await countWaiters(service)) >= 1);
    const answer = asOperator(...requestFor(account));
    await until(async () => (await countWaiters(service)) >= 2);
    await release();
    await change;
    expect(await answer).toMatchObject({ status: 403 });
  });
});

describe('the id that an account had before a restore', () => {
  it('is given to it again, unless another account has it', async () => {
    const id = randomUUID();
    expect(await asOperator('POST', 'accounts', { id: id.toUpperCase() })).toMatchObject({
      status: 201,
      body: { id },
    });
    expect(await asOperator('POST', 'accounts', { id })).toMatchObject({
      status: 409,
      body: { code: 'account_id_taken' },
    });
  });

  it('is given to it by any of its items in a bulk request, which can be repeated', async () => {
    const [accountId, externalRef] = [randomUUID(), randomUUID()];
    const addresses = [
      { ...newAddress(), externalRef },
      { ...newAddress(), externalRef, accountId },
    ];
    expect(await service.post('addresses/bulk', { addresses })).toMatchObject({ created: 2 });
    expect(await service.post('addresses/bulk', { addresses })).toMatchObject({ existing: 2 });
    expect(await service.all(`accounts?externalRef=${externalRef}`)).toMatchObject([{ id: accountId }]);
  });

  it.each(['', '?dryRun=true'])(
    'is refused in bulk%s where it contradicts an account or another item',
    async (query) => {
      const [stored, erased] = [await newAccount('CUSTOMER'), await newAccount('CUSTOMER')];
      await service.post(`accounts/${erased.id}/erase`);
      const free = randomUUID();
      const items = [
        { accountId: free, externalRef: 'first' },
        { accountId: free, externalRef: 'second' },
        { accountId: randomUUID(), externalRef: 'first' },
        { accountId: stored.id, externalRef: 'third' },
        { accountId: randomUUID(), externalRef: stored.externalRef },
        { accountId: erased.id, externalRef: 'fourth' },
        { externalRef: stored.externalRef, role: 'HOUSE' },
        {},
      ];
      const before = await countRowsOf(service);
      const { status, body } = await service.request('POST', `addresses/bulk${query}`, {
        addresses: items.map((item) => ({ ...newAddress(), ...item })),
      });
      expect([status, ...body.errors.map(({ field, code }: any) => `${field} ${code}`)]).toEqual([
        400,
        'addresses[1].accountId account_id_taken',
        'addresses[2].externalRef external_ref_taken',
        'addresses[3].accountId account_id_taken',
        'addresses[4].externalRef external_ref_taken',
        'addresses[5].accountId account_erased',
        'addresses[6].role role_differs',
        'addresses[7].externalRef undefined',
      ]);
      expect(await countRowsOf(service)).toEqual(before);
    },
  );
});
