import { getAddress } from 'viem/utils';
import { randomAddress } from '../../../tools/devkit/anvil';
import { countRowsOf, NO_SUCH_ID, startWithPushAndEvmChains } from '../../support/api-setup';
import type { Service } from '../../support/service';

let service: Service;
let account: any;
const countRows = () => countRowsOf(service);

beforeAll(async () => {
  service = await startWithPushAndEvmChains();
});
beforeEach(async () => {
  account = await service.post('accounts');
});

describe('accounts and addresses', () => {
  it('keep an externalRef unique, and text', async () => {
    const externalRef = `Zoë's "; DROP TABLE accounts; --\\`;
    const created = await service.post('accounts', { externalRef });
    expect(created).toEqual({ id: expect.any(String), externalRef, createdAt: expect.any(String) });
    expect(await service.request('POST', 'accounts', { externalRef })).toMatchObject({ status: 409 });
    expect(await service.all(`accounts?externalRef=${encodeURIComponent(externalRef)}`)).toEqual([created]);
  });

  it('take an address with spaces around it, or in one letter case, as the same address', async () => {
    const lower = randomAddress();
    const register = (address: string) =>
      service.request('POST', `accounts/${account.id}/addresses`, { chainId: 'model', address });
    const { status, body } = await register(` ${getAddress(lower)}\n`);
    expect([status, body]).toEqual([
      201,
      {
        id: expect.any(String),
        accountId: account.id,
        chainId: 'model',
        address: lower,
        memo: null,
        asset: null,
        label: null,
        fromBlock: 19,
        status: 'ACTIVE',
        createdAt: expect.any(String),
      },
    ]);
    for (const spelling of [lower, lower.toUpperCase(), `0x${lower.slice(2).toUpperCase()}`]) {
      expect(await register(spelling)).toMatchObject({ status: 409 });
      expect(await service.all(`addresses?address=%20${spelling}`)).toEqual([body]);
    }
  });

  it('are registered in bulk, 10,000 at once, and again with no effect', async () => {
    const addresses = Array.from({ length: 10_000 }, (_, index) => ({
      externalRef: `bulk-${index % 100}`,
      chainId: 'model',
      address: randomAddress(),
    }));
    expect(await service.post('addresses/bulk?dryRun=true', { addresses })).toEqual({
      created: 10_000,
      existing: 0,
      runIds: [],
    });
    expect(await service.post('addresses/bulk', { addresses })).toEqual({
      created: 10_000,
      existing: 0,
      runIds: [],
    });
    expect(await service.post('addresses/bulk', { addresses })).toEqual({
      created: 0,
      existing: 10_000,
      runIds: [],
    });
    const [{ id }] = await service.all('accounts?externalRef=bulk-7');
    const page = await service.get(`accounts/${id}/addresses`);
    const rest = await service.get(`accounts/${id}/addresses?cursor=${page.nextCursor}`);
    expect([...page.items, ...rest.items].map(({ address }) => address)).toEqual(
      addresses.filter((_, index) => index % 100 === 7).map(({ address }) => address),
    );
    expect(rest.nextCursor).toBeNull();
  });

  it('are all refused if any is bad, with each bad one named', async () => {
    const before = await countRows();
    const item = (more: object) => ({
      externalRef: 'new',
      chainId: 'pushed',
      address: randomAddress(),
      ...more,
    });
    const addresses = [
      item({ address: 'twice', asset: 'USDC' }),
      item({ address: 'known' }),
      item({ chainId: 'model', address: 'short' }),
      item({ accountId: account.id }),
      item({ externalRef: undefined, accountId: NO_SUCH_ID }),
      item({ fromBlock: -1 }),
      item({ address: 'twice', asset: 'USDC', externalRef: 'another' }),
      item({ address: 'twice', asset: 'ETH' }),
      null,
      item({ address: 'twice', asset: 'usdc' }),
    ];
    const { status, body } = await service.request('POST', 'addresses/bulk', { addresses });
    expect([status, ...body.errors.map(({ field }: any) => field.replace('addresses', ''))]).toEqual([
      ...[
        400,
        '[1].address',
        '[2].address',
        '[3].externalRef',
        '[4].accountId',
        '[5].fromBlock',
        '[6].address',
        '[7].address',
        '[8]',
      ],
    ]);
    expect(await countRows()).toEqual(before);
  });
});
