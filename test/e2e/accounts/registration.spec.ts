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
    expect(created).toEqual({
      id: expect.any(String),
      externalRef,
      role: 'CUSTOMER',
      erasedAt: null,
      createdAt: expect.any(String),
    });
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
        assets: null,
        assetFromBlocks: {},
        accountFromBlock: null,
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

  it('get the same answer from a dry run, which stores nothing', async () => {
    const item = (externalRef: string, address: string) => ({ externalRef, chainId: 'pushed', address });
    await service.post('addresses/bulk', { addresses: [item('old', 'old-1')] });
    const good = [
      item('old', 'old-1'),
      item('old', 'old-2'),
      item('fresh', 'fresh-1'),
      item('fresh', 'fresh-1'),
    ];
    const bad = [...good, item('fresh', 'old-1'), item('other', 'fresh-1')];
    const ask = async (addresses: object[], query = '') => {
      const { body } = await service.request('POST', `addresses/bulk${query}`, { addresses });
      return body.errors ?? body;
    };
    const before = await countRows();
    const previews = [await ask(bad, '?dryRun=true'), await ask(good, '?dryRun=true')];
    expect(await countRows()).toEqual(before);
    expect(previews).toMatchObject([
      [{ field: 'addresses[4].address' }, { field: 'addresses[5].address' }],
      { created: 2, existing: 2 },
    ]);
    expect([await ask(bad), await ask(good)]).toEqual(previews);
  });

  it('are created once by requests that race, each with the same accounts', async () => {
    const refs = Array.from({ length: 200 }, (_, index) => `racing-${index}`);
    const onPushed = refs.map((ref) => ({ externalRef: ref, chainId: 'pushed', address: ref }));
    const onModel = refs.map((ref) => ({ externalRef: ref, chainId: 'model', address: randomAddress() }));
    const answers = await Promise.all(
      [onPushed, onPushed, onModel.toReversed()].map((addresses) =>
        service.post('addresses/bulk', { addresses }),
      ),
    );
    expect(answers.map(({ created }) => created).sort()).toEqual([0, 200, 200]);
    const [{ id }] = await service.all('accounts?externalRef=racing-7');
    expect(await service.all(`accounts/${id}/addresses`)).toHaveLength(2);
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
        '[3].accountId',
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
